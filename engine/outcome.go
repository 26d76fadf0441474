package engine

import "xiangqibot/engine/internal/board"

// Verdict is what the rules say of a game's last position.
type Verdict string

// The verdicts.
const (
	Ongoing        Verdict = "ongoing"
	Checkmate      Verdict = "checkmate"
	Stalemate      Verdict = "stalemate"       // a loss, not a draw
	PerpetualCheck Verdict = "perpetual-check" // a loss for the side that checks
	PerpetualChase Verdict = "perpetual-chase" // a loss for the side that chases
	Repetition     Verdict = "repetition"      // a draw: neither side is the more at fault
	MoveLimit      Verdict = "move-limit"      // a draw: 120 counted plies without a capture
	NoAttackers    Verdict = "no-attackers"    // a draw: no piece can cross the river
)

// Outcome is a verdict and whom it goes against.
type Outcome struct {
	Verdict  Verdict
	Decisive bool // one side has lost; false for a draw and for Ongoing
	Loser    Side // only when Decisive
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Verdict != Ongoing && o.Verdict != "" }

// Outcome rules on the last position alone: a game that has gone on past a
// third repetition or the move limit may be Ongoing again.
func (g *Game) Outcome() Outcome {
	b := g.scratchBoard()
	if !b.HasLegalMove() {
		if b.InCheck() {
			return Outcome{Checkmate, true, g.now.turn}
		}
		return Outcome{Stalemate, true, g.now.turn}
	}
	if b.Attackers(board.Red)+b.Attackers(board.Black) == 0 {
		return Outcome{Verdict: NoAttackers}
	}
	if _, twoLoops := loops(b); twoLoops != 0 {
		return judge(b, twoLoops)
	}
	if b.Clock() >= board.MoveLimit {
		return Outcome{Verdict: MoveLimit}
	}
	return Outcome{Verdict: Ongoing}
}

// RepetitionWarning returns, when the last position stands for the second
// time, the outcome of going round the same loop again. Otherwise its verdict
// is Ongoing.
func (g *Game) RepetitionWarning() Outcome {
	if oneLoop, twoLoops := loops(&g.board); oneLoop != 0 && twoLoops == 0 {
		return judge(g.scratchBoard(), oneLoop)
	}
	return Outcome{Verdict: Ongoing}
}

// scratchBoard copies the board, because judging tries moves on it and
// readers of a Game may be concurrent.
func (g *Game) scratchBoard() *board.Board {
	b := new(board.Board)
	b.CopyFrom(&g.board)
	return b
}

// loops returns how many plies ago the position last stood, and the time
// before that; 0 where it did not.
func loops(b *board.Board) (one, two int) {
	if one = b.Recurrence(0); one != 0 {
		two = b.Recurrence(one)
	}
	return one, two
}

func judge(b *board.Board, plies int) Outcome {
	switch offence, loser := b.JudgeLoop(plies); offence {
	case board.NoOffence:
		return Outcome{Verdict: Repetition}
	case board.Checking:
		return Outcome{PerpetualCheck, true, Side(loser)}
	default:
		return Outcome{PerpetualChase, true, Side(loser)}
	}
}
