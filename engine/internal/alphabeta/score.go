package alphabeta

// MaxPly bounds how far below the root the search goes.
const MaxPly = 120

// MaxDepth is the deepest iteration.
const MaxDepth = 100

// Scores are for the side to move. From the top they run: mates (stalemate
// included), wins by the opponent's perpetual check or chase, evaluations.
// A win n plies from the root scores n less than its constant.
const (
	infinity = 32000
	// Mate is the score of having mated.
	Mate = 31000
	// MateBound lies below every mate's score, an endgame table's included.
	MateBound = Mate - 1000
	forfeit   = 25000
	// WinBound lies above every evaluation and below every proven win.
	WinBound = forfeit - 1000
	// lateWin is a table's mate that the move limit may forestall.
	lateWin = 8000
	noScore = -infinity - 1
)

func abs(x int) int { return max(x, -x) }

func decisive(score int) bool { return abs(score) >= WinBound }

// byForfeit reports whether a score comes from the repetition rules. It then
// belongs to the path that led to the position, not to the position.
func byForfeit(score int) bool { return decisive(score) && abs(score) < MateBound }

// rebase moves a mate's distance that many plies nearer.
func rebase(score, plies int) int {
	switch {
	case score >= MateBound:
		return score + plies
	case score <= -MateBound:
		return score - plies
	}
	return score
}

// one is 1 if the condition holds, else 0.
func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
