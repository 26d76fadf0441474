package playing

import (
	"cmp"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// address ends a card between members with a line to whoever must act next.
func (c *card) address(b *view.Board, v view.Viewer, announce bool) {
	style := v.Style
	if c.warnsOfClosing() {
		b.Footer = text.Lines(b.Footer, style.Say("round-closes", "When", b.Countdown(c.now, c.closesIn)))
	}
	side, wait := c.Awaited()
	line, waits := c.prompt(style, wait), c.Private() && !c.Ended() && !c.isFor(v, side)
	if waits {
		line = c.waiting(style, side, wait)
	}
	if c.Ended() {
		side, _ = c.SideOf(c.NotifyID)
	}
	if !c.Ended() && (wait == game.ForMove || wait == game.ForLateMove) {
		line = text.Facts(line, style.Say("due", "When", b.Countdown(c.now, c.promised(c.timeLeft))))
	}
	member := c.Members[side]
	user := chat.User{ID: member.OutsideID, Name: c.Player(style, side), Handle: cmp.Or(member.Handle, c.Seats[side].Name)}
	due := c.Seats[side].Holder == game.Invited || c.NotifyID == member.ID && member.OutsideID != ""
	switch {
	case c.showsInvitation(v):
		b.Footer = c.howToInvite(style)
	case waits:
		b.Footer = text.Lines(b.Footer, line)
	case c.Open():
		b.Footer = text.Lines(b.Footer, style.Say("open-challenge"))
	case announce && due && !c.Unannounced() && !member.Muted:
		b.Ping = &chat.Ping{User: user, Line: line}
	case !c.Ended():
		b.Footer = text.Lines(b.Footer, user.Name+line)
	}
}

// warnsOfClosing leaves out a closing date that lies beyond both whole-game clocks.
func (c *card) warnsOfClosing() bool {
	clock := c.Clock
	return c.closes && (!clock.Whole() || c.closesIn < clock.Allowance(engine.Red)+clock.Allowance(engine.Black))
}

// promised cuts a time short at the closing date of the game's event.
func (c *card) promised(left time.Duration) time.Duration {
	if c.closes {
		return min(left, c.closesIn)
	}
	return left
}

// waiting tells a player in their own chat what the other side has to do.
func (c *card) waiting(style view.Style, side engine.Side, wait game.Wait) string {
	name := c.Player(style, side)
	switch wait {
	case game.ForAcceptance:
		return style.Say("waiting-for-answer", "Name", name)
	case game.ForAnswer:
		return style.Say("waiting-for-"+c.Offer.Kind, "Name", name)
	case game.ForClaim:
		return style.Say("waiting-for-claim", "Name", name)
	}
	return style.Say("waiting-for-move", "Name", name)
}

func (c *card) prompt(style view.Style, wait game.Wait) string {
	switch c.State {
	case game.Over:
		return style.Say("call-over")
	case game.Cancelled:
		return style.Say("call-cancelled")
	}
	switch wait {
	case game.ForAcceptance:
		return style.Say("call-challenged")
	case game.ForLateMove:
		return style.Say("call-hurry", "Time", text.Duration(c.promised(c.timeLeft)))
	case game.ForClaim:
		return style.Say("call-claim", "Name", c.Player(style, c.Turn()), "Time", text.Duration(c.promised(c.timeLeft+c.Clock.PerMove)))
	case game.ForAnswer:
		if c.Offer.By == c.Turn() {
			return c.offer(style)
		}
		return text.Lines(c.offer(style), style.Say("and-your-move", "Time", text.Duration(c.promised(c.timeLeft))))
	}
	return style.Say("call-move")
}

func (c *card) offer(style view.Style) string {
	asker := c.Offer.By
	if c.Offer.Kind == game.DrawOffer {
		return style.Say("call-draw", "Name", c.Player(style, asker))
	}
	var names []string
	for ply := c.OfferedTakeback(); ply < len(c.Moves); ply++ {
		names = append(names, style.MoveName(c.Course.PositionAt(ply), c.Course.Moves()[ply]))
	}
	return style.Say("call-takeback", "Name", c.Player(style, asker), "Moves", style.List(names))
}
