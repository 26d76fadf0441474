package endgame

import (
	"context"
	"math/bits"
	"slices"

	"xiangqibot/engine/internal/board"
)

// A solver fills a table by retrograde analysis. Each pass finds the positions
// where every move of the defender leads to a known win, and then marks as won,
// one move further off, those from which the attacker can reach them.
//
// Its sets have a bit for each formation of a row. A general's or guard's move
// changes the row and not the formation, so it is tried 64 positions at a time.
type solver struct {
	*table
	words int // in one row of a set

	won     []uint64 // attacker to move, and a win is known; for every row, stored or not
	settled []uint64 // defender to move, and known to be lost, or no position at all
	lost    []uint64 // defender to move, and found to be lost in this pass

	changed  []bool // by row: won has grown since the last pass
	lostRows []entry
	distance distance // of the wins being marked

	// The formations with an attacker on a square: of any kind, and of each kind.
	occupied [board.Squares + 1][]uint64
	standing [board.Kinds][board.Squares][]uint64
}

// solve builds the table of a plan. It fails only if ctx ends.
func solve(ctx context.Context, p plan) (*table, error) {
	s := newSolver(newTable(p))
	if err := s.markChecksAndImpossibles(ctx); err != nil {
		return nil, err
	}
	for s.distance < farthest {
		s.findLosses()
		if len(s.lostRows) == 0 {
			break
		}
		s.distance++
		for _, row := range s.lostRows {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.retractGuardMoves(row)
			s.retractAttackerMoves(row)
		}
	}
	return s.table, nil
}

func newSolver(t *table) *solver {
	s := &solver{table: t, words: (len(t.formations.places) + 63) / 64, distance: generalFalls}
	rows, storedRows := t.row(len(t.defence.layouts), 0), t.row(t.stored, 0)
	s.won, s.changed = make([]uint64, rows*s.words), make([]bool, rows)
	s.settled, s.lost = make([]uint64, storedRows*s.words), make([]uint64, storedRows*s.words)
	for sq := range s.occupied {
		s.occupied[sq] = make([]uint64, s.words)
	}
	for kind := board.Horse; kind <= board.Pawn; kind++ {
		for sq := range s.standing[kind] {
			s.standing[kind][sq] = make([]uint64, s.words)
		}
	}
	for number, places := range t.formations.places {
		for i, kind := range t.formations.all() {
			if sq := places[i]; sq != nowhere {
				setBit(s.occupied[sq], number)
				setBit(s.standing[kind][sq], number)
			}
		}
	}
	return s
}

func setBit(set []uint64, i int)      { set[i>>6] |= 1 << (i & 63) }
func hasBit(set []uint64, i int) bool { return set[i>>6]>>(i&63)&1 != 0 }

// rowOf returns the part of a set that belongs to two layouts.
func (s *solver) rowOf(set []uint64, defence, home int) []uint64 {
	return set[s.row(defence, home)*s.words:][:s.words]
}

// findLosses fills lost and lostRows.
func (s *solver) findLosses() {
	s.lostRows = s.lostRows[:0]
	for defence := range s.stored {
		moves := s.defence.layouts[defence].moves
		for home := range s.home.layouts {
			worthALook := s.distance == generalFalls || slices.ContainsFunc(moves, func(m campMove) bool {
				return s.changed[s.row(int(m.next), home)]
			})
			if worthALook && s.findLossesInRow(defence, home) {
				s.lostRows = append(s.lostRows, entry{defence: defence, home: home})
			}
		}
	}
	clear(s.changed)
}

func (s *solver) findLossesInRow(defence, home int) bool {
	lost, settled := s.rowOf(s.lost, defence, home), s.rowOf(s.settled, defence, home)
	for w := range lost {
		lost[w] = ^settled[w]
	}
	for _, m := range s.defence.layouts[defence].moves {
		won, blocked := s.rowOf(s.won, int(m.next), home)[:len(lost)], s.occupied[m.eye][:len(lost)]
		var left uint64
		for w := range lost {
			lost[w] &= won[w] | blocked[w]
			left |= lost[w]
		}
		if left == 0 {
			return false
		}
	}
	for w := range lost {
		settled[w] |= lost[w]
	}
	return true
}

// markWin records a new win, with its mirror image and the entries that repeat it.
func (s *solver) markWin(e entry) {
	s.markWithMirror(e)
	places := s.formations.places[e.formation]
	for i := range s.formations.size {
		if places[i] != nowhere {
			continue
		}
		for sq := range s.defence.layouts[e.defence].pieces(board.Black) {
			places[i] = sq
			s.markWithMirror(entry{e.defence, e.home, int(s.formations.numbers[places.code()])})
		}
		places[i] = nowhere
	}
}

func (s *solver) markWithMirror(e entry) {
	s.mark(e)
	if s.stored < len(s.defence.layouts) {
		s.mark(s.mirrored(e))
	}
}

func (s *solver) mark(e entry) {
	row := s.row(e.defence, e.home)
	setBit(s.won[row*s.words:], e.formation)
	s.changed[row] = true
	if e.defence < s.stored {
		s.distances[row*len(s.formations.places)+e.formation] = s.distance
	}
}

// retractGuardMoves marks the wins that reach a row's new losses by a move of
// the attacker's own general or guards.
func (s *solver) retractGuardMoves(row entry) {
	lost := s.rowOf(s.lost, row.defence, row.home)
	for _, m := range s.home.layouts[row.home].moves {
		won, inTheWay, blocked := s.rowOf(s.won, row.defence, int(m.next)), s.occupied[m.lands], s.occupied[m.eye]
		for w, word := range lost {
			for word &^= won[w] | inTheWay[w] | blocked[w]; word != 0; word &= word - 1 {
				s.markWin(entry{row.defence, int(m.next), w<<6 + bits.TrailingZeros64(word)})
			}
		}
	}
}

// retractAttackerMoves marks the wins that reach a row's new losses by a move
// or a capture with an attacker.
func (s *solver) retractAttackerMoves(row entry) {
	defence := &s.defence.layouts[row.defence]
	scenery := defence.held.with(s.home.layouts[row.home].held)
	for w, word := range s.rowOf(s.lost, row.defence, row.home) {
		for ; word != 0; word &= word - 1 {
			places := s.formations.places[w<<6+bits.TrailingZeros64(word)]
			taken := scenery
			for _, sq := range places[:s.formations.size] {
				taken.add(sq)
			}
			for i, to := range places[:s.formations.size] {
				if to == nowhere {
					continue
				}
				r := retraction{row, s.formations.kinds[i], to, places.code() - int(to)*strides[i], strides[i]}
				s.retract(&r, &taken, false)
				if victim := postAt[to]; victim != 0 && to.Half() == board.Black {
					if r.row.defence = s.defence.number(defence.layout | victim); r.row.defence != absent {
						s.retract(&r, &taken, true)
					}
				}
			}
		}
	}
}

// A retraction takes back the move of one attacker, to each square it could have come from.
type retraction struct {
	row          entry // before the move
	kind         board.Kind
	to           square
	code, stride int // with the attacker on from, the formation's code is code + from*stride
}

func (s *solver) retract(r *retraction, taken *points, capture bool) {
	won := s.rowOf(s.won, r.row.defence, r.row.home)
	numbers, stride := s.formations.numbers[r.code:], r.stride
	if r.kind == board.Horse || r.kind == board.Pawn {
		for _, o := range origins[r.kind][r.to] {
			if before := int(numbers[int(o.from)*stride]); !hasBit(won, before) && !taken.has(o.from) && !taken.has(o.leg) {
				s.markWin(entry{r.row.defence, r.row.home, before})
			}
		}
		return
	}
	for _, ray := range &rays[r.to] {
		if capture && r.kind == board.Cannon {
			screen := slices.IndexFunc(ray, taken.has)
			if screen < 0 {
				continue
			}
			ray = ray[screen+1:]
		}
		for _, from := range ray {
			if taken.has(from) {
				break
			}
			if before := int(numbers[int(from)*stride]); !hasBit(won, before) {
				s.markWin(entry{r.row.defence, r.row.home, before})
			}
		}
	}
}
