package view

import (
	"cmp"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// inboxSize keeps the inbox to one phone screen or two.
const inboxSize = 15

// Inbox lists a member's unfinished games, each a tap from its card: those
// waiting for the member first, the most pressing at the top.
func Inbox(style Style, member store.Member, scenes []*Scene) Draft {
	if len(scenes) == 0 {
		return Note(style.Say("inbox-empty", "Name", member.Name))
	}
	slices.SortStableFunc(scenes, func(a, b *Scene) int {
		return cmp.Or(cmp.Compare(a.urgency(member), b.urgency(member)), cmp.Compare(a.timeLeft, b.timeLeft))
	})
	lines := []string{style.Say("inbox", "Name", member.Name, "Count", len(scenes))}
	var buttons []chat.Button
	for _, s := range scenes[:min(len(scenes), inboxSize)] {
		label := s.Label(style, member.ID)
		lines = append(lines, text.Facts(label, s.waitingFor(style, member)))
		buttons = append(buttons, s.Button(label, button.Show, ""))
	}
	if more := len(scenes) - inboxSize; more > 0 {
		lines = append(lines, style.Say("inbox-more", "Count", more))
	}
	draft := Note(text.Lines(lines...))
	draft.Buttons = Rows(buttons, 5, 2)
	return draft
}

func (s *Scene) waitsFor(member store.Member) bool {
	side, _ := s.Awaited()
	return s.Players[side] == member.ID || s.ToMove(member.ID) || s.Invites(member)
}

// urgency puts games against the bot, which have no clock, after those that do.
func (s *Scene) urgency(member store.Member) int {
	switch {
	case !s.waitsFor(member):
		return 2
	case s.Kind == store.AgainstBot:
		return 1
	}
	return 0
}

func (s *Scene) waitingFor(style Style, member store.Member) string {
	var clock string
	if s.Kind == store.BetweenMembers && s.timeLeft > 0 {
		clock = style.Say("time-left", "Time", text.Duration(s.timeLeft))
	} else if s.Kind == store.BetweenMembers {
		clock = style.Say("time-is-up")
	}
	_, wait := s.Awaited()
	switch {
	case s.Open():
		return text.Facts(style.Say("inbox-open"), clock)
	case !s.waitsFor(member):
		return text.Facts(style.Say("inbox-waiting"), clock)
	case s.ToMove(member.ID):
		return text.Facts(style.Say("inbox-to-move"), clock)
	case wait == play.ForClaim:
		return style.Say("inbox-to-claim")
	}
	return text.Facts(style.Say("inbox-to-answer"), clock)
}
