package play

import (
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

// Rematch starts the game after a finished one: at once against the bot, at a
// new level if one is given, and as a challenge between members. Sides are
// swapped unless the start was uneven.
func (a *Actor) Rematch(g *Game, level int) (*Game, error) {
	side, plays := g.SideOf(a.Member.ID)
	if !plays {
		return nil, text.Refuse("not-your-game", "Game", g.ID)
	}
	if g.State != game.Over {
		return nil, text.Refuse("not-over", "Game", g.ID)
	}
	if g.Event != "" {
		return nil, text.Refuse("unknown-button")
	}
	if g.BetweenMembers() {
		return a.rematchMember(g, side)
	}
	terms := BotTerms{Side: side, Level: level, Adaptive: g.Strength != 0 && level == 0, Handicap: g.Handicap, Time: g.Clock.TimeControl}
	if level == 0 && !terms.Adaptive {
		if terms.Level = LevelOf(a.Server); LevelAllowed(a.Server, g.Level) {
			terms.Level = g.Level
		}
	}
	return a.rematchBot(g, terms)
}

// rematchBot starts one rematch, however often its button is pressed.
func (a *Actor) rematchBot(g *Game, terms BotTerms) (*Game, error) {
	if g.RematchID != 0 {
		next, err := Load(a.Tx, g.RematchID)
		if err != nil {
			return nil, err
		}
		if next.State == game.Playing && (terms.Adaptive || next.Level == terms.Level) {
			return nil, text.Refuse("rematch-exists", "Game", next.ID)
		}
	}
	if start := g.Course.Start(); start == engine.Start() {
		terms.Side = terms.Side.Opponent()
	} else if g.Handicap == "" {
		terms.Start = &start
	}
	next, err := a.PlayBot(terms)
	if err != nil {
		return nil, err
	}
	g.RematchID = next.ID
	return next, g.Save(a.Tx)
}

// rematchMember asks for a rematch, or accepts the one that the opponent has asked for.
func (a *Actor) rematchMember(g *Game, side engine.Side) (*Game, error) {
	if g.RematchID != 0 {
		next, err := Load(a.Tx, g.RematchID)
		switch {
		case err != nil:
			return nil, err
		case next.Invites(SeatOf(a.Member)) && next.Revised():
			// It is no longer the same game again, so the member must see its terms first.
			return next, nil
		case next.Invites(SeatOf(a.Member)):
			return next, a.Do(next, game.Accept{})
		case next.State != game.Cancelled:
			return nil, text.Refuse("rematch-exists", "Game", next.ID)
		}
	}
	opponent, err := a.Tx.Member(g.MemberIDs()[side.Opponent()])
	if err != nil {
		return nil, err
	}
	if opponent.OutsideID == "" {
		return nil, text.Refuse("opponent-left")
	}
	// The rematch belongs where the member played the game, though asked for elsewhere.
	home := *a
	if err = home.goTo(g.cardFor(side).ChannelID); err != nil {
		return nil, err
	}
	terms := g.Terms()
	if terms.Opponent, terms.Side = opponent, side; g.Handicap == "" {
		terms.Side = side.Opponent()
	}
	next, err := home.challenge(terms, g.Course.Start().Turn(), "")
	switch {
	case err != nil || !g.Private():
	case next.Unannounced():
		// Any message to a private chat notifies its member.
		err = text.Refuse("rematch-too-often", "Time", text.Duration(pingPeriod))
	default:
		err = a.addGuestCard(next, g.cardFor(side.Opponent()).ChannelID)
	}
	if err != nil {
		return nil, err
	}
	a.Tell(CardKind, g.ID)
	g.RematchID = next.ID
	return next, g.Save(a.Tx)
}
