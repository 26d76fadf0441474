package search

import (
	"time"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/eval"
)

// The weakest and the strongest level.
const (
	MinLevel = 1
	MaxLevel = 10
)

// level is a way to play. Its budget is in nodes, so that a slow machine plays
// the same moves as a fast one until it meets longestThought.
type level struct {
	depth     int
	nodes     int64
	noise     int // see alphabeta.Flaws
	oversight int
	bookPlies int
}

var levels = [MaxLevel + 1]level{
	1:  {depth: 1, nodes: 2_000, noise: 400, oversight: 65, bookPlies: 2},
	2:  {depth: 1, nodes: 2_000, noise: 320, oversight: 22, bookPlies: 4},
	3:  {depth: 2, nodes: 2_000, noise: 250, oversight: 9, bookPlies: 6},
	4:  {depth: 3, nodes: 2_000, noise: 160, oversight: 1, bookPlies: 8},
	5:  {depth: 5, nodes: 2_000, noise: 115, bookPlies: 10},
	6:  {nodes: 3_000, noise: 75, bookPlies: 12},
	7:  {nodes: 8_500, noise: 50, bookPlies: 16},
	8:  {nodes: 34_000, noise: 27, bookPlies: 20},
	9:  {nodes: 280_000, noise: 10, bookPlies: 30},
	10: {nodes: 6_500_000, bookPlies: 30},
}

const (
	longestThought = 6 * time.Second
	usualNodeTime  = 770 * time.Nanosecond
)

func levelOf(number int) level { return levels[min(max(number, MinLevel), MaxLevel)] }

// ThinkingTime returns about how long a level takes over a move. A level out of
// range counts as the nearest one.
func ThinkingTime(level int) time.Duration {
	return (time.Duration(levelOf(level).nodes) * usualNodeTime).Round(time.Millisecond)
}

// A level that is far ahead and getting nowhere looks for the finish with at
// least this budget: shuffling about in a won game only wastes its opponent's time.
const (
	finishingLead  = 700
	finishingClock = 12
	finishingNodes = 20_000
)

func (l level) restrict(limits *alphabeta.Limits, b *board.Board, seed uint64) {
	idle := b.Clock() >= finishingClock || b.Majors(b.Turn().Opponent()) == 0
	if idle && eval.Evaluate(b) >= finishingLead {
		l = level{nodes: max(l.nodes, finishingNodes), noise: l.noise / 8}
	}
	limits.Depth = tighter(limits.Depth, l.depth)
	limits.Nodes = tighter(limits.Nodes, l.nodes)
	limits.Time = tighter(limits.Time, longestThought)
	limits.Flaws = alphabeta.Flaws{Seed: seed, Noise: l.noise, Oversight: l.oversight}
}
