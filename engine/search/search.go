// Package search finds good moves: at full strength for analysis, or as one of
// ten levels for play. It also holds the opening book and the endgame tables.
//
// Later releases may play better, so the moves, scores and node counts of a
// search are not promised to stay the same.
package search

import (
	"context"
	"errors"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
	"xiangqibot/engine/internal/nnue"
)

// ErrNoMove is Search's error when there is no legal move to choose.
var ErrNoMove = errors.New("there is no legal move")

// Options configures a Searcher. Zero values are the defaults.
type Options struct {
	// HashMB is the size of the transposition table; DefaultHashMB by default.
	HashMB int
	// Threads search together at full strength and at MaxLevel; one by default.
	Threads int
	// Tables are the endgame tables, which full strength and the top three
	// levels use; none by default.
	Tables *Tables
	// NodesPerSecond, if set, stands in for the wall clock: every limit of time,
	// a level's own included, becomes that many nodes for each of its seconds,
	// and a wait for an endgame table is never cut short. On one thread, the
	// same searches then give the same results however busy the machine is,
	// which suits tests.
	NodesPerSecond int64
}

// DefaultHashMB is the default of Options.HashMB.
const DefaultHashMB = 16

// levelHashMB is enough for the budgets below MaxLevel.
const levelHashMB = 4

// Line is a move, the play expected to follow it, and its score.
type Line struct {
	Moves []engine.Move
	Score Score
}

// Result is what a search found. Move and Score are those of Lines[0].
type Result struct {
	Move  engine.Move
	Score Score
	Lines []Line // best first
	Depth int    // of the last finished iteration, in plies
	Nodes int64  // positions looked at
}

// Searcher may serve any number of games, but runs one search at a time: it is
// not safe for concurrent use. Make one with [New].
type Searcher struct {
	options Options
	board   board.Board

	// The lower levels and repeatable searches have an engine to themselves, wiped
	// before each search, so that they neither borrow from others nor mislead them.
	full, flawed *alphabeta.Engine
}

// New returns a Searcher. It takes its memory when it first needs it.
func New(opts Options) *Searcher {
	if opts.HashMB <= 0 {
		opts.HashMB = DefaultHashMB
	}
	opts.Threads = max(opts.Threads, 1)
	return &Searcher{options: opts}
}

// Reset forgets all earlier searches, and leaves the Searcher ready to start
// a full-strength one without delay.
func (s *Searcher) Reset() { s.engineFor(Limits{}, nnue.Default()).Forget() }

// Search finds the best move in the last position of a game, heeding the
// repetitions and the move limit that its moves have prepared. If ctx ends it
// returns the best so far. It does not ask whether the game is over, and its
// only error is [ErrNoMove].
func (s *Searcher) Search(ctx context.Context, game *engine.Game, limits Limits) (Result, error) {
	b, inner := &s.board, limits.internal()
	bridge.Replay(b, game)
	useBook := limits.Book && len(limits.Moves) == 0 && limits.Lines <= 1
	network := nnue.Default
	if limits.Level > 0 {
		level, careless := limits.level(b)
		level.restrict(&inner, limits.Seed, careless)
		network = level.network
		useBook = useBook && b.Plies() < level.bookPlies
	}
	if useBook {
		if m := bookMove(b, limits.Seed); m != board.NoMove {
			const glance = 6 // deep enough to give the move a score and a line
			inner.Moves, inner.Depth = []board.Move{m}, tighter(inner.Depth, glance)
		}
	}
	if !limits.Repeatable && (limits.Level <= 0 || limits.Level >= firstTableLevel) {
		inner.Tables = s.options.Tables.prepare(ctx, b, &inner, limits.NoWait, s.options.NodesPerSecond > 0)
		if found, ok := tableLine(b, &inner); ok {
			return publish(found), nil
		}
	}
	if s.options.NodesPerSecond > 0 {
		timeToNodes(&inner, s.options.NodesPerSecond)
	}
	found := s.engineFor(limits, network()).Search(ctx, b, inner)
	if len(found.Lines) == 0 {
		return Result{}, ErrNoMove
	}
	return publish(found), nil
}

func (s *Searcher) engineFor(limits Limits, network *nnue.Network) *alphabeta.Engine {
	if !limits.Repeatable && (limits.Level <= 0 || limits.Level >= MaxLevel) {
		if s.full == nil {
			s.full = alphabeta.New(s.options.HashMB, s.options.Threads, network)
		}
		return s.full
	}
	if s.flawed == nil {
		s.flawed = alphabeta.New(levelHashMB, 1, network)
	}
	s.flawed.Use(network)
	s.flawed.Forget()
	if limits.Repeatable {
		s.flawed.ForgetScores()
	}
	return s.flawed
}

func publish(found alphabeta.Result) Result {
	lines := make([]Line, len(found.Lines))
	for i, line := range found.Lines {
		lines[i] = Line{make([]engine.Move, len(line.Moves)), Score(line.Score)}
		for ply, m := range line.Moves {
			lines[i].Moves[ply] = bridge.Unpack(m)
		}
	}
	return Result{Move: lines[0].Moves[0], Score: lines[0].Score, Lines: lines, Depth: found.Depth, Nodes: found.Nodes}
}

func pack(moves []engine.Move) []board.Move {
	packed := make([]board.Move, len(moves))
	for i, m := range moves {
		packed[i] = bridge.Pack(m)
	}
	return packed
}
