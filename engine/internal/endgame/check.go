package endgame

import (
	"context"
	"math/bits"
	"slices"

	"xiangqibot/engine/internal/board"
)

// markChecksAndImpossibles gives the solver its start: the positions where the
// defending general can be taken, and those that the defender never has to move in.
func (s *solver) markChecksAndImpossibles(ctx context.Context) error {
	unplayable := s.unplayableFormations()
	for defence := range s.stored {
		if err := ctx.Err(); err != nil {
			return err
		}
		for home := range s.home.layouts {
			v := s.viewOf(defence, home)
			settled := s.rowOf(s.settled, defence, home)
			copy(settled, unplayable)
			for w := range settled {
				facing := s.facing(&v, w)
				settled[w] |= facing
				for word := (facing | s.checks(&v, w)) & s.inRange(w); word != 0; word &= word - 1 {
					s.markWithMirror(entry{defence, home, w<<6 + bits.TrailingZeros64(word)})
				}
			}
			s.settleOverlaps(settled, s.defence.layouts[defence].layout, board.Black)
			s.settleOverlaps(settled, s.home.layouts[home].layout, board.Red)
		}
	}
	return nil
}

// inRange masks the bits of a row's word that stand for formations.
func (s *solver) inRange(w int) uint64 {
	return 1<<min(len(s.formations.places)-w<<6, 64) - 1
}

// unplayableFormations returns those with two attackers on one square, or with
// none left, which is a draw by rule.
func (s *solver) unplayableFormations() []uint64 {
	set := make([]uint64, s.words)
	set[s.words-1] = ^s.inRange(s.words - 1)
	for number, places := range s.formations.places {
		var taken points
		clash := false
		for _, sq := range places[:s.formations.size] {
			clash = clash || taken.has(sq)
			taken.add(sq)
		}
		if clash || taken == (points{}) {
			setBit(set, number)
		}
	}
	return set
}

func (s *solver) settleOverlaps(settled []uint64, l layout, side board.Side) {
	for sq := range l.pieces(side) {
		for w, word := range s.occupied[sq] {
			settled[w] |= word
		}
	}
}

// A view is what the defending general sees of a row, whatever the formation.
type view struct {
	general square
	scenery points // both sides' generals and guards
	// opposite holds the squares between the generals, if only attackers can be there.
	opposite []square
}

func (s *solver) viewOf(defence, home int) view {
	d, h := &s.defence.layouts[defence], &s.home.layouts[home]
	v := view{general: d.general(board.Black), scenery: d.held.with(h.held)}
	file := rays[v.general][towardsRed]
	if first := slices.IndexFunc(file, v.scenery.has); first >= 0 && file[first] == h.general(board.Red) {
		v.opposite = file[:first]
	}
	return v
}

// facing returns the formations of one word in which the generals face each other.
func (s *solver) facing(v *view, w int) uint64 {
	if v.opposite == nil {
		return 0
	}
	var screened uint64
	for _, sq := range v.opposite {
		screened |= s.occupied[sq][w]
	}
	return ^screened
}

// checks returns the formations of one word in which an attacker gives check.
// One on a square of the scenery has been captured, and gives none.
func (s *solver) checks(v *view, w int) (check uint64) {
	for _, kind := range [...]board.Kind{board.Horse, board.Pawn} {
		for _, o := range origins[kind][v.general] {
			if !v.scenery.has(o.from) && !v.scenery.has(o.leg) {
				check |= s.standing[kind][o.from][w] &^ s.occupied[o.leg][w]
			}
		}
	}
	for _, ray := range &rays[v.general] {
		noScreen, oneScreen := ^uint64(0), uint64(0)
		for _, sq := range ray {
			if v.scenery.has(sq) {
				noScreen, oneScreen = 0, noScreen
				continue
			}
			check |= noScreen&s.standing[board.Chariot][sq][w] | oneScreen&s.standing[board.Cannon][sq][w]
			here := s.occupied[sq][w]
			noScreen, oneScreen = noScreen&^here, oneScreen&^here|noScreen&here
		}
	}
	return check
}
