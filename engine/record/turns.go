package record

import (
	"fmt"
	"strings"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/notation"
	"xiangqibot/engine/record/internal/draft"
)

// Most notations count from the mover's side, so after a missing move each
// side may well be able to play the other's. This file catches that.

// spellingOf returns a side's spelling, given Red's. With a count of plies in
// place of the side, it returns the spelling of whoever moves so much later.
func spellingOf[T engine.Side | int](red draft.Spelling, side T) draft.Spelling {
	return red * (1 - 2*draft.Spelling(side%2))
}

// writtenApart reports whether the two spellings mostly take turns.
func writtenApart(moves []draft.Move) bool {
	changes := 0
	for i := 1; i < len(moves); i++ {
		if moves[i].Spelling*moves[i-1].Spelling < 0 {
			changes++
		}
	}
	return changes > 0 && 2*changes >= len(moves)-1
}

// A turnOrder holds a sequence against what its spelling and its numbers say
// of whose move each is.
type turnOrder struct {
	moves         []draft.Move
	firstSpelling draft.Spelling // of the side that moves first, if the sides are written apart
	misplaced     int            // the first move that the numbers give to the other side, or -1
}

func (r *resolver) orderOf(moves []draft.Move, first engine.Side, main bool) *turnOrder {
	if r.script.Start != nil {
		return &turnOrder{moves: moves, misplaced: -1} // points need no check
	}
	order := &turnOrder{moves, spellingOf(r.redSpelling, first), firstMisplaced(moves, first, main)}
	switch {
	case r.redSpelling != draft.Unmarked:
	case writtenApart(moves):
		order.firstSpelling = spellingOf(draft.AsRed, first)
	case order.misplaced < 0:
		order.misplaced = firstWithOthersPiece(moves, first)
	}
	return order
}

// pieceSpelling tells the side from a character that only one side uses, such as 兵 or 卒.
func pieceSpelling(m *draft.Move) draft.Spelling {
	switch {
	case m.Spelling == draft.Unmarked, m.Style != notation.Chinese:
		return draft.Unmarked
	case strings.ContainsAny(m.Text, "帅帥仕相兵"):
		return draft.AsRed
	case strings.ContainsAny(m.Text, "将將卒"):
		return draft.AsBlack
	}
	return draft.Unmarked
}

// firstWithOthersPiece returns the move from which each side names only the
// other's pieces, or -1. Less than that is loose writing.
func firstWithOthersPiece(moves []draft.Move, first engine.Side) int {
	from, red, black := -1, false, false
	for i := len(moves) - 1; i >= 0; i-- {
		piece := pieceSpelling(&moves[i])
		if piece == spellingOf(draft.AsRed, int(first)+i) {
			break
		} else if piece != draft.Unmarked {
			from, red, black = i, red || piece == draft.AsRed, black || piece == draft.AsBlack
		}
	}
	if !red || !black {
		return -1
	}
	return from
}

// agreement is 1 if a move is in the spelling of the side to move, -1 if it is in
// the other's, and 0 if nothing can be told.
func (o *turnOrder) agreement(i int) draft.Spelling {
	return o.moves[i].Spelling * spellingOf(o.firstSpelling, i)
}

// fits goes by the spelling before the numbers, which are often odd. Points
// need neither: a move from the wrong side's point is illegal.
func (o *turnOrder) fits(i int) bool {
	if agreement := o.agreement(i); agreement != 0 {
		return agreement > 0
	}
	return i != o.misplaced || o.moves[i].Is(draft.Coordinates|draft.Algebraic)
}

// isSlip reports whether a move that does not fit merely has the wrong kind of
// numeral: the next move, or its place in the last round, puts it in turn.
func (o *turnOrder) isSlip(i int) bool {
	m := &o.moves[i]
	switch {
	case i == o.misplaced || pieceSpelling(m) == m.Spelling:
		return false
	case i+1 < len(o.moves):
		return o.agreement(i+1) > 0
	}
	return i > 0 && m.Number == 0 && o.moves[i-1].Number != 0 && !o.moves[i-1].Elided
}

// A turnError is a move that the record gives to the side that is not to move.
type turnError struct {
	text string
	turn engine.Side
}

func (e *turnError) Error() string {
	return fmt.Sprintf("%q is illegal: it is %s's turn in this round, so a move is missing or repeated", e.text, sideNames[e.turn])
}

func (e *turnError) Unwrap() []error {
	return []error{ErrOutOfTurn, &engine.MoveError{Problem: engine.Illegal, Text: e.text, Reason: engine.OpponentsPiece}}
}

// Move numbers are repeated, glued to moves, given to each ply, or put before
// Black's moves. So they count as evidence only where they are otherwise regular.

// roundStarts lists the moves that come after a new number.
func roundStarts(moves []draft.Move) []int {
	starts, number := make([]int, 0, len(moves)/2+1), 0
	for i := range moves {
		if m := &moves[i]; m.Number != 0 && m.Number != number {
			if number = m.Number; !m.Elided {
				starts = append(starts, i)
			}
		}
	}
	return starts
}

// firstMisplaced returns the first move that comes after a round with a move too
// few or too many, or after dots when Red is to move; or -1. It leaves the first
// move of the main line to [script.sides].
func firstMisplaced(moves []draft.Move, first engine.Side, main bool) int {
	starts := roundStarts(moves)
	misplaced := firstAfterOddRound(moves, starts, first)
	if main && len(starts) == 0 {
		return misplaced // dots after every number only lead the eye
	}
	for i := int(first); i < len(moves) && (misplaced < 0 || i < misplaced); i += 2 {
		if moves[i].Elided && (i > 0 || !main) {
			return i
		}
	}
	return misplaced
}

func firstAfterOddRound(moves []draft.Move, starts []int, first engine.Side) int {
	if len(starts) == 0 || len(starts) == len(moves)-starts[0] {
		return -1 // each ply has a number of its own
	}
	for k := 1; k < len(starts); k++ {
		before, i := starts[k-1], starts[k]
		switch {
		case (i-before)%2 == 0, moves[i].Number != moves[before].Number+1, before == 0 && first == engine.Black:
		case k+1 < len(starts) && starts[k+1]-before == 4:
			k++ // the number is a move early or late, and the next round makes up for it
		default:
			return i
		}
	}
	return -1
}

// skippedRounds lists the moves before which numbers that rise by one leap.
func skippedRounds(moves []draft.Move) (plies []int) {
	starts := roundStarts(moves)
	step := func(k int) int {
		if k < 1 || k >= len(starts) {
			return 1
		}
		return moves[starts[k]].Number - moves[starts[k-1]].Number
	}
	for k := 1; k < len(starts); k++ {
		if step(k) > 1 && starts[k]-starts[k-1] == 2 && step(k-1) == 1 && step(k+1) == 1 {
			plies = append(plies, starts[k])
		}
	}
	return plies
}
