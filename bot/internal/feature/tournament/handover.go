package tournament

import (
	"cmp"
	"errors"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// organiserOf returns whom the command names, or else its sender.
func organiserOf(r *command.Request) (store.Member, error) {
	switch named := r.Mentioned; {
	case named != nil && named.Bot:
		return store.Member{}, text.Refuse("tournament-organiser-is-a-bot")
	case named != nil && named.ID != "":
		return r.Enrol(*named)
	}
	member, err := r.Subject()
	if errors.As(err, new(*text.Refusal)) {
		err = text.Refuse("tournament-organiser-unknown", "Name", text.Quotable(r.Mentioned.Handle))
	}
	return member, err
}

// askToHandOver asks before changing the organiser, since on Telegram a command names a member just by replying to them.
func askToHandOver(r *command.Request) (command.Answer, error) {
	id, err := latest(r, true)
	if err != nil {
		return command.Answer{}, err
	}
	t, err := load(r.Tx, id)
	if err != nil {
		return command.Answer{}, err
	}
	organiser, err := organiserOf(r)
	s, draft := t.sheet(r.Style), r.Note("tournament-confirm-organiser", "Member", organiser.Name, "Name", t.name)
	draft.Buttons = [][]chat.Button{{
		handOverButton.New(s.Say("tournament-button-confirm"), s.subject(), organiser.OutsideID),
		s.toFirstPage("tournament-button-show", showButton),
	}}
	return command.Say(draft), err
}

func handOver(r *command.Request, c *change) (command.Answer, error) {
	organiser, err := r.Tx.FindMember(r.Platform, handOverButton.Of(r.Press))
	if err != nil {
		return command.Answer{}, cmp.Or(store.UnlessMissing(err), text.Refuse("unknown-button"))
	}
	c.organiserID = organiser.ID
	return command.Replace(r.Note("tournament-organised-by", "Name", organiser.Name)), c.checkState(open, running)
}
