package alphabeta

import "xiangqibot/engine/internal/board"

// verdict scores a position below the root that the rules end, other than by
// leaving no legal move.
func (w *worker) verdict(ply int) (score int, over bool) {
	b := &w.board
	if b.Ago(0).Captured != board.Empty {
		if b.Attackers(board.Red)+b.Attackers(board.Black) > 0 {
			return 0, false
		}
	} else if loop := w.loop(ply); loop > 0 {
		return w.scoreLoop(loop, ply), true
	} else if b.Clock() < board.MoveLimit {
		return 0, false
	}
	if !b.HasLegalMove() {
		return ply - Mate, true
	}
	return 0, true
}

// loop returns the length of the repetition to be judged, or 0. A loop wholly
// below the root is judged the first time round, since whoever could do better
// than repeat it will do so at once. One that reaches into the game's own
// moves needs its third occurrence, as in the rules.
func (w *worker) loop(ply int) int {
	second := w.board.Recurrence(0)
	if second == 0 {
		return 0
	}
	if first := w.board.Recurrence(second); first > 0 || second >= ply {
		return first
	}
	return second
}

func (w *worker) scoreLoop(plies, ply int) int {
	switch offence, loser := w.board.JudgeLoop(plies); {
	case offence == board.NoOffence:
		return 0
	case loser == w.board.Turn():
		return ply - forfeit
	}
	return forfeit - ply
}
