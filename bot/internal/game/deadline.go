package game

import "time"

// How long a clock waits for a card that has not arrived. An event's first cards
// come many at once, or only when they are asked for.
const (
	cardWait      = 2 * time.Minute
	firstCardWait = 15 * time.Minute
)

// Timed reports whether a clock is running on the game.
func (g Game) Timed() bool { return g.Clock.TimeControl != (TimeControl{}) && !g.Ended() }

// HasDeadline reports whether time can run out in the game as it stands. The bot's never does.
func (g Game) HasDeadline() bool { return g.Timed() && !g.BotToMove() }

// TimeLeft returns the time to the game's deadline, below zero once it has passed.
func (g Game) TimeLeft(now time.Time) time.Duration {
	if g.State == Challenged {
		return g.Clock.Deadline.Sub(now)
	}
	return g.Clock.timeLeft(g.Turn(), now)
}

// OutOfTime reports whether the side to move has let their time run out.
func (g Game) OutOfTime(at Moment) bool { return !g.BotToMove() && g.TimeLeft(at.arrival()) <= 0 }

// NextAlarm returns when [Tick] will next have something to do in a game that has a deadline.
func (g Game) NextAlarm() time.Time {
	if g.State == Challenged {
		return g.Clock.Deadline
	}
	return g.Clock.nextAlarm()
}

// AwaitsCard reports whether the clock of the side to move starts when their card arrives.
func (g Game) AwaitsCard() bool { return g.State == Playing && g.Clock.Stage == unsent }

// Overdue reports whether the win on time is there to be claimed.
func (g Game) Overdue() bool { return g.State == Playing && g.Clock.Stage == overdue }

// AgainstClock returns a new game against the bot with time for the whole game.
func (g Game) AgainstClock(control TimeControl, at Moment) Game {
	c := change{Game: g, at: at}
	c.Clock = newClock(control)
	c.startClock()
	return c.Game
}

// startClock gives the side to move its time. A whole-game clock first waits for the card.
func (c *change) startClock() {
	switch c.Clock.Held = 0; {
	case c.Clock.Whole() && c.BotToMove():
		c.Clock = c.Clock.at(thinking)
	case c.Clock.Whole():
		c.Clock = c.Clock.startingAt(c.Turn(), c.at.Clock.Add(cardWait)).at(unsent)
	case c.Timed():
		c.Clock = c.Clock.startingAt(c.Turn(), c.at.Clock)
	}
}

// Hold stops the clock of the side to move for a while, such as a chat's rate limit.
// A Hold for no time starts the clock now, as when the player's card has just arrived.
type Hold struct{ For time.Duration }

func (h Hold) apply(c *change) error { //nolint:unparam // Other actions can be refused.
	if c.State != Playing || !c.HasDeadline() || c.OutOfTime(c.at) {
		return nil
	}
	before := c.Clock
	c.Clock = before.stopped(c.Turn(), c.at.arrival(), 0).startingAt(c.Turn(), c.at.Clock.Add(h.For))
	// A player could keep their own chat at its limit, so a turn is held only so long.
	if gained := c.Clock.Deadline.Sub(before.Deadline); gained > 0 {
		gained = min(gained, cardWait-before.Held)
		c.Clock.Held, c.Clock.Deadline = before.Held+gained, before.Deadline.Add(gained)
	}
	c.emit(Retimed, c.Notice)
	return nil
}

// flagFalls ends a game whose whole-game clock has run out, though no tick has noticed yet.
func (c *change) flagFalls() (fell bool) {
	if fell = c.Clock.Whole() && c.OutOfTime(c.at); fell {
		c.endOnTime()
	}
	return fell
}

// Tick does whatever the clock has come to. It may be applied at any time.
type Tick struct{}

func (Tick) apply(c *change) error { //nolint:unparam // Other actions can be refused.
	switch now := c.at.arrival(); {
	case !c.HasDeadline() || now.Before(c.NextAlarm()):
	case c.State == Challenged:
		c.drop(Lapsed)
	case c.Clock.Whole(), c.Overdue():
		c.endOnTime()
	case now.Before(c.Clock.Deadline):
		c.Clock = c.Clock.at(reminded)
		c.emit(Prompted, noticeReminder)
	default:
		// What was offered before the flag fell must not snatch the win on time away.
		c.Clock, c.Offer, c.OffersMade = c.Clock.at(overdue), Offer{}, 0
		c.emit(Prompted, "")
	}
	return nil
}

// Claim ends a game in which the opponent is out of time.
type Claim struct{}

func (Claim) apply(c *change) error {
	err := c.checkClaimant()
	c.endOnTime()
	return err
}

// GiveTime grants an opponent who is out of time one more period.
type GiveTime struct{}

func (GiveTime) apply(c *change) error {
	err := c.checkClaimant()
	c.startClock()
	c.emit(Prompted, noticeTimeGiven)
	return err
}

func (c *change) checkClaimant() error {
	side, err := c.SideToAct(c.by)
	if err == nil && (side == c.Turn() || !c.Overdue()) {
		return ErrOpponentHasTime
	}
	return err
}

func (c *change) endOnTime() {
	if c.BothHaveMoved() {
		c.end(WinFor(c.Turn().Opponent()), OutOfTime)
	} else {
		c.end(NoResult, Abandoned)
	}
}
