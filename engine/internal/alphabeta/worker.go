package alphabeta

import (
	"cmp"
	"sync/atomic"
	"time"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/endgame"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/habit"
	"xiangqibot/engine/internal/nnue"
)

// lookBack is how many frames lie before the root's, for history to look at.
const lookBack = 4

// frame is a thread's state at one ply.
type frame struct {
	move             board.Move // being searched from here
	killer           board.Move
	excluded         board.Move // left out, to see whether it is the only good move
	sequel           *pieceTo   // merits of the moves that follow move
	static           int        // the corrected evaluation, or noScore in check
	cutoffs          int        // among the positions recently searched at this ply
	doubled          int        // double extensions on the path
	reduced          int        // plies by which the search of move is shortened
	improving, wasPV bool       // the node's, for the search that excludes a move
	drawish          bool       // the endgame tables expect a draw
	keys             partKeys
	volatility       nnue.Volatility // as of the last evaluation at this ply

	survey   board.Survey
	surveyed bool // since the last move: a key would not do, as two of a kind may have changed places

	// A search with an excluded move shares its parent's ply, but not its lists.
	pickers [2]picker
	tried   [2][32]board.Move

	pv    [MaxPly + 1]board.Move
	pvLen int
}

// worker is one thread of a search. It owns everything that it writes to but
// the table, and all of that is allocated before the search starts.
type worker struct {
	engine  *Engine
	table   *table
	limits  *Limits
	tuning  Tuning
	isMain  bool
	board   board.Board
	network *nnue.Evaluator

	nodes     int64
	nextPoll  int64
	published atomic.Int64 // nodes, for other threads to read
	stopped   bool

	roots       []rootMove
	lines       [board.MaxMoves]rootLine
	depth       int // of this iteration
	completed   int
	rootIsDrawn bool // by the endgame tables
	noNullTo    int  // no null move before this ply, while one is being verified

	frames   [128]frame
	glance   habit.Glance
	question nnue.Question
	hunches  [board.MaxMoves]int32
	history  history
	// continuation is history too, by an earlier move's piece and destination. sequels notes its changes.
	continuation [pieceToSlots]pieceTo
	sequels      journal[pieceTo]
	scores       scoreCache
}

func (w *worker) frame(ply int) *frame { return &w.frames[(ply+lookBack)&127] }

func (w *worker) prepare(b *board.Board) {
	w.tuning = *cmp.Or(w.limits.Tuning, DefaultTuning)
	w.board.CopyFrom(b)
	w.board.Reserve(MaxPly + 4) // grading a loop tries a few moves more
	w.nodes, w.nextPoll, w.stopped, w.completed, w.noNullTo = 0, 0, false, 0, 0
	w.published.Store(0)
	w.rootIsDrawn = w.limits.Tables.Probe(b).Verdict == endgame.Draw
	for ply := -lookBack; ply <= 1; ply++ {
		f := w.frame(ply)
		f.move, f.killer, f.sequel, f.static, f.cutoffs = board.NoMove, board.NoMove, &w.continuation[noSequel], noScore, 0
		if ago := -ply - 1; ago >= 0 && ago < b.Plies() {
			step := b.Ago(ago)
			f.move, f.sequel = step.Move, &w.continuation[pieceToIndex(step.Moved, step.Move.To())]
		}
	}
	keys := &w.frame(0).keys
	*keys, w.frame(0).surveyed = partKeys{}, false
	for sq, p := range b.Pieces() {
		if p != board.Empty {
			keys.toggle(p, board.Square(sq))
		}
	}
}

// noSequel indexes merits that no move writes to, for use after a pass.
const noSequel = 0

func (w *worker) make(m board.Move, ply int) {
	key := w.board.KeyAfter(m)
	prefetch(&w.table.bucket(key)[0], &w.scores[uint16(key)].mark)
	moved, captured := w.board.At(m.From()), w.board.At(m.To())
	f, keys := w.frame(ply), &w.frame(ply+1).keys
	f.move, f.sequel = m, &w.continuation[pieceToIndex(moved, m.To())]
	*keys, w.frame(ply+1).surveyed = f.keys, false
	keys.toggle(moved, m.From())
	keys.toggle(moved, m.To())
	if captured != board.Empty {
		keys.toggle(captured, m.To())
	}
	w.board.Make(m)
	if w.nodes++; w.nodes >= w.nextPoll {
		w.poll()
	}
}

func (w *worker) pass(ply int) {
	f := w.frame(ply)
	f.move, f.sequel = board.NoMove, &w.continuation[noSequel]
	w.frame(ply+1).keys, w.frame(ply+1).surveyed = f.keys, false
	w.board.Pass()
}

const pollInterval = 512

// poll looks at the limits. The first iteration always ends, so that there is
// a move worth playing.
func (w *worker) poll() {
	w.published.Store(w.nodes)
	w.nextPoll = w.nodes + pollInterval
	if w.isMain && w.completed == 0 {
		return
	}
	e, limits := w.engine, w.limits
	select {
	case <-e.cancelled:
		e.stop.Store(true)
	default:
	}
	if w.isMain && (limits.Nodes > 0 && e.nodes() >= limits.Nodes || limits.Time > 0 && time.Since(e.started) >= limits.Time) {
		e.stop.Store(true)
	}
	w.stopped = e.stop.Load()
}

// evaluate scores the position as it stands.
func (w *worker) evaluate(ply int) int {
	correction := w.correction(ply) // its reads miss the cache, and are best begun early
	score := eval.Temper(&w.board, w.consultNetwork(ply)) + correction
	if w.frame(ply).drawish {
		score /= 8
	}
	score += w.ambition() * (1 - 2*(ply&1))
	return min(max(score, -WinBound+1), WinBound-1)
}

// scoreCache holds the network's latest answers, each marked with 15 bits of its key.
type scoreCache [1 << 16]struct {
	mark       uint16
	score      int16
	volatility nnue.Volatility
}

func (w *worker) consultNetwork(ply int) int {
	key := w.board.Key()
	slot, mark := &w.scores[uint16(key)], uint16(key>>16)|1
	if slot.mark != mark {
		survey := w.survey(ply)
		slot.mark, slot.score = mark, int16(min(max(w.network.Evaluate(&w.board, survey), -WinBound), WinBound))
		slot.volatility = w.network.Network().Volatility(w.network.Facts(&w.board, survey), w.board.Turn())
	}
	w.frame(ply).volatility = slot.volatility
	return int(slot.score)
}

// survey returns what each side commands in the position at ply, which is on the board.
func (w *worker) survey(ply int) *board.Survey {
	f := &w.frames[(ply+lookBack)&127]
	if !f.surveyed {
		f.surveyed = true
		w.board.Survey(&f.survey)
	}
	return &f.survey
}

// extendPV makes the line at ply the move followed by the line after it.
func (w *worker) extendPV(m board.Move, ply int) {
	f, next := w.frame(ply), w.frame(ply+1)
	f.pv[0] = m
	f.pvLen = 1 + copy(f.pv[1:], next.pv[:next.pvLen])
}
