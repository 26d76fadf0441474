package settings

import (
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
)

func askToForget(r *command.Request) (command.Answer, error) {
	yes := forgetButton.New(r.Style.Say("button-forget"), r.Member.ID)
	return command.Say(r.Note("confirm-forget", "Name", r.Member.Name).Confirming(yes)), nil
}

// forget does not store its sender, or a second tap would bring their name back.
func forget(r *command.Request) (command.Answer, error) {
	if r.Member.ID == 0 {
		return command.Say(r.Note("forgotten")), nil
	}
	if forgetButton.Of(r.Press) != r.Member.ID {
		return command.Answer{}, text.Refuse("not-your-button")
	}
	return command.Replace(r.Note("forgotten")), r.ForgetSender()
}
