package game

import (
	"time"

	"xiangqibot/engine"
)

const challengeLife = 3 * 24 * time.Hour

// AsChallenge returns a new game as one that waits to be taken, and lapses if it is not.
func (g Game) AsChallenge(control TimeControl, at Moment) Game {
	g.State, g.Clock = Challenged, newClock(control).until(at.Clock.Add(challengeLife))
	return g
}

// AsPairing returns a new game as one that an event has set. It has no takebacks,
// and Red's clock starts when the card has arrived.
func (g Game) AsPairing(event string, control TimeControl, at Moment) Game {
	g.Event = event
	g.Clock = newClock(control).startingAt(g.Turn(), at.Clock.Add(firstCardWait)).at(unsent)
	return g
}

func (c *change) takeChallenge() error {
	switch {
	case c.Seats[c.Host].holds(c.by):
		return ErrOwnChallenge
	case c.by.Holder != Member, !c.Open() && !c.Invites(c.by):
		return ErrNotYourChallenge
	}
	c.seatGuest()
	c.State = Playing
	c.startClock()
	c.emit(Begun, "")
	return nil
}

func (c *change) seatGuest() {
	c.Seats[c.Host.Opponent()] = Seat{Holder: Member, MemberID: c.by.MemberID}
}

func (c *change) turnDownChallenge() error {
	switch {
	case c.Seats[c.Host].holds(c.by):
		c.drop(Withdrawn)
	case c.Invites(c.by):
		// A challenge by handle learns only now whom it named.
		c.seatGuest()
		c.drop(Declined)
	default:
		return ErrNotYourChallenge
	}
	return nil
}

// Revise gives the member's own challenge other terms. Its deadline stays the same.
type Revise struct {
	Time     TimeControl
	Side     engine.Side
	Start    engine.Position
	Handicap engine.Handicap
	Rated    bool
}

// MayRevise refuses unless the game is the player's own challenge and is still waiting.
func (g Game) MayRevise(player Seat) error {
	switch {
	case !g.Seats[g.Host].holds(player):
		return ErrNotYourTerms
	case g.State != Challenged:
		return ErrChallengeIsGone
	}
	return nil
}

func (r Revise) apply(c *change) error {
	if err := c.MayRevise(c.by); err != nil || r == (Revise{c.Clock.TimeControl, c.Host, c.Course.Start(), c.Handicap, c.Rated}) {
		return err
	}
	c.Seats[r.Side], c.Seats[r.Side.Opponent()] = c.Seats[c.Host], c.guest()
	c.Host, c.Course, c.Handicap, c.Rated = r.Side, engine.NewGame(r.Start), r.Handicap, r.Rated
	c.Clock = newClock(r.Time).until(c.Clock.Deadline)
	c.emit(Revised, c.Notice)
	return nil
}

// Drop puts away a game against the bot that its member has not moved in.
type Drop struct{}

// Untouched reports whether [Drop] would lose nothing.
func (g Game) Untouched() bool { return g.takebackLength(g.Host) == 0 && len(g.Undone) == 0 }

func (Drop) apply(c *change) error { //nolint:unparam // Other actions can be refused.
	c.drop(Abandoned)
	return nil
}

// drop cancels the game. It erases the handle of an invited member who never came.
func (c *change) drop(reason string) {
	if c.guest().Holder == Invited {
		c.Seats[c.Host.Opponent()] = Seat{}
	}
	c.State, c.Reason = Cancelled, reason
	c.emit(Dropped, "")
}
