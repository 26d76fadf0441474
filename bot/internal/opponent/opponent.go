// Package opponent is the bot as a player: it searches for the move that it
// owes in a game, and plays it.
package opponent

import (
	"context"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// The weakest level whose scores are trusted with a draw offer, and a glance at that level.
const (
	soberLevel = 7
	soberNodes = 2000
)

// courteousLevel is the weakest that offers to resign. Those who play a weaker one are still learning to mate.
const courteousLevel = 3

// An Opponent plays the bot's side of some games.
type Opponent struct {
	*command.Services
	// MustWait reports whether fair play forbids the move just now.
	MustWait func(*store.Tx, *play.Game) (bool, error)
}

// Answer is a [job.Func] whose subject is a game. It plays the move that the bot
// owes, unless the game has changed meanwhile. While the move must wait, the job stays.
func (o Opponent) Answer(ctx context.Context, run job.Run) error {
	var (
		g          *play.Game
		owed, wait bool
		move       game.Move
	)
	err := o.DB.Read(ctx, func(tx *store.Tx) (err error) {
		g, err = play.Load(tx, run.SubjectID)
		if owed = err == nil && g.BotToMove(); owed {
			wait, err = o.MustWait(tx, g)
		}
		return store.UnlessMissing(err)
	})
	if err == nil && owed && !wait {
		move, err = o.choose(ctx, g)
	}
	if err != nil || wait {
		return err
	}
	return o.Act(ctx, run.Platform, func(a *play.Actor) error {
		switch current, err := play.Load(a.Tx, run.SubjectID); {
		case store.UnlessMissing(err) != nil:
			return err
		case current == nil || !current.BotToMove():
			return job.Unschedule(a.Tx, run.Kind, run.SubjectID)
		case owed && current.Revision == g.Revision:
			return a.DoAs(play.BotSeat, current, move)
		}
		return nil
	})
}

func (o Opponent) choose(ctx context.Context, g *play.Game) (game.Move, error) {
	move := game.Move{MayResign: g.AgainstBot() && g.Level >= courteousLevel && g.Lesson() == ""}
	r := searchFor(g)
	r.Limits.Clock = search.Clock{Remaining: g.Clock.Left[g.Turn()], Increment: g.Clock.Increment}
	// The bot's clock is spared the queue, and whatever a busy machine adds to its level's usual time.
	r.Took = func(took time.Duration) { move.Thought = min(took, search.ThinkingTime(g.Level)) }
	// A lesson's card says by this score whether the win is still there, so it
	// must be the table's, however long that takes to build again.
	if g.Lesson() != "" && o.Tables != nil {
		r.Here = true
		if err := o.Tables.Wait(ctx, g.Course.Position()); err != nil {
			return move, err
		}
	}
	found, err := o.Pool.Search(ctx, r)
	if err == nil && g.Level < soberLevel && g.PastOpening(len(g.Moves)+1) {
		found.Score, err = o.soberScore(ctx, g, found.Move)
	}
	move.Move, move.Score = found.Move, int(found.Score)
	return move, err
}

// soberScore judges the position after the bot's move. A weak level misjudges
// on purpose, and its own score would have it take a draw a horse up.
func (o Opponent) soberScore(ctx context.Context, g *play.Game, move engine.Move) (search.Score, error) {
	r := searchFor(g)
	r.Game, r.Limits = g.Course.Truncated(len(g.Moves)), search.Limits{Level: soberLevel, Nodes: soberNodes}
	if err := r.Game.Play(move); err != nil || r.Game.Outcome().Over() {
		return 0, err
	}
	reply, err := o.Pool.Search(ctx, r)
	return -reply.Score, err
}

func searchFor(g *play.Game) searchpool.Request {
	return searchpool.Request{Game: g.Course, Limits: g.BotLimits(), ServerID: g.ServerID, MemberID: g.CreatorID}
}
