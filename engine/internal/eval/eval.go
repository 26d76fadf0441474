// Package eval is the hand-written evaluation: a sum of named terms, each with
// a weight for the middle game and one for the ending, fitted to game results.
package eval

import "xiangqibot/engine/internal/board"

// Logit is the score at which a side's odds are e to 1. It sets the scale of
// every score: a chariot comes to about 1000.
const Logit = 280

// FullPhase is the Phase of the starting position.
const FullPhase = 32

// Phase falls from FullPhase to 0 as chariots, horses and cannons are traded.
func Phase(b *board.Board) int {
	chariots := b.Count(board.Red, board.Chariot) + b.Count(board.Black, board.Chariot)
	return 2 * (b.Majors(board.Red) + b.Majors(board.Black) + chariots)
}

// Evaluate scores a position for the side to move.
func Evaluate(b *board.Board) int {
	t := tally{b: b}
	t.addAll()
	phase := Phase(b)
	return (t.middle*phase + t.ending*(FullPhase-phase)) / FullPhase
}

// Use says how often a term applies to the mover, or to the opponent if negative.
type Use struct {
	Term  Term
	Times int16
}

// Trace lists the terms that Evaluate would add up.
func Trace(b *board.Board) []Use {
	t := tally{b: b, uses: []Use{}}
	t.addAll()
	return t.uses
}

type tally struct {
	b              *board.Board
	sign           int
	middle, ending int
	uses           []Use // nil unless tracing
}

func (t *tally) add(term Term, times int) {
	times *= t.sign
	t.middle += int(weights[term].Middle) * times
	t.ending += int(weights[term].Ending) * times
	if t.uses != nil {
		t.uses = append(t.uses, Use{term, int16(times)})
	}
}

func (t *tally) addAll() {
	mover := t.b.Turn()
	t.sign = 1
	t.add(tempo, 1)
	t.addSide(mover)
	t.sign = -1
	t.addSide(mover.Opponent())
}

func (t *tally) addSide(us board.Side) {
	t.addPlacement(us)
	t.addMobility(us)
	t.addThreats(us)
	t.addLinesToGeneral(us)
	t.addSiege(us)
}

func (t *tally) addPlacement(us board.Side) {
	for _, sq := range t.b.Army(us) {
		if sq != board.Nowhere {
			kind, seen := Term(t.b.At(sq).Kind()), sq.SeenBy(us)
			file := min(seen.File(), seen.Mirrored().File())
			t.add(material+kind, 1)
			t.add(placement+kind*halfBoard+Term(seen.Rank()*5+file), 1)
		}
	}
	for kind := board.Advisor; kind <= board.Cannon; kind++ {
		if t.b.Count(us, kind) == 2 {
			t.add(pair+Term(kind), 1)
		}
	}
	// 窝心马: a horse in the heart of the palace shuts in general and advisors.
	if t.b.At(board.NewSquare(4, 1).SeenBy(us)) == board.NewPiece(us, board.Horse) {
		t.add(smotheringHorse, t.b.Count(us, board.Advisor))
	}
}

func (t *tally) addMobility(us board.Side) {
	for _, sq := range t.b.Places(us, board.Chariot) {
		if sq != board.Nowhere {
			across, along := t.b.Slides(sq)
			t.add(chariotAcross+Term(across), 1)
			t.add(chariotAlong+Term(along), 1)
		}
	}
	for _, sq := range t.b.Places(us, board.Cannon) {
		if sq != board.Nowhere {
			across, along := t.b.Slides(sq)
			t.add(cannonMobility, across+along)
		}
	}
	for _, sq := range t.b.Places(us, board.Horse) {
		if sq != board.Nowhere {
			t.add(horseMobility+Term(t.b.Jumps(sq, us)), 1)
		}
	}
}

// addThreats looks at which of a side's pieces are attacked and protected.
func (t *tally) addThreats(us board.Side) {
	for kind := board.Horse; kind <= board.Cannon; kind++ {
		for _, sq := range t.b.Places(us, kind) {
			if sq == board.Nowhere {
				continue
			}
			attacked, protected := t.b.Attacked(sq, us.Opponent()), t.b.Attacked(sq, us)
			switch which := Term(kind - board.Horse); {
			case attacked && protected:
				t.add(contested+which, 1)
			case attacked:
				t.add(hanging+which, 1)
			case protected:
				t.add(guarded+which, 1)
			}
		}
	}
}

// addLinesToGeneral scores chariots and cannons in line with the enemy general
// by the pieces between: a cannon on his file with none is the dreaded 空头炮.
func (t *tally) addLinesToGeneral(us board.Side) {
	general := t.b.General(us.Opponent())
	for kind := board.Chariot; kind <= board.Cannon; kind++ {
		for _, sq := range t.b.Places(us, kind) {
			screens := t.b.Screens(sq, general)
			if screens < 0 {
				continue
			}
			line := chariotOnFile + Term(kind-board.Chariot)*8
			if sq.File() != general.File() {
				line += 4
			}
			t.add(line+Term(screens), 1)
			if line == cannonOnFile && screens != 1 && screens < 3 {
				t.add(cannonSupport+Term(screens/2), t.b.Majors(us)+t.b.Count(us, board.Chariot)-1)
			}
		}
	}
}

// addSiege sets the attackers across the river against the guards that remain.
func (t *tally) addSiege(us board.Side) {
	them := us.Opponent()
	advisorsGone, elephantsGone := 2-t.b.Count(them, board.Advisor), 2-t.b.Count(them, board.Elephant)
	var wings [3]int
	for kind := board.Horse; kind <= board.Pawn; kind++ {
		threats := t.b.Count(us, kind)
		for _, sq := range t.b.Places(us, kind) {
			switch {
			case sq == board.Nowhere:
			case sq.Half() == them:
				wings[sq.File()/3]++
			case kind == board.Pawn:
				threats--
			}
		}
		t.add(againstAdvisors+Term(kind-board.Horse), threats*advisorsGone)
		t.add(againstElephants+Term(kind-board.Horse), threats*elephantsGone)
	}
	t.add(invaders+Term(min(wings[1]+max(wings[0], wings[2]), 5)), 1)
	t.add(cannonScreens, t.b.Count(us, board.Cannon)*t.b.Count(us, board.Advisor))
	if t.b.General(them).File() != 4 {
		t.add(displacedGeneral, t.b.Majors(us))
	}
}
