package tournament

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// leagueSpacing staggers the clocks of a league's games, so that their reminders do not all come at once.
const leagueSpacing = 4 * time.Second

// beginGame starts the game of a new pairing, if it needs one.
func (c *change) beginGame(place int) error {
	p := c.Pairings[place]
	if !pending(p) {
		return nil
	}
	title, delay := c.name, time.Duration(place)*leagueSpacing
	if !c.allAtOnce() {
		delay = 0
		server, err := c.actor.Tx.Server(c.serverID)
		if err != nil {
			return err
		}
		title = text.Facts(c.name, view.ServerStyle(server).Say("tournament-round", "Round", p.Round))
	}
	g, err := c.actor.Arrange(play.Pairing{
		Event: title, ChannelID: c.home.ID, Time: c.time, Rated: c.rated, ClosesAt: c.closesAt, Quiet: c.allAtOnce(), Delay: delay,
		Players: [2]int64{c.members[p.Red-1].ID, c.members[p.Black-1].ID},
	})
	if err != nil {
		return err
	}
	if c.boards[place].gameID = g.ID; c.allAtOnce() {
		return nil
	}
	return c.cards.Add(play.CardOf(g.ID))
}

// endGame gives a game the result that its pairing now has.
func (c *change) endGame(place int) error {
	p, b := c.Pairings[place], c.boards[place]
	if b.gameID == 0 {
		return nil
	}
	g, err := play.Salvage(c.actor.Tx, b.gameID)
	if err != nil {
		return err
	}
	if g.Ended() && g.Result == gameResult(p.Result) {
		return nil
	}
	if err := c.actor.Nobody().Do(g, game.Adjudicate{Result: gameResult(p.Result)}); err != nil || g.Card.Reserved() {
		return err
	}
	return c.cards.Add(play.CardOf(g.ID))
}

func gameResult(result event.Result) string {
	switch red, black := result.Points(); {
	case red > black:
		return game.RedWins
	case red < black:
		return game.BlackWins
	case red > 0:
		return game.Drawn
	}
	return game.NoResult
}

// onGame scores a tournament's game as it ends, or is voided.
func (f feature) onGame(a *play.Actor, g *play.Game, happened game.Event) error {
	if happened != game.Ended || g.Event == "" || g.Reason == game.Adjudicated {
		return nil
	}
	var (
		id    int64
		place int
	)
	if err := a.Tx.Row([]any{&id, &place}, "SELECT tournament_id, place FROM tournament_pairings WHERE game_id = $1", g.ID); err != nil {
		return store.UnlessMissing(err)
	}
	return f.edit(a, id, func(c *change) (err error) {
		switch p := &c.Pairings[place]; g.Reason {
		case game.Abandoned:
			p.Result, err = c.noShow(a.Tx, g)
		case game.Voided:
			p.Result, c.boards[place].ruling = event.Void, byVoiding
		default:
			p.Result = event.Result(g.Result)
		}
		return err
	})
}

// noShow returns the result of a game in which the side to move has never moved.
func (t *tournament) noShow(tx *store.Tx, g *play.Game) (event.Result, error) {
	seen, err := t.wasSeen(tx, g)
	return event.Unfinished{Plies: len(g.Moves), OutOfTime: seen}.Result(), err
}

// wasSeen is false for a game whose card has not arrived, whose channel is gone, or
// whose player to move never got their call. Nobody forfeits such a game.
func (t *tournament) wasSeen(tx *store.Tx, g *play.Game) (bool, error) {
	channel, err := tx.Channel(g.Card.ChannelID)
	if err != nil || channel.Closed || g.Card.Message == "" {
		return false, err
	}
	call, err := t.callTo(t.numberOf(g.MemberIDs()[g.Turn()])).Address(tx)
	// Only a league's players have a call.
	return call.Message != "" || errors.Is(err, store.ErrNotFound), store.UnlessMissing(err)
}
