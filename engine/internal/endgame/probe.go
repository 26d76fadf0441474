package endgame

import "xiangqibot/engine/internal/board"

// A Verdict is what is known of a position, for the side to move.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota
	Win
	Loss
	// Draw means that neither side can force mate.
	Draw
	// LikelyDraw means that there is no mate while some of the attacker's guards
	// stand still, or that each side has too little to mate without a blunder.
	LikelyDraw
)

func (v Verdict) String() string {
	return [...]string{"unknown", "win", "loss", "draw", "likely draw"}[v]
}

// A Result is the answer to a probe.
type Result struct {
	Verdict Verdict
	// Plies is the length of a Win or Loss, to mate or stalemate, with no regard
	// to the move limit. With frozen guards a quicker mate may exist.
	Plies int
}

// MateIn returns how many moves the winner needs.
func (r Result) MateIn() int { return (r.Plies + 1) / 2 }

// InTime reports whether a Win or Loss is sure to come before the move limit.
// One that is not may still come, since each capture starts the count afresh.
func (r Result) InTime(b *board.Board) bool { return b.Clock()+r.Plies <= board.MoveLimit }

// soleAttacker returns the side that has all the attackers, if they are few enough for a table.
func soleAttacker(b *board.Board) (board.Side, bool) {
	red, black := b.Attackers(board.Red), b.Attackers(board.Black)
	if red == 0 {
		return board.Black, black >= 1 && black <= maxAttackers
	}
	return board.Red, black == 0 && red <= maxAttackers
}

// Probe looks a legal position up in the tables built so far. It takes no lock
// and allocates nothing. Nil Tables still know the dead draws.
func (t *Tables) Probe(b *board.Board) Result {
	if b.Attackers(board.Red)+b.Attackers(board.Black) > maxAttackers {
		return Result{}
	}
	result := Result{Verdict: byMaterial(b)}
	attacker, ok := soleAttacker(b)
	if !ok || t == nil || result.Verdict == Draw {
		return result
	}
	e := endingOf(b, attacker)
	for _, table := range *t.built.Load() {
		if found := table.probe(&e, b.Turn() == attacker); found.surerThan(result) {
			result = found
		}
	}
	return result
}

// surerThan orders the answers of tables that overlap. Always taking the
// shortest mate of any of them is what keeps the winner from going in circles.
func (r Result) surerThan(other Result) bool {
	switch {
	case r.decisive():
		return !other.decisive() || r.Plies < other.Plies
	case r.Verdict == LikelyDraw:
		return other.Verdict == Unknown
	}
	return r.Verdict == Draw
}

func (r Result) decisive() bool { return r.Verdict == Win || r.Verdict == Loss }

func (t *table) probe(e *ending, attackerToMove bool) Result {
	found, ok := t.find(e)
	if !ok {
		return Result{}
	}
	if attackerToMove {
		if d := t.attackerToMove(found); d != noWin {
			return Result{Win, 2*int(d-generalFalls) - 1}
		}
	} else if d := t.defenderToMove(found); d != noWin {
		return Result{Loss, 2 * int(d-generalFalls)}
	}
	if t.plan.frozen != 0 {
		return Result{Verdict: LikelyDraw}
	}
	return Result{Verdict: Draw}
}

// BestMove returns the move of the shortest mate in a Win, or of the longest
// defence in a Loss. Otherwise, or with no legal move, it returns board.NoMove.
// It tries moves on b and takes them back.
func (t *Tables) BestMove(b *board.Board) (board.Move, Result) {
	result := t.Probe(b)
	if !result.decisive() {
		return board.NoMove, result
	}
	var list board.MoveList
	b.LegalMoves(&list)
	best, bestMerit := board.NoMove, -1
	for _, m := range list.All() {
		b.Make(m)
		after := t.Probe(b)
		if after.decisive() && after.Plies == result.Plies-1 {
			if merit := merit(b, result.Verdict); merit > bestMerit {
				best, bestMerit = m, merit
			}
		}
		b.Unmake()
	}
	return best, result
}

// merit ranks the move just made among others as quick. The winner likes a
// capture, which restarts the move limit, and shuns a position seen before.
// The loser likes the opposite.
func merit(b *board.Board, verdict Verdict) int {
	merit := 1
	if b.Ago(0).Captured != board.Empty {
		merit = 2
	} else if b.Recurrence(0) != 0 {
		merit = 0
	}
	if verdict == Loss {
		return 2 - merit
	}
	return merit
}
