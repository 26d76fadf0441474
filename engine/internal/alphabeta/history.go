package alphabeta

import "xiangqibot/engine/internal/board"

// merit is a running measure, within ±maxMerit, of how well a move has done.
type merit int16

const maxMerit = 16384

// reward moves the merit less the nearer it is to its limit, so that old
// successes fade.
func (m *merit) reward(bonus int) { *m += merit(bonus - int(*m)*abs(bonus)/maxMerit) }

// pieceTo holds a merit for each piece and each point that it can reach.
// Leaving out the others lets the tables of them stay in the processor's cache.
type pieceTo [pieceToSlots]merit

const pieceToSlots = 1 + 2*(9+5+7+55+3*board.Squares)

func pieceToIndex(p board.Piece, to board.Square) int { return int(pieceToIndexes[p.Index()][to&127]) }

var pieceToIndexes = func() (table [16][128]uint16) {
	next := uint16(noSequel + 1)
	for side := range board.Side(2) {
		for kind := range board.Kind(board.Kinds) {
			for sq := range board.Square(board.Squares) {
				if p := board.NewPiece(side, kind); p.CanStand(sq) {
					table[p.Index()][sq] = next
					next++
				}
			}
		}
	}
	return table
}()

const correctionSlots = 1 << 13

// history is what a thread has learnt about moves and about its evaluation.
type history struct {
	quiet   [2][1 << 14]merit // by side, from and to
	capture [8]pieceTo        // by the kind taken

	// The corrections hold how far the search has differed from the evaluation
	// in positions that share a part with this one, for each side to move.
	armyCorrection   [2][correctionSlots][2]merit
	groundCorrection [correctionSlots][2]merit
	replyCorrection  pieceTo
}

func fromToIndex(m board.Move) int { return int(m>>1&0x3f80 | m&0x7f) }

func (w *worker) quietMerit(m board.Move) *merit {
	return &w.history.quiet[w.board.Turn()][fromToIndex(m)]
}

func (w *worker) captureMerit(m board.Move) *merit {
	return &w.history.capture[w.board.At(m.To()).Kind()][pieceToIndex(w.board.At(m.From()), m.To())]
}

// quietScore sums a quiet move's merits: alone, and after the last two moves.
func (w *worker) quietScore(m board.Move, ply int) int {
	i := pieceToIndex(w.board.At(m.From()), m.To())
	return int(*w.quietMerit(m)) + int(w.frame(ply - 1).sequel[i]) + int(w.frame(ply - 2).sequel[i])
}

// orderingMerits are the tables that order the quiet moves of one position.
type orderingMerits struct {
	quiet                 *[1 << 14]merit
	reply, followUp, plan *pieceTo
}

func (w *worker) orderingMerits(ply int) orderingMerits {
	return orderingMerits{&w.history.quiet[w.board.Turn()], w.frame(ply - 1).sequel, w.frame(ply - 2).sequel, w.frame(ply - 4).sequel}
}

func (o orderingMerits) of(moved board.Piece, m board.Move) int {
	at := pieceToIndex(moved, m.To())
	return 2*(int(o.quiet[fromToIndex(m)])+int(o.reply[at])+int(o.followUp[at])) + int(o.plan[at])
}

func (w *worker) rewardQuiet(m board.Move, ply, bonus int) {
	w.quietMerit(m).reward(bonus)
	w.rewardSequel(pieceToIndex(w.board.At(m.From()), m.To()), ply, bonus)
}

func (w *worker) rewardSequel(index, ply, bonus int) {
	for _, back := range [...]int{1, 2, 4} {
		if earlier := w.frame(ply - back); earlier.move != board.NoMove {
			earlier.sequel[index].reward(bonus)
			w.sequels.note(earlier.sequel)
		}
	}
}

func (w *worker) historyBonus(depth int) int {
	return min(w.tuning.BonusPerPly*depth-w.tuning.BonusOffset, w.tuning.MostBonus)
}

// learnCutoff rewards the move that refuted the position, at the expense of
// those tried before it.
func (w *worker) learnCutoff(best board.Move, tried []board.Move, ply, depth int) {
	bonus := w.historyBonus(depth)
	penalty := -bonus * 6 / 5
	bestIsQuiet := w.board.At(best.To()) == board.Empty
	if bestIsQuiet {
		w.frame(ply).killer = best
		w.rewardQuiet(best, ply, bonus)
	} else {
		w.captureMerit(best).reward(bonus)
	}
	for _, m := range tried {
		if w.board.At(m.To()) != board.Empty {
			w.captureMerit(m).reward(penalty)
		} else if bestIsQuiet {
			w.rewardQuiet(m, ply, penalty)
		}
	}
}

// learnFailLow rewards the opponent's quiet move that left no good reply.
func (w *worker) learnFailLow(ply, depth int) {
	if last := w.board.Ago(0); ply > 0 && last.Move != board.NoMove && last.Captured == board.Empty {
		w.rewardSequel(pieceToIndex(last.Moved, last.Move.To()), ply-1, w.historyBonus(depth)/2)
	}
}

// learnSwing credits the opponent's quiet move with what it did to the
// evaluation. That is a weak sign, but there is one at every node.
func (w *worker) learnSwing(swing int) {
	if last := w.board.Ago(0); last.Move != board.NoMove && last.Captured == board.Empty {
		w.history.quiet[w.board.Turn().Opponent()][fromToIndex(last.Move)].reward(min(max(500-10*swing, -1500), 1500))
	}
}

// partKeys hashes parts of a position: each side's army, and the ground that
// generals, guards and pawns make.
type partKeys struct {
	army   [2]uint16
	ground uint16
}

func (k *partKeys) toggle(p board.Piece, sq board.Square) {
	key := uint16(board.PieceKey(p, sq))
	k.army[p.Side()] ^= key
	if kind := p.Kind(); kind < board.Horse || kind == board.Pawn {
		k.ground ^= key
	}
}

func (w *worker) corrections(ply int) (red, black, ground, reply *merit) {
	h, keys, turn, last := &w.history, &w.frame(ply).keys, w.board.Turn(), w.board.Ago(0)
	return &h.armyCorrection[board.Red][keys.army[board.Red]%correctionSlots][turn],
		&h.armyCorrection[board.Black][keys.army[board.Black]%correctionSlots][turn],
		&h.groundCorrection[keys.ground%correctionSlots][turn],
		&h.replyCorrection[pieceToIndex(last.Moved, last.Move.To())]
}

func (w *worker) correction(ply int) int {
	red, black, ground, reply := w.corrections(ply)
	return (int(*red) + int(*black) + int(*ground) + int(*reply)) / w.tuning.Correction
}

func (w *worker) learnCorrection(ply, depth, miss int) {
	bonus := min(max(miss*depth*2, -maxMerit/4), maxMerit/4)
	red, black, ground, reply := w.corrections(ply)
	for _, c := range [...]*merit{red, black, ground, reply} {
		c.reward(bonus)
	}
}
