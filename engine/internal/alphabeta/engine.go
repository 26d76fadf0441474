// Package alphabeta is the search proper: principal variation search under
// iterative deepening, on any number of threads that share one table.
// Package search dresses it in the public types, levels and the book.
package alphabeta

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/endgame"
	"xiangqibot/engine/internal/nnue"
)

// Limits says when a search ends and how it plays. Zero means no limit.
type Limits struct {
	Depth int
	// Nodes and Time stop the search wherever it is; UsualNodes and UsualTime
	// only keep it from starting another iteration.
	Nodes, UsualNodes int64
	Time, UsualTime   time.Duration

	Lines int          // how many best moves to find
	Moves []board.Move // if any, choose among these
	Flaws Flaws
	// Tuning is DefaultTuning if it is nil.
	Tuning *Tuning
	// PlayToWin has the root's side prefer a full board to a draw or a trade.
	PlayToWin bool
	// Tables are probed as far as they are built. They may be nil.
	Tables *endgame.Tables

	// Progress is called after each iteration.
	Progress func(Result)
}

// Line is a move, the play expected to follow, and the score.
type Line struct {
	Moves []board.Move
	Score int
}

// Result is good until the Engine searches on. It has no Lines if there is no
// move to choose.
type Result struct {
	Lines []Line
	Depth int
	Nodes int64
}

// Engine runs one search at a time, and learns from each for the next.
type Engine struct {
	table   *table
	workers []*worker
	lines   []Line

	limits    Limits
	started   time.Time
	cancelled <-chan struct{}
	stop      atomic.Bool
	helpers   sync.WaitGroup
}

// New returns an engine that scores positions with the network.
func New(hashMB, threads int, network *nnue.Network) *Engine {
	e := &Engine{table: newTable(hashMB), lines: make([]Line, 0, board.MaxMoves)}
	e.table.shared = threads > 1
	workers := make([]worker, threads)
	preferHugePages(workers)
	for i := range workers {
		w := &workers[i]
		w.engine, w.table, w.limits, w.isMain = e, e.table, &e.limits, i == 0
		w.network = nnue.NewEvaluator(network)
		w.roots = make([]rootMove, 0, board.MaxMoves)
		e.workers = append(e.workers, w)
	}
	return e
}

// Use changes the network.
func (e *Engine) Use(network *nnue.Network) {
	for _, w := range e.workers {
		if w.network.Network() != network {
			w.network.Use(network)
			w.scores = scoreCache{}
		}
	}
}

// Forget drops all that earlier searches have learnt.
func (e *Engine) Forget() {
	if e.table.shared {
		clear(e.table.buckets)
	}
	e.table.journal.undo(e.table.buckets)
	e.table.age = 0
	for _, w := range e.workers {
		w.history = history{}
		w.sequels.undo(w.continuation[:])
	}
}

// ForgetScores empties the cache of the network's scores, which now and then takes one position for another.
func (e *Engine) ForgetScores() {
	for _, w := range e.workers {
		w.scores = scoreCache{}
	}
}

// Search finds the best moves on a board, whose history it heeds and which it
// leaves alone. When ctx ends it returns the best so far.
func (e *Engine) Search(ctx context.Context, b *board.Board, limits Limits) Result {
	if limits.Depth <= 0 || limits.Depth > MaxDepth {
		limits.Depth = MaxDepth
	}
	e.limits, e.started, e.cancelled = limits, time.Now(), ctx.Done()
	e.stop.Store(false)
	e.table.age = (e.table.age + 1) % ages
	for _, w := range e.workers {
		w.prepare(b)
		w.listRoots()
	}
	main := e.workers[0]
	if len(main.roots) == 0 {
		return Result{}
	}
	for _, w := range e.workers[1:] {
		e.helpers.Go(w.deepen)
	}
	main.deepen()
	e.stop.Store(true)
	e.helpers.Wait()
	for _, w := range e.workers {
		w.published.Store(w.nodes)
	}
	return e.deepest().result()
}

// deepest picks the thread to believe.
func (e *Engine) deepest() *worker {
	best := e.workers[0]
	for _, w := range e.workers[1:] {
		if w.completed > best.completed && w.roots[0].score >= best.roots[0].score {
			best = w
		}
	}
	return best
}

func (e *Engine) nodes() (total int64) {
	for _, w := range e.workers {
		total += w.published.Load()
	}
	return total
}
