package game

import (
	"time"

	"xiangqibot/engine"
)

// A TimeControl is the time that a game allows: either PerMove, or a Base for
// the whole game and an Increment for each move made. The zero value is no limit.
type TimeControl struct {
	PerMove, Base, Increment time.Duration
}

// Whole reports whether the time is for the whole game.
func (t TimeControl) Whole() bool { return t.Base > 0 || t.Increment > 0 }

// A Stage is how far the turn has come. Its values are stored.
type Stage string

const (
	// unsent is the stage until the player's card has arrived. The clock starts by
	// itself if that takes too long, so that the opponent does not wait for ever.
	unsent   Stage = "unsent"
	running  Stage = ""
	reminded Stage = "reminded"
	overdue  Stage = "overdue"
	// thinking is the bot's turn, which has no deadline. Its move says how long it took.
	thinking Stage = "thinking"
)

const earliestReminder = 12 * time.Hour

// A Clock is a time control and where it stands. Its times are all like [Moment.Clock].
type Clock struct {
	TimeControl
	// Left is each side's time when its turn last began or was held, on a whole-game clock.
	Left [2]time.Duration
	// Deadline ends the turn, or the challenge.
	Deadline time.Time
	Stage    Stage
	// Held is how long this turn has been stopped for a chat's rate limit.
	Held time.Duration
}

func newClock(t TimeControl) Clock {
	return Clock{TimeControl: t, Left: [2]time.Duration{t.Base, t.Base}}
}

// Allowance returns the time that a side has for a turn.
func (c Clock) Allowance(side engine.Side) time.Duration {
	if c.Whole() {
		return c.Left[side]
	}
	return c.PerMove
}

// timeLeft returns the time of the side to move, below zero once it has run out.
func (c Clock) timeLeft(mover engine.Side, now time.Time) time.Duration {
	if c.Stage == thinking {
		return c.Allowance(mover)
	}
	return min(c.Deadline.Sub(now), c.Allowance(mover))
}

// until returns the clock running toward a deadline.
func (c Clock) until(deadline time.Time) Clock {
	c.Deadline, c.Stage = deadline, running
	return c
}

// stopped charges the side to move for its turn so far, and adds a bonus.
func (c Clock) stopped(mover engine.Side, now time.Time, bonus time.Duration) Clock {
	if c.Whole() {
		c.Left[mover] = max(c.timeLeft(mover, now), 0) + bonus
	}
	return c
}

// startingAt returns the clock with a side's time running from a moment on.
func (c Clock) startingAt(side engine.Side, start time.Time) Clock {
	return c.until(start.Add(c.Allowance(side)))
}

func (c Clock) at(stage Stage) Clock {
	c.Stage = stage
	return c
}

// nextAlarm returns when a turn is next to change its stage, or the game to end.
func (c Clock) nextAlarm() time.Time {
	switch {
	case c.Whole(), c.Stage == reminded:
		return c.Deadline
	case c.Stage == overdue:
		return c.Deadline.Add(c.PerMove)
	}
	return c.Deadline.Add(-min(c.PerMove/4, earliestReminder))
}
