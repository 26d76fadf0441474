package alphabeta

import (
	"math"

	"xiangqibot/engine/internal/board"
)

// node is what the steps of searching one position share.
type node struct {
	alpha, beta int
	depth, ply  int
	isPV        bool // the window is open
	wasPV       bool // it is, or was when the position was searched before
	expectCut   bool
	inCheck     bool
	improving   bool // the evaluation is better than two plies ago

	known      entry // from the table
	knownScore int
	hashMove   board.Move
}

// search is a fail-soft principal variation search of a position below the root.
func (w *worker) search(alpha, beta, depth, ply int, expectCut bool) int {
	if depth <= 0 {
		return w.horizon(alpha, beta, ply)
	}
	f := w.frame(ply)
	f.pvLen = 0
	if score, over := w.verdict(ply); over {
		return score
	}
	if ply >= MaxPly {
		return w.evaluate(ply)
	}
	n := node{
		alpha: max(alpha, ply-Mate), beta: min(beta, Mate-ply-1), depth: min(depth, MaxDepth), ply: ply,
		isPV: beta-alpha > 1, expectCut: expectCut, inCheck: w.board.InCheck(),
	}
	if n.alpha >= n.beta {
		return n.alpha // a shorter mate is known already
	}
	if f.excluded != board.NoMove {
		n.improving, n.wasPV = f.improving, f.wasPV
		return w.searchMoves(&n)
	}
	static := w.standing(&n)
	w.recall(&n)
	if n.known.depth() >= n.depth+one(n.knownScore >= n.beta && !expectCut) && w.settled(&n) {
		if n.knownScore >= n.beta && n.hashMove != board.NoMove && w.board.At(n.hashMove.To()) == board.Empty {
			w.rewardQuiet(n.hashMove, ply, w.historyBonus(n.depth)/2)
		}
		return n.knownScore
	}
	w.frame(ply+1).killer, w.frame(ply+2).cutoffs = board.NoMove, 0
	f.static, f.doubled = static, w.frame(ply-1).doubled
	if !n.inCheck {
		earlier := w.frame(ply - 2).static
		n.improving = f.static > earlier
		if before := w.frame(ply - 1); before.static != noScore {
			swing := f.static + before.static // in the mover's favour
			w.learnSwing(swing)
			n.depth += one(before.reduced >= 3 && swing < 0) - one(before.reduced >= 2 && n.depth >= 2 && swing > w.tuning.Swing)
		}
		if score, pruned := w.pruneNode(&n); pruned {
			return score
		}
		n.improving = n.improving || f.static >= n.beta+w.tuning.Improving
	}
	if n.hashMove == board.NoMove && n.depth >= 4 {
		n.depth-- // with nothing to try first, a full search costs too much
	}
	return w.searchMoves(&n)
}

// standing is the evaluation, or noScore in check. Ask for it before recall:
// the table's entry is on its way from memory meanwhile.
func (w *worker) standing(n *node) int {
	if n.inCheck {
		return noScore
	}
	return w.evaluate(n.ply)
}

// recall fills in what the table knows of the position.
func (w *worker) recall(n *node) {
	n.known = w.table.probe(w.board.Key())
	n.knownScore = rebase(n.known.score(), -n.ply)
	n.wasPV = n.isPV || n.known.onPV()
	if m := n.known.move(); m != board.NoMove && w.board.Plausible(m) {
		n.hashMove = m
	}
}

// settled reports whether the table's score decides a null window. Near the
// move limit it does not: the table knows nothing of the count.
func (w *worker) settled(n *node) bool {
	return !n.isPV && n.known.proves(n.knownScore, n.beta) && w.board.Clock() < board.MoveLimit-10
}

// estimate is the evaluation, bettered by the table's score where that can be.
func (n *node) estimate(static int) int {
	if !decisive(n.knownScore) && n.known.proves(n.knownScore, static) {
		return n.knownScore
	}
	return static
}

func (w *worker) searchMoves(n *node) int {
	b, f := &w.board, w.frame(n.ply)
	excluded := f.excluded
	p, tried := &f.pickers[one(excluded != board.NoMove)], f.tried[one(excluded != board.NoMove)][:0]
	p.start(n.hashMove, f.killer, false)
	p.guided = n.depth >= 2
	best, bestMove, count := -infinity, board.NoMove, 0
	if hope := f.static + w.quietMargin(n.ply, n.depth-1); !n.isPV && !n.inCheck && hope <= n.alpha && !decisive(n.alpha) {
		best, p.checksOnly = hope, true
	}
	for m := w.pick(p, n.ply); m != board.NoMove; m = w.pick(p, n.ply) {
		if m == excluded || !b.Legal(m) {
			continue
		}
		count++
		c := candidate{move: m, number: count, quiet: b.At(m.To()) == board.Empty, checks: b.GivesCheck(m)}
		if c.quiet {
			c.merit = w.quietScore(m, n.ply) + w.policyMerit(p)
		} else {
			c.merit = int(*w.captureMerit(m))
		}
		if w.overlooks(m) {
			best = max(best, f.static)
			continue
		}
		if best > -WinBound && w.pruneMove(n, &c, p) {
			continue
		}
		if score, cut := w.extend(n, &c); cut {
			return score
		}
		score := w.searchMove(n, &c)
		if w.stopped {
			return 0
		}
		if best = max(best, score); score > n.alpha {
			if bestMove = m; n.isPV {
				w.extendPV(m, n.ply)
			}
			if score >= n.beta {
				f.cutoffs++
				w.learnCutoff(m, tried, n.ply, n.depth)
				break
			}
			n.alpha = score
		} else if len(tried) < cap(tried) {
			tried = append(tried, m)
		}
	}
	if best >= n.beta && !decisive(best) && !decisive(n.beta) {
		best = (best*n.depth + n.beta) / (n.depth + 1) // a shallow search overstates its lead
	}
	switch {
	case count == 0 && excluded != board.NoMove:
		return n.alpha
	case count == 0 && !p.checksOnly:
		return n.ply - Mate // in check or not, having no move loses
	case excluded == board.NoMove:
		w.conclude(n, best, bestMove)
	}
	return best
}

// conclude records the outcome of a full search of the position.
func (w *worker) conclude(n *node, score int, best board.Move) {
	kind := exact
	if score >= n.beta {
		kind = lowerBound
	} else if best == board.NoMove {
		kind = upperBound
		w.learnFailLow(n.ply, n.depth)
	}
	w.table.store(w.board.Key(), finding{best, rebase(score, n.ply), n.depth, kind, n.wasPV})
	static := w.frame(n.ply).static
	if n.inCheck || decisive(score) || best != board.NoMove && w.board.At(best.To()) != board.Empty {
		return
	}
	if score > static && kind != upperBound || score < static && kind != lowerBound {
		w.learnCorrection(n.ply, n.depth, score-static)
	}
}

// candidate is a legal move about to be searched.
type candidate struct {
	move          board.Move
	number        int // from 1, in the order tried
	quiet, checks bool
	merit         int
	extension     int
}

// searchMove gives the first move the full window and depth. Each later one
// must first show, in a null window and at less depth, that it may be better.
func (w *worker) searchMove(n *node, c *candidate) (score int) {
	depth, next := n.depth-1+c.extension, n.ply+1
	reduced := depth
	if n.depth >= 2 && c.number > 1+one(n.ply == 0) {
		reduced = min(max(depth-w.reduction(n, c), 1), depth)
	}
	w.make(c.move, n.ply)
	if c.number > 1 || !n.isPV {
		f := w.frame(n.ply)
		f.reduced = depth - reduced
		score = -w.search(-n.alpha-1, -n.alpha, reduced, next, reduced < depth || !n.expectCut)
		if f.reduced = 0; score > n.alpha && reduced < depth {
			if depth += one(score > n.alpha+w.tuning.Deeper+2*depth) - one(score < n.alpha+8 && n.ply > 0); depth > reduced {
				score = -w.search(-n.alpha-1, -n.alpha, depth, next, !n.expectCut)
			}
			if c.quiet && score > n.alpha {
				w.rewardSequel(pieceToIndex(w.board.At(c.move.To()), c.move.To()), n.ply, w.historyBonus(n.depth)/2)
			}
		}
	}
	if n.isPV && (c.number == 1 || score > n.alpha) {
		score = -w.search(-n.beta, -n.alpha, depth, next, false)
	}
	w.board.Unmake()
	return score
}

// plyParts is the number of parts of a ply in which reductions are reckoned.
const plyParts = 1024

// lateness holds the product of the logarithms of a depth and a move's number, in plyParts.
var lateness = func() (table [64][64]int16) {
	for depth := 1; depth < len(table); depth++ {
		for number := 1; number < len(table[depth]); number++ {
			table[depth][number] = int16(plyParts * math.Log(float64(depth)) * math.Log(float64(number)))
		}
	}
	return table
}()

func (w *worker) baseReduction(n *node, c *candidate) int {
	t, late := &w.tuning, int(lateness[min(n.depth, 63)][min(c.number, 63)])
	return t.Reduction + late*t.ReductionGrowth/plyParts - c.merit*t.MeritReduction/1000
}

// reduction returns by how many plies a late move's search is shortened.
func (w *worker) reduction(n *node, c *candidate) int {
	t, r := &w.tuning, w.baseReduction(n, c)
	r += t.IfCut*one(n.expectCut) + t.IfWorsening*one(!n.improving) + t.IfCutoffs*one(w.frame(n.ply+1).cutoffs > 3)
	r -= t.UnlessPV*one(n.wasPV) + t.UnlessCheck*one(c.checks) + t.UnlessInCheck*one(n.inCheck) + t.UnlessCapture*one(!c.quiet)
	if !n.inCheck {
		r += w.sharpReduction(n.ply)
	}
	if c.quiet && n.hashMove != board.NoMove && w.board.At(n.hashMove.To()) != board.Empty {
		r += t.IfHashCapture
	}
	return r / plyParts
}

// extend decides how much deeper a move is searched. The hash move is singular,
// and extended, if no other comes near its score at half the depth; if others
// beat beta too, the position is cut at once.
func (w *worker) extend(n *node, c *candidate) (score int, cut bool) {
	if n.ply >= 2*w.depth {
		return 0, false
	}
	if c.move != n.hashMove || n.depth < 6 || n.known.depth() < n.depth-3 || n.known.bound()&lowerBound == 0 || decisive(n.knownScore) {
		c.extension = one(c.checks && c.number == 1 && (n.isPV || n.depth < 6) && w.board.ExchangeWins(c.move, 0))
		return 0, false
	}
	f, target := w.frame(n.ply), n.knownScore-w.tuning.Singular*n.depth/30
	f.excluded, f.improving, f.wasPV = c.move, n.improving, n.wasPV
	score = w.search(target-1, target, (n.depth-1)/2, n.ply, n.expectCut)
	f.excluded = board.NoMove
	switch {
	case score < target-w.tuning.DoublySingular && !n.isPV && f.doubled < 6:
		c.extension = 2
		f.doubled++
	case score < target:
		c.extension = 1
	case score >= n.beta && !decisive(score):
		return score, true
	case n.knownScore >= n.beta || n.expectCut:
		c.extension = -2
	}
	return 0, false
}
