package play

import (
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// A Pairing is a game that an event sets for two members.
type Pairing struct {
	// Event is what the game's card calls the event, such as its name and round.
	Event     string
	ChannelID int64
	// Players holds Red's member id, then Black's.
	Players [2]int64
	Time    game.TimeControl
	Rated   bool
	// ClosesAt is when the event ends the game if it is unfinished, on the clock of package uptime.
	ClosesAt time.Time
	// Quiet keeps the card back until it is asked for or has news, since the event tells the players itself.
	Quiet bool
	// Delay puts off the start of Red's clock, unless the card arrives sooner.
	Delay time.Duration
}

// Arrange starts an event's game, without a challenge.
func (a *Actor) Arrange(p Pairing) (g *Game, err error) {
	home, at := a.Nobody(), game.Moment{}
	home.Member.ID = p.Players[engine.Red]
	if err = home.goTo(p.ChannelID); err != nil {
		return nil, err
	}
	if at.Clock, err = uptime.Start(a.Tx, home.Server.ID, a.Now); err != nil {
		return nil, err
	}
	black := game.Seat{Holder: game.Member, MemberID: p.Players[engine.Black]}
	g = home.newGame(game.New(engine.Start(), engine.Red, home.seat(), black).AsPairing(p.Event, p.Time, game.Moment{Clock: at.Clock.Add(p.Delay)}))
	g.Rated, g.ClosesAt = p.Rated, p.ClosesAt
	if p.Quiet {
		return g, home.store(nil, g, 0, at)
	}
	return g, home.store(nil, g, p.Players[engine.Red], at)
}

// goTo has the actor act in another channel.
func (a *Actor) goTo(channelID int64) (err error) {
	if a.Channel, err = a.Tx.Channel(channelID); err == nil {
		a.Server, err = a.Tx.Server(a.Channel.ServerID)
	}
	return err
}

// Postpone gives an event's game a later closing date. Its next card shows that.
func (a *Actor) Postpone(gameID int64, closesAt time.Time) error {
	return a.Tx.Exec("UPDATE games SET closes_at = $2 WHERE id = $1", gameID, closesAt)
}

// TimeToClose returns the time until a game's event ends it, if it has a closing date.
func TimeToClose(tx *store.Tx, g *Game, now time.Time) (left time.Duration, closes bool, err error) {
	if g.ClosesAt.IsZero() {
		return 0, false, nil
	}
	now, err = uptime.At(tx, g.ServerID, now)
	return max(g.ClosesAt.Sub(now), 0), true, err
}
