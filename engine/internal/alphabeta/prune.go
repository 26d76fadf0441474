package alphabeta

import "xiangqibot/engine/internal/board"

// pruneNode tries to settle a position, not in check, without searching its moves.
func (w *worker) pruneNode(n *node) (score int, pruned bool) {
	if n.isPV || decisive(n.beta) {
		return 0, false
	}
	t, static := &w.tuning, w.frame(n.ply).static
	estimate := n.estimate(static)
	if n.depth <= 8 && estimate-w.aheadMargin(n.ply, n.depth-one(n.improving)) >= n.beta {
		return (estimate + n.beta) / 2, true // so far ahead that no reply should matter
	}
	if n.depth <= 3 && estimate+w.behindMargin(n.ply, n.depth) < n.alpha {
		if score = w.horizon(n.alpha, n.beta, n.ply); score <= n.alpha {
			return score, true // so far behind that only a capture could help
		}
	}
	if n.depth >= 3 && estimate >= n.beta && static >= n.beta+t.NullMove-t.NullMovePerPly*n.depth {
		if score = w.tryNullMove(n, estimate); score >= n.beta {
			return score, true
		}
	}
	return w.tryStrongCaptures(n)
}

// tryNullMove lets the opponent move twice. A side without a chariot, horse or
// cannon may be in zugzwang, so it never passes; with one, a real search
// verifies the result.
func (w *worker) tryNullMove(n *node, estimate int) int {
	majors := w.board.Majors(w.board.Turn())
	if majors == 0 || n.ply < w.noNullTo || w.frame(n.ply-1).move == board.NoMove {
		return -infinity
	}
	depth := n.depth - 4 - n.depth/3 - min((estimate-n.beta)/w.tuning.NullMoveLead, 3)
	w.pass(n.ply)
	score := -w.search(-n.beta, -n.alpha, depth, n.ply+1, !n.expectCut)
	w.board.Unmake()
	if score < n.beta || w.stopped {
		return -infinity
	}
	if score >= WinBound {
		score = n.beta
	}
	if w.noNullTo > 0 || majors > 1 && n.depth < 14 {
		return score
	}
	depth = max(depth, 1)
	w.noNullTo = n.ply + 1 + 3*depth/4
	verified := w.search(n.alpha, n.beta, depth, n.ply, false)
	w.noNullTo = 0
	return min(score, verified)
}

// tryStrongCaptures is ProbCut: a capture that beats beta by a wide margin in
// a shallow search would almost surely beat it in a deep one.
func (w *worker) tryStrongCaptures(n *node) (score int, pruned bool) {
	target := n.beta + w.tuning.StrongCapture - w.tuning.StrongIfImproving*one(n.improving)
	if n.depth < 5 || decisive(target) || n.known.bound() != noBound && n.knownScore < target {
		return 0, false
	}
	b, f := &w.board, w.frame(n.ply)
	p := &f.pickers[0]
	p.start(board.NoMove, board.NoMove, true)
	for m := w.pick(p, n.ply); m != board.NoMove; m = w.pick(p, n.ply) {
		if !b.Legal(m) || !b.ExchangeWins(m, target-f.static) {
			continue
		}
		w.make(m, n.ply)
		if score = -w.quiesce(-target, 1-target, n.ply+1); score >= target {
			score = -w.search(-target, 1-target, n.depth-4, n.ply+1, !n.expectCut)
		}
		b.Unmake()
		if score >= target && !w.stopped {
			w.table.store(b.Key(), finding{m, rebase(score, n.ply), n.depth - 3, lowerBound, n.wasPV})
			return score, true
		}
	}
	return 0, false
}

// pruneMove reports whether a move is too late, too slow or too costly to
// search. It is asked only once some move has been found that does not lose.
func (w *worker) pruneMove(n *node, c *candidate, p *picker) bool {
	b, t, static := &w.board, &w.tuning, w.frame(n.ply).static
	depth := max(n.depth-1-w.baseReduction(n, c)/plyParts, 0)
	if !c.quiet && !c.checks && !n.inCheck && depth <= 5 && static+b.Worth(c.move.To())*5/4+t.futilityMargin(depth+1) <= n.alpha {
		return true
	}
	if !c.quiet || c.checks {
		return n.depth <= 8 && !w.exchangeWins(c.move, n.ply, -(t.CaptureLoss+t.CheckLoss*one(c.checks))*n.depth)
	}
	if c.number >= (5+n.depth*n.depth*t.LateMoves/64)>>one(!n.improving) {
		p.skipQuiets = true
	}
	if n.depth <= 5 && c.merit < -t.PoorMerit*n.depth {
		return true
	}
	if !n.inCheck && depth <= 7 && static+w.quietMargin(n.ply, depth) <= n.alpha {
		p.skipQuiets = p.skipQuiets || p.stage == quietStage // the checks came first
		return true
	}
	return !w.exchangeWins(c.move, n.ply, -t.QuietLoss*depth*depth-10)
}

// exchangeWins is the board's, but takes the survey's word, if there is one,
// that nothing could take back.
func (w *worker) exchangeWins(m board.Move, ply, threshold int) bool {
	b, f := &w.board, w.frame(ply)
	if f.surveyed && f.survey[b.Turn().Opponent()].All.And(board.Point(m.From()).Or(board.Point(m.To()))).Any() == 0 {
		return b.Worth(m.To()) >= threshold
	}
	return b.ExchangeWins(m, threshold)
}
