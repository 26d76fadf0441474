package search

import (
	"math"
	"time"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/alphabeta"
)

// Limits says when a search ends and how it plays. It ends at the first limit
// it meets; with none, it goes on until its context ends. Zero is no limit,
// and a limit below zero, such as the time to a deadline that has passed, is
// already spent. The first iteration always ends, so there is always a move.
type Limits struct {
	// Level plays as that level, from MinLevel to MaxLevel, which brings its
	// own limits. 0 is full strength.
	Level int
	// Fraction, from 0 to 1, plays that part of the way from Level to the next:
	// Level 3 and Fraction 0.4 make level 3.4.
	Fraction float64

	Depth int   // in plies
	Nodes int64 // positions to look at, give or take a few hundred a thread
	Time  time.Duration
	// Clock lets the search choose its own time.
	Clock Clock

	// Lines is how many best moves to find; one by default.
	Lines int
	// Moves, if any, are the only ones to choose from. Illegal ones are ignored.
	Moves []engine.Move
	// Seed decides the book's choices and a level's errors. Give each game
	// its own, and keep it for the whole game.
	Seed uint64
	// Book plays from the opening book while there is a move in it, unless
	// Moves or several Lines are asked for. Lower levels leave it sooner.
	Book bool
	// PlayToWin plays on where a draw would be about as good, and keeps pieces
	// on the board. Leave it off for analysis. Levels 8 and above always do so.
	PlayToWin bool
	// NoWait searches at once when the position's endgame table is not built
	// yet. Otherwise a timed search gives up to half its time to the wait.
	NoWait bool
	// Repeatable searches on one thread, with no memory of other searches and no
	// endgame tables. With no limit of time, it then always gives the same result.
	Repeatable bool

	// Progress, if set, is called after each iteration, on Search's goroutine.
	Progress func(Result)
}

// Clock is the mover's time in a timed game.
type Clock struct {
	Remaining, Increment time.Duration
	// MovesToGo is the number of moves until more time is added, 0 for never.
	MovesToGo int
}

// lag is kept in hand for the answer to reach whoever keeps the clock.
const lag = 20 * time.Millisecond

// allot returns the time for an ordinary move, and the most for a hard one.
func (c Clock) allot() (usual, most time.Duration) {
	moves := 30
	if c.MovesToGo > 0 {
		moves = min(c.MovesToGo, moves)
	}
	available := max(c.Remaining-lag, c.Remaining/4)
	usual = available/time.Duration(moves) + max(c.Increment, 0)*3/4
	most = max(min(4*usual, available*4/5), time.Millisecond)
	return min(usual*2/3, most), most
}

func (l Limits) internal() alphabeta.Limits {
	inner := alphabeta.Limits{
		Depth: leastIfSpent(l.Depth), Nodes: leastIfSpent(l.Nodes), Time: leastIfSpent(l.Time),
		Lines: l.Lines, Moves: pack(l.Moves), PlayToWin: l.PlayToWin,
	}
	if l.Clock.Remaining = leastIfSpent(l.Clock.Remaining); l.Clock.Remaining > 0 {
		usual, most := l.Clock.allot()
		inner.UsualTime, inner.Time = usual, tighter(inner.Time, most)
	}
	if l.Progress != nil {
		inner.Progress = func(r alphabeta.Result) { l.Progress(publish(r)) }
	}
	return inner
}

// timeToNodes replaces the limits of time with the nodes that they allow at a rate.
func timeToNodes(limits *alphabeta.Limits, nodesPerSecond int64) {
	nodes := func(d time.Duration) int64 { return int64(min(math.Ceil(d.Seconds()*float64(nodesPerSecond)), 1<<62)) }
	limits.Nodes, limits.UsualNodes = tighter(limits.Nodes, nodes(limits.Time)), nodes(limits.UsualTime)
	limits.Time, limits.UsualTime = 0, 0
}

// leastIfSpent keeps a limit below zero from passing for none.
func leastIfSpent[T ~int | ~int64](limit T) T {
	if limit < 0 {
		return 1
	}
	return limit
}

// tighter returns the lower of two limits, where 0 is none.
func tighter[T ~int | ~int64](a, b T) T {
	if a <= 0 || b > 0 && b < a {
		return b
	}
	return a
}
