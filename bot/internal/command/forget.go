package command

import (
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

func (c *call) askToForget() (answer, error) {
	draft := c.note("confirm-forget", "Name", c.Member.Name)
	confirm := view.Choice(c.Style.Say("button-forget"), button.Forget, strconv.FormatInt(c.MemberID, 10))
	confirm.Style = chat.Danger
	draft.Buttons = [][]chat.Button{{confirm}}
	return say(draft), nil
}

func (c *call) forget() (answer, error) {
	if c.MemberID == 0 {
		return say(c.note("forgotten")), nil
	}
	if c.press.Argument != strconv.FormatInt(c.MemberID, 10) {
		return answer{}, text.Refuse("not-your-button")
	}
	return replace(c.note("forgotten")), c.Forget()
}
