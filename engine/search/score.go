package search

import (
	"math"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/eval"
)

// Score is the worth of a position to the side to move. A pawn is about 100
// and a chariot about 1000; forced wins lie far above any material.
type Score int

// MateIn returns the number of the winner's moves to a forced mate or
// stalemate, negative when the side to move is the one mated, and 0 when it
// already is. A win by the opponent's perpetual check or chase is no mate.
func (s Score) MateIn() (moves int, ok bool) {
	switch {
	case s >= alphabeta.MateBound:
		return (alphabeta.Mate - int(s) + 1) / 2, true
	case s <= -alphabeta.MateBound:
		return -(alphabeta.Mate + int(s)) / 2, true
	}
	return 0, false
}

// WinChance returns the expected result, from 0 to 1, a draw counting half.
func (s Score) WinChance() float64 { return 1 / (1 + math.Exp(-float64(s)/eval.Logit)) }
