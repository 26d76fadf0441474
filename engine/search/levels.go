package search

import (
	"math"
	"math/rand/v2"
	"time"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/nnue"
)

// The weakest and the strongest level.
const (
	MinLevel = 1
	MaxLevel = 10
)

// level is a way to play. Its budget is in nodes, so that a slow machine plays
// the same moves as a fast one until it meets longestThought.
type level struct {
	depth int
	nodes int64

	candidates, trust, whim int // see alphabeta.Flaws
	lapses                  int // the percentage of its moves that are careless

	bookPlies int
	rises     bool // with each new network and tuning; the others keep their strength for good
}

var levels = [MaxLevel + 1]level{
	1:  {depth: 1, nodes: 2_000, candidates: 1, trust: 100, whim: 80, lapses: 95, bookPlies: 2},
	2:  {depth: 1, nodes: 2_000, candidates: 3, trust: 100, whim: 85, lapses: 61, bookPlies: 4},
	3:  {depth: 1, nodes: 2_000, candidates: 4, trust: 70, whim: 35, lapses: 28, bookPlies: 6},
	4:  {depth: 2, nodes: 2_000, candidates: 5, trust: 90, whim: 10, bookPlies: 8},
	5:  {depth: 5, nodes: 5_000, candidates: 8, trust: 55, whim: 10, bookPlies: 10},
	6:  {nodes: 5_000, candidates: 12, trust: 35, whim: 20, bookPlies: 12},
	7:  {nodes: 11_500, candidates: 16, trust: 15, whim: 20, bookPlies: 16},
	8:  {nodes: 24_000, candidates: board.MaxMoves, trust: 15, whim: 20, bookPlies: 20, rises: true},
	9:  {nodes: 100_000, bookPlies: 30, rises: true},
	10: {nodes: 4_550_000, bookPlies: 30, rises: true},
}

const (
	longestThought = 6 * time.Second
	usualNodeTime  = 1100 * time.Nanosecond
)

func levelOf(number int) level { return levels[min(max(number, MinLevel), MaxLevel)] }

// ThinkingTime returns about how long a level takes over a move. A level out of
// range counts as the nearest one.
func ThinkingTime(level int) time.Duration {
	return (time.Duration(levelOf(level).nodes) * usualNodeTime).Round(time.Millisecond)
}

// between returns a level part of the way to the next. What cannot be divided
// is taken from one or the other by the toss, from 0 to 1, of each move.
func between(number int, fraction, toss float64) level {
	low, high := levelOf(number), levelOf(min(number, MaxLevel)+1)
	if !(fraction > 0) {
		return low
	}
	fraction = min(fraction, 1)
	part := func(from, to int) int { return from + int(math.Round(fraction*float64(to-from))) }
	l := low
	if toss < fraction {
		l = high
	}
	l.nodes = int64(float64(low.nodes) * math.Pow(float64(high.nodes)/float64(low.nodes), fraction))
	l.trust, l.whim = part(low.trust, high.trust), part(low.whim, high.whim)
	l.lapses, l.bookPlies = part(low.lapses, high.lapses), part(low.bookPlies, high.bookPlies)
	return l
}

// level returns the way to play one move, for limits that have a Level, and
// whether that move is careless. The position and the seed decide.
func (l Limits) level(b *board.Board) (way level, careless bool) {
	random := rand.New(rand.NewPCG(l.Seed, ^b.Key()))
	way = between(l.Level, l.Fraction, random.Float64()).finishing(b)
	// Without the book, as in a game at odds, habit alone would always open alike.
	const openingPlies, openingWhim = 6, 150
	if b.Plies() < openingPlies {
		way.whim = max(way.whim, openingWhim)
	}
	return way, random.IntN(100) < way.lapses
}

const (
	finishingLead  = 700
	finishingClock = 8  // plies without a capture before a level starts to concentrate
	finishingSpan  = 16 // and plies more until it does so fully
	finishingDepth = 6  // the plies that it then looks further
	stalledClock   = 40 // plies without a capture before it drops its habits and takes the best network
)

// finishing has a level that is far ahead and getting nowhere concentrate, a
// little more with each move: shuffling about in a won game only wastes its
// opponent's time. It keeps its budget of nodes.
func (l level) finishing(b *board.Board) level {
	idle := min(b.Clock()-finishingClock, finishingSpan)
	if b.Majors(b.Turn().Opponent()) == 0 || b.HasRepeated() {
		idle = finishingSpan
	}
	if idle <= 0 || eval.Material(b) < finishingLead {
		return l
	}
	l.lapses -= l.lapses * idle / finishingSpan
	l.trust -= l.trust * idle / finishingSpan
	if l.candidates > 0 {
		l.candidates += board.MaxMoves * idle / finishingSpan
	}
	if l.depth > 0 {
		l.depth += finishingDepth * idle / finishingSpan
	}
	if b.Clock() >= stalledClock {
		return level{nodes: l.nodes, rises: true}
	}
	return l
}

func (l level) restrict(limits *alphabeta.Limits, seed uint64, careless bool) {
	limits.Depth = tighter(limits.Depth, l.depth)
	limits.Nodes = tighter(limits.Nodes, l.nodes)
	limits.Time = tighter(limits.Time, longestThought)
	limits.PlayToWin = limits.PlayToWin || l.rises
	if !l.rises {
		limits.Tuning = alphabeta.FrozenTuning
	}
	limits.Flaws = alphabeta.Flaws{Candidates: l.candidates, Trust: l.trust, Whim: l.whim, Seed: seed, Careless: careless}
}

func (l level) network() *nnue.Network {
	if l.rises {
		return nnue.Default()
	}
	return nnue.Frozen()
}
