package play

import (
	"cmp"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// Rematch starts the game after a finished one: at once against the bot, at a
// new level if one is given, and as a challenge between members. Sides are
// swapped unless the start was uneven.
func (d *Desk) Rematch(g *Game, level int) (*Game, error) {
	side, plays := g.SideOf(d.Member.ID)
	if !plays {
		return nil, text.Refuse("not-your-game", "Game", g.ID)
	}
	if g.State != store.Over {
		return nil, text.Refuse("not-over", "Game", g.ID)
	}
	if g.Kind == store.BetweenMembers {
		return d.rematchMember(g, side)
	}
	if level == 0 && LevelAllowed(d.Server, g.Level) {
		level = g.Level
	}
	return d.rematchBot(g, BotTerms{Side: side, Level: cmp.Or(level, LevelOf(d.Server)), Handicap: engine.Handicap(g.Handicap)})
}

// rematchBot starts one rematch, however often its button is pressed.
func (d *Desk) rematchBot(g *Game, terms BotTerms) (*Game, error) {
	if g.RematchID != 0 {
		next, err := Load(d.Tx, g.RematchID)
		if err != nil {
			return nil, err
		}
		if next.State == store.Playing && next.Level == terms.Level {
			return nil, text.Refuse("rematch-exists", "Game", next.ID)
		}
	}
	if start := g.Course.Start(); start == engine.Start() {
		terms.Side = terms.Side.Opponent()
	} else if g.Handicap == "" {
		terms.Start = &start
	}
	next, err := d.PlayBot(terms)
	if err != nil {
		return nil, err
	}
	g.RematchID = next.ID
	return next, d.Tx.Save(&g.Game)
}

// rematchMember asks for a rematch, or accepts the one that the opponent has asked for.
func (d *Desk) rematchMember(g *Game, side engine.Side) (*Game, error) {
	if g.RematchID != 0 {
		next, err := Load(d.Tx, g.RematchID)
		switch {
		case err != nil:
			return nil, err
		case next.Invites(d.Member):
			return next, d.begin(next)
		case next.State != store.Cancelled:
			return nil, text.Refuse("rematch-exists", "Game", next.ID)
		}
	}
	opponent, err := d.Tx.Member(g.Players[side.Opponent()])
	if err != nil {
		return nil, err
	}
	if opponent.OutsideID == "" {
		return nil, text.Refuse("opponent-left")
	}
	if g.Handicap == "" {
		side = side.Opponent()
	}
	// The rematch belongs where the game was played, though asked for in private.
	home := *d
	if home.Server, err = d.Tx.Server(g.ServerID); err != nil {
		return nil, err
	}
	if home.Channel, err = d.Tx.Channel(g.Card.ChannelID); err != nil {
		return nil, err
	}
	terms := Terms{Opponent: opponent, Side: side, PerMove: g.PerMove, Rated: g.Rated, Handicap: engine.Handicap(g.Handicap)}
	next, err := home.challenge(terms, g.Course.Start().Turn())
	if err != nil {
		return nil, err
	}
	d.Changed, g.RematchID = home.Changed, next.ID
	return next, d.Tx.Save(&g.Game)
}
