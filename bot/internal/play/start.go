package play

import (
	"cmp"
	"fmt"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// BotTerms are what a member chooses for a game against the bot.
type BotTerms struct {
	Side engine.Side
	// Level is 0 for the server's.
	Level int
	// Adaptive has the level follow the member's results.
	Adaptive bool
	// Handicap is given by the bot.
	Handicap engine.Handicap
	// Time is zero for no clock.
	Time game.TimeControl
	// Start is nil for the usual start.
	Start *engine.Position
}

// An AlreadyPlayingError refuses a second game against the bot in one channel.
type AlreadyPlayingError struct {
	Game *Game
}

func (e *AlreadyPlayingError) Error() string {
	return fmt.Sprintf("game %d is still being played here", e.Game.ID)
}

// BotSeat is the bot, as one who plays.
var BotSeat = game.Seat{Holder: game.Bot}

// PlayBot starts a game against the bot.
func (a *Actor) PlayBot(terms BotTerms) (*Game, error) {
	level, err := a.allowedLevel(terms.Level)
	if err != nil {
		return nil, err
	}
	start, err := startWith(terms.Start, terms.Handicap, terms.Side.Opponent())
	if err != nil {
		return nil, err
	}
	g, err := a.seatAgainstBot(start, terms.Side, terms.Start != nil)
	if err != nil {
		return nil, err
	}
	g.Level, g.Handicap = level, terms.Handicap
	if terms.Adaptive {
		if err := a.meetAdaptive(g, terms.Level); err != nil {
			return nil, err
		}
	}
	at, err := a.setClock(g, terms.Time)
	if err != nil {
		return nil, err
	}
	return g, a.store(nil, g, 0, at)
}

// setClock gives a new game against the bot a clock, if one is asked for.
func (a *Actor) setClock(g *Game, control game.TimeControl) (at game.Moment, err error) {
	switch {
	case control.PerMove != 0:
		return at, text.Refuse("bot-clock-is-whole")
	case !control.Whole():
		return at, nil
	}
	if _, err = CheckedTime(control); err == nil {
		at.Clock, err = uptime.Start(a.Tx, g.ServerID, a.Now)
	}
	g.Game = g.AgainstClock(control, at)
	return at, err
}

// seatAgainstBot makes way for a game of the acting member's against the bot, and returns it unsaved.
func (a *Actor) seatAgainstBot(start engine.Position, side engine.Side, setUp bool) (*Game, error) {
	if setUp {
		if err := fairplay.CheckFor(a.Tx, a.Member.ID, start); err != nil {
			return nil, err
		}
	}
	for _, check := range []func() error{a.CheckChannel, a.clearBoard, a.checkRoom} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return a.newGame(game.New(start, side, a.seat(), BotSeat)), nil
}

// seat returns the acting member as a game holds them, without a handle that may change.
func (a *Actor) seat() game.Seat { return game.Seat{Holder: game.Member, MemberID: a.Member.ID} }

// ChannelSeat is a channel's members together, as one who plays.
var ChannelSeat = game.Seat{Holder: game.Channel}

// StartVoted starts a game of the actor's channel against the bot. Its card and
// its jobs are left to the caller.
func (a *Actor) StartVoted(side engine.Side, level int) (*Game, error) {
	level, err := a.allowedLevel(level)
	if err = cmp.Or(err, a.checkRoom()); err != nil {
		return nil, err
	}
	g := a.newGame(game.New(engine.Start(), side, ChannelSeat, BotSeat))
	g.Level = level
	return g, a.store(nil, g, 0, game.Moment{})
}

func (a *Actor) allowedLevel(asked int) (int, error) {
	level := cmp.Or(asked, LevelOf(a.Server))
	if !LevelAllowed(a.Server, level) {
		return 0, text.Refuse("level-not-allowed", "Level", level, "Usual", LevelOf(a.Server))
	}
	return level, nil
}

// startWith returns the position that was given, or else the usual one less a handicap.
func startWith(given *engine.Position, handicap engine.Handicap, giver engine.Side) (engine.Position, error) {
	switch {
	case given == nil && handicap == "":
		return engine.Start(), nil
	case given == nil:
		return engine.StartWithHandicap(handicap, giver)
	case handicap != "":
		return engine.Position{}, text.Refuse("handicap-with-fen")
	case engine.NewGame(*given).Outcome().Over():
		return engine.Position{}, text.Refuse("position-is-over")
	}
	return *given, nil
}

// clearBoard makes way for a new game against the bot. One that the member has
// not moved in is dropped; any other must be finished first.
func (a *Actor) clearBoard() error {
	here, err := playingIn(a.Tx, a.Member.ID, a.Channel.ID)
	for _, g := range here.Games {
		switch {
		case err != nil || !g.AgainstBot():
		case !g.Untouched():
			return &AlreadyPlayingError{g}
		default:
			// The old card is edited where it is, so that the new game's comes last.
			err = a.Nobody().Do(g, game.Drop{})
		}
	}
	return err
}

// BotPause returns why fair play keeps the bot from moving in a game, if it does.
func BotPause(tx *store.Tx, g *Game) (fairplay.Pause, error) {
	return fairplay.BotGame{ID: g.ID, MemberID: g.CreatorID, Position: g.Course.Position(), InOpening: !g.PastOpening(len(g.Moves))}.Pause(tx)
}
