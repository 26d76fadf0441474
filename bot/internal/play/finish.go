package play

import (
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// Resign gives up a game.
func (d *Desk) Resign(g *Game) error {
	side, err := d.seat(g)
	if err != nil {
		return err
	}
	return d.finish(g, victoryOf(side.Opponent()), Resigned)
}

// finish ends a game, and pings the player who did not see it end.
func (d *Desk) finish(g *Game, result, reason string) error {
	g.end(result, reason)
	if err := d.count(g); err != nil {
		return err
	}
	absent := g.Turn()
	if side, plays := g.SideOf(d.Member.ID); plays {
		absent = side.Opponent()
	}
	return d.saveAndNotify(g, g.Players[absent])
}

func (g *Game) end(result, reason string) {
	g.State, g.Result, g.Reason = store.Over, result, reason
	g.Undone, g.Notice, g.Clock = nil, "", clockRunning
	g.dropOffer()
}

// Void strikes out a game of the acting admin's server, finished or not, with
// whatever it did to records and ratings.
func (d *Desk) Void(g *Game) error {
	switch {
	case g.ServerID != d.Server.ID || g.Kind == store.Imported:
		return text.Refuse("no-such-game", "Game", g.ID)
	case g.State == store.Cancelled || g.Reason == Voided:
		return text.Refuse("already-void", "Game", g.ID)
	case g.State == store.Challenged:
		return d.cancel(g, Voided)
	}
	if err := d.uncount(g); err != nil {
		return err
	}
	g.end(NoResult, Voided)
	return d.saveAndNotify(g, 0)
}

// Forget resigns the acting member's games, ends their challenges, and removes
// all that tells who they were.
func (d *Desk) Forget() error {
	games, err := UnfinishedGames(d.Tx, d.Member)
	if err != nil {
		return err
	}
	for _, g := range games {
		if g.State == store.Challenged {
			err = d.turnDown(g)
		} else {
			err = d.Resign(g)
		}
		if err != nil {
			return err
		}
	}
	return d.Tx.ForgetMember(d.Member)
}
