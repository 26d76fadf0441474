package view

import (
	"cmp"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// address ends a card between members with a line to whoever must act next.
func (s *Scene) address(draft *Draft, style Style, announce bool) {
	side, wait := s.Awaited()
	line := s.call(style, wait)
	ended := s.State == store.Over || s.State == store.Cancelled
	if ended {
		side, _ = s.SideOf(s.NotifyID)
	}
	member := s.Members[side]
	user := chat.User{ID: member.OutsideID, Name: s.player(style, side), Handle: cmp.Or(member.Handle, s.InvitedHandle)}
	due := s.InvitedHandle != "" || s.NotifyID == member.ID && member.OutsideID != ""
	switch {
	case s.Open():
		draft.Text = text.Lines(draft.Text, style.Say("open-challenge"))
	case announce && due && !member.Muted:
		draft.Ping = &chat.Ping{User: user, Line: line}
	case !ended:
		draft.Text = text.Lines(draft.Text, user.Name+line)
	}
}

func (s *Scene) call(style Style, wait play.Wait) string {
	switch s.State {
	case store.Over:
		return style.Say("call-over")
	case store.Cancelled:
		return style.Say("call-cancelled")
	}
	switch wait {
	case play.ForAcceptance:
		return style.Say("call-challenged")
	case play.ForLateMove:
		return style.Say("call-hurry", "Time", text.Duration(s.timeLeft))
	case play.ForClaim:
		return style.Say("call-claim", "Name", s.player(style, s.Turn()), "Time", text.Duration(s.timeLeft+s.PerMove))
	case play.ForAnswer:
		if s.ToMove(s.OfferByID) {
			return s.offer(style)
		}
		return text.Lines(s.offer(style), style.Say("and-your-move", "Time", text.Duration(s.timeLeft)))
	}
	return style.Say("call-move", "Time", text.Duration(s.PerMove))
}

func (s *Scene) offer(style Style) string {
	asker, _ := s.SideOf(s.OfferByID)
	if s.Offer == play.DrawOffer {
		return style.Say("call-draw", "Name", s.player(style, asker))
	}
	var names []string
	for ply := s.OfferedTakeback(); ply < len(s.Moves); ply++ {
		names = append(names, style.MoveName(s.Course.PositionAt(ply), s.Course.Moves()[ply]))
	}
	return style.Say("call-takeback", "Name", s.player(style, asker), "Moves", style.List(names))
}
