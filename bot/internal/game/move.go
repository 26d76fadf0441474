package game

import (
	"slices"
	"time"

	"xiangqibot/engine"
)

// Move plays a move. A late one counts until the win is claimed, but on a
// whole-game clock it loses on time.
type Move struct {
	engine.Move
	// Score is the bot's opinion of its position afterwards.
	Score int
	// Thought is how long the bot searched, which is all that its clock is charged.
	Thought time.Duration
	// MayResign lets the bot offer to resign with the move, if it has long been lost.
	MayResign bool
}

func (m Move) apply(c *change) error {
	if err := c.MayMove(c.by); err != nil || c.flagFalls() {
		return err
	}
	mover := c.Turn()
	// The bot budgets its time, so it can overrun only on a machine that is too busy.
	c.Clock.Left[mover] -= min(m.Thought, c.Clock.Left[mover]/2)
	c.Clock = c.Clock.stopped(mover, c.at.arrival(), c.Clock.Increment)
	if err := c.advance(Ply{m.Move, c.at.Wall, m.Score}); err != nil {
		return err
	}
	// A draw may be offered with a move; any other offer is overtaken by it.
	if c.Offer != (Offer{DrawOffer, mover}) {
		c.Offer = Offer{}
	}
	c.Undone = nil
	c.emit(Moved, "")
	switch outcome := c.Course.Outcome(); {
	case outcome.Decisive:
		c.end(WinFor(outcome.Loser.Opponent()), string(outcome.Verdict))
	case outcome.Over():
		c.end(Drawn, string(outcome.Verdict))
	default:
		c.startTurn()
		if m.MayResign && c.botDespairs() {
			c.Offer = Offer{ResignOffer, mover}
		}
	}
	return nil
}

func (c *change) advance(plies ...Ply) error {
	c.Course, c.Moves = c.Course.Truncated(len(c.Moves)), slices.Concat(c.Moves, plies)
	for _, ply := range plies {
		if err := c.Course.Play(ply.Move); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) startTurn() {
	c.OffersMade = 0
	c.startClock()
}

// MaxTakebacks is how many a game between members allows.
const MaxTakebacks = 2

// Undo takes back the player's last move and any reply: at once against the
// bot, and by asking between members.
type Undo struct{}

func (Undo) apply(c *change) error {
	side, err := c.SideToAct(c.by)
	switch {
	case err != nil || c.AgainstBot() && c.flagFalls():
		return err
	case c.Event != "":
		return ErrNoTakebackInEvent
	case c.Rated:
		return ErrNoTakebackWhenRated
	case c.takebackLength(side) == 0:
		return ErrNothingToUndo
	case c.AgainstBot():
		c.takeBack(side)
		return nil
	case !c.AllowsTakeback():
		return ErrNoMoreTakebacks
	}
	return c.offer(Offer{TakebackOffer, side})
}

// AllowsTakeback reports whether a player could have a move back.
func (g Game) AllowsTakeback() bool {
	if g.AgainstBot() {
		return g.takebackLength(g.Host) > 0
	}
	return g.BetweenMembers() && !g.Rated && g.Event == "" && g.Takebacks < MaxTakebacks && len(g.Moves) > 0
}

// OfferedTakeback returns the first ply that the takeback on offer would undo.
func (g Game) OfferedTakeback() int { return len(g.Moves) - g.takebackLength(g.Offer.By) }

// takebackLength returns how many plies undo a side's last move and any reply,
// or 0 if it has not moved.
func (g Game) takebackLength(side engine.Side) int {
	plies := 1
	if g.Turn() == side {
		plies = 2
	}
	if plies > len(g.Moves) {
		return 0
	}
	return plies
}

func (c *change) takeBack(side engine.Side) {
	c.Clock = c.Clock.stopped(c.Turn(), c.at.arrival(), 0)
	kept := len(c.Moves) - c.takebackLength(side)
	c.Undone = slices.Concat(c.Moves[kept:], c.Undone)
	c.Moves, c.Course = c.Moves[:kept], c.Course.Truncated(kept)
	c.Takebacks++
	c.Offer = Offer{}
	c.startTurn()
	c.emit(TakenBack, noticeUndone)
}

// Redo puts back the round that the member last took back against the bot.
type Redo struct{}

func (Redo) apply(c *change) error {
	switch _, err := c.SideToAct(c.by); {
	case err != nil:
		return err
	case !c.AgainstBot():
		return ErrRedoBetweenMembers
	case len(c.Undone) == 0:
		return ErrNothingToRedo
	case c.flagFalls():
		return nil
	}
	c.Clock = c.Clock.stopped(c.Turn(), c.at.arrival(), 0)
	round := c.Undone[:min(2, len(c.Undone))]
	c.Undone = c.Undone[len(round):]
	c.emit(Moved, noticeRedone)
	err := c.advance(round...)
	c.startTurn()
	return err
}
