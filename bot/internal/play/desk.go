package play

import (
	"slices"
	"time"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// The kinds of job that a game leaves behind. The subject is the game.
const (
	CardJob   = "card"
	SearchJob = "search"
	ClockJob  = "clock"
)

// handover is how long whoever changed a game has to start its jobs, before
// the sweep takes them for lost.
const handover = 2 * time.Second

// A Desk changes games within one transaction.
type Desk struct {
	Tx  *store.Tx
	Now time.Time
	// Member is who acts, in Channel of Server. All are zero when the bot or a
	// clock does.
	Member  store.Member
	Server  store.Server
	Channel store.Channel
	// Typed is set for a typed command. It has pushed the card up the chat, so
	// the answer is a new card and not an edit.
	Typed bool

	// Changed collects the games whose jobs should start once the transaction commits.
	Changed []*Game
}

func (d *Desk) newGame(kind store.Kind, state store.State, start engine.Position) *Game {
	return &Game{
		Course: engine.NewGame(start),
		Game: store.Game{
			Kind: kind, State: state, Rules: rules, Result: NoResult, StartFEN: start.FEN(), CreatedAt: d.Now,
			Platform: d.Server.Platform, ServerID: d.Server.ID, ChannelID: d.Channel.ID, CreatorID: d.Member.ID,
			Card: store.Card{ChannelID: d.Channel.ID},
		},
	}
}

// seat returns the acting member's side in a game that is being played.
func (d *Desk) seat(g *Game) (engine.Side, error) {
	side, plays := g.SideOf(d.Member.ID)
	switch {
	case !plays:
		return side, text.Refuse("not-your-game", "Game", g.ID)
	case g.State == store.Challenged:
		return side, text.Refuse("not-begun", "Game", g.ID)
	case g.State != store.Playing:
		return side, text.Refuse("game-is-over", "Game", g.ID)
	}
	return side, nil
}

// save stores a change, and pings whom the game now waits for unless they made it.
func (d *Desk) save(g *Game, notice string) error {
	g.Notice = notice
	side, _ := g.Awaited()
	if g.Players[side] == d.Member.ID {
		return d.saveAndNotify(g, 0)
	}
	return d.saveAndNotify(g, g.Players[side])
}

func (d *Desk) saveAndNotify(g *Game, memberID int64) error {
	g.Revision++
	g.UpdatedAt = d.Now
	pings := memberID != 0 && g.Kind == store.BetweenMembers
	// A ping that has not gone out yet survives a change that has none.
	if pings {
		g.NotifyID = memberID
	} else if g.NewsRevision <= g.Card.Revision {
		g.NotifyID = 0
	}
	if pings || d.Typed {
		g.NewsRevision = g.Revision
	}
	if err := d.Tx.Save(&g.Game); err != nil {
		return err
	}
	d.Changed = append(slices.DeleteFunc(d.Changed, func(was *Game) bool { return was.ID == g.ID }), g)
	if err := d.schedule(g, CardJob, d.Now.Add(handover)); err != nil {
		return err
	}
	if g.Kind == store.BetweenMembers {
		return d.watch(g)
	}
	if g.BotToMove() {
		return d.schedule(g, SearchJob, d.Now.Add(handover))
	}
	return d.Tx.Unschedule(SearchJob, g.ID)
}

// watch keeps a game between members under its clock and the fair-play gate.
func (d *Desk) watch(g *Game) error {
	if err := d.scheduleClock(g); err != nil {
		return err
	}
	if g.State == store.Playing {
		return fairplay.Guard(d.Tx, g.ID, g.Course.Position())
	}
	return fairplay.Release(d.Tx, g.ID)
}

func (d *Desk) schedule(g *Game, kind string, due time.Time) error {
	return d.Tx.Schedule(store.Job{Kind: kind, SubjectID: g.ID, Platform: g.Platform, DueAt: due})
}

// CheckPlayer refuses unless the acting member is playing the game.
func (d *Desk) CheckPlayer(g *Game) error {
	_, err := d.seat(g)
	return err
}
