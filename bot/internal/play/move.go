package play

import (
	"slices"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// CheckTurn refuses unless the acting member may move now.
func (d *Desk) CheckTurn(g *Game) error {
	side, err := d.seat(g)
	switch {
	case err != nil:
		return err
	case g.BotToMove():
		return text.Refuse("bot-is-thinking")
	case side != g.Turn():
		return text.Refuse("not-your-turn", "Game", g.ID)
	}
	return nil
}

// Move plays the acting member's move. A late move counts until the win is claimed.
func (d *Desk) Move(g *Game, move engine.Move) error {
	if err := d.CheckTurn(g); err != nil {
		return err
	}
	// A draw may be offered with a move; any other offer is overtaken by it.
	if g.Offer != DrawOffer || g.OfferByID != d.Member.ID {
		g.dropOffer()
	}
	return d.play(g, move, 0)
}

// BotMove plays the bot's move, which it scored for its own side.
func (d *Desk) BotMove(g *Game, move engine.Move, score int) error { return d.play(g, move, score) }

func (d *Desk) play(g *Game, move engine.Move, score int) error {
	if err := g.Course.Play(move); err != nil {
		return err
	}
	g.Moves = append(g.Moves, store.Move{ICCS: move.String(), At: d.Now, Score: score})
	g.Undone = nil
	switch outcome := g.Course.Outcome(); {
	case outcome.Decisive:
		return d.finish(g, victoryOf(outcome.Loser.Opponent()), string(outcome.Verdict))
	case outcome.Over():
		return d.finish(g, Drawn, string(outcome.Verdict))
	}
	return d.startTurn(g, "")
}

func (d *Desk) startTurn(g *Game, notice string) error {
	g.OffersMade = 0
	if g.Kind == store.BetweenMembers {
		if err := d.setDeadline(g, g.PerMove); err != nil {
			return err
		}
	}
	return d.save(g, notice)
}

// takebackLength returns how many plies undo a side's last move and any reply,
// or 0 if it has not moved.
func (g *Game) takebackLength(side engine.Side) int {
	plies := 1
	if g.Turn() == side {
		plies = 2
	}
	if plies > len(g.Moves) {
		return 0
	}
	return plies
}

// takeBack undoes a side's last move and any reply.
func (d *Desk) takeBack(g *Game, side engine.Side) error {
	kept := len(g.Moves) - g.takebackLength(side)
	g.Undone = slices.Concat(g.Moves[kept:], g.Undone)
	g.Moves, g.Course = g.Moves[:kept], g.Course.Truncated(kept)
	g.Takebacks++
	return d.startTurn(g, noticeUndone)
}

// Redo puts back the round that the member last took back against the bot.
func (d *Desk) Redo(g *Game) error {
	if _, err := d.seat(g); err != nil {
		return err
	}
	switch {
	case g.Kind != store.AgainstBot:
		return text.Refuse("redo-between-members")
	case len(g.Undone) == 0:
		return text.Refuse("nothing-to-redo")
	}
	round := g.Undone[:min(2, len(g.Undone))]
	if err := g.advance(round); err != nil {
		return err
	}
	g.Moves, g.Undone = slices.Concat(g.Moves, round), g.Undone[len(round):]
	return d.startTurn(g, noticeRedone)
}
