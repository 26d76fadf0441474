package alphabeta

import (
	"slices"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/endgame"
)

// verdict scores a position below the root that the rules or the endgame
// tables decide, other than by leaving no legal move.
func (w *worker) verdict(ply int) (score int, over bool) {
	b := &w.board
	attackers := b.Attackers(board.Red) + b.Attackers(board.Black)
	if loop := w.loop(ply); loop > 0 {
		return w.scoreLoop(loop, ply), true
	}
	if attackers == 0 || b.Clock() >= board.MoveLimit {
		return one(!b.HasLegalMove()) * (ply - Mate), true
	}
	w.frame(ply).drawish = false
	if attackers > mostTableAttackers {
		return 0, false
	}
	return w.consultTables(ply)
}

const mostTableAttackers = 3

// consultTables searches on through a draw when the root is one too, or every
// move would score the same and pieces be given away.
func (w *worker) consultTables(ply int) (score int, over bool) {
	switch known := w.limits.Tables.Probe(&w.board); {
	case known.Verdict == endgame.Win || known.Verdict == endgame.Loss:
		return TableScore(known, &w.board, ply), true
	case known.Verdict == endgame.Draw && !w.rootIsDrawn:
		return 0, true
	default:
		w.frame(ply).drawish = known.Verdict != endgame.Unknown
		return 0, false
	}
}

// TableScore scores a table's win or loss found that many plies from the root.
func TableScore(known endgame.Result, b *board.Board, ply int) int {
	score := Mate - ply - known.Plies
	if !known.InTime(b) {
		score = lateWin - known.Plies
	}
	if known.Verdict == endgame.Loss {
		return -score
	}
	return score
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

// forfeits reports whether a root move loses by the repetition rules, at once
// or by a reply that brings the third occurrence.
func (w *worker) forfeits(m board.Move) bool {
	b := &w.board
	b.Make(m)
	defer b.Unmake()
	if loop := w.loop(0); loop > 0 {
		return w.scoreLoop(loop, 0) > 0
	}
	var replies board.MoveList
	b.LegalMoves(&replies)
	return slices.ContainsFunc(replies.All(), func(reply board.Move) bool {
		b.Make(reply)
		defer b.Unmake()
		loop := w.loop(0)
		return loop > 0 && w.scoreLoop(loop, 0) < 0
	})
}
