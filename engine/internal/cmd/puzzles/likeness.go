package main

import (
	"xiangqibot/engine"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
)

// A view is a puzzle as it stands, mirrored, with colours swapped, or both.
type view struct {
	start    engine.Position
	solution []engine.Move
}

func viewsOf(p puzzle) []view {
	plain := view{p.start(), p.solution}
	views := []view{plain, plain.changed(engine.Position.Mirrored, board.Square.Mirrored)}
	for _, v := range views[:2] {
		views = append(views, v.changed(engine.Position.ColoursSwapped, board.Square.Flipped))
	}
	return views
}

func (v view) changed(position func(engine.Position) engine.Position, point func(board.Square) board.Square) view {
	solution := make([]engine.Move, len(v.solution))
	for i, m := range v.solution {
		solution[i] = bridge.Unpack(board.NewMove(point(board.Square(m.From)), point(board.Square(m.To))))
	}
	return view{position(v.start), solution}
}

// resembles reports whether a solver would take one puzzle for the other: the
// boards are nearly the same, or half the same and won by the same last move.
func (v view) resembles(other view) bool {
	if v.start.Turn() != other.start.Turn() {
		return false
	}
	shared, occupied := 0, 0
	for sq := range engine.Square(board.Squares) {
		a, hasA := v.start.At(sq)
		b, hasB := other.start.At(sq)
		if hasA || hasB {
			occupied++
		}
		if hasA && hasB && a == b {
			shared++
		}
	}
	sameEnd := v.solution[len(v.solution)-1] == other.solution[len(other.solution)-1]
	return 4*shared >= 3*occupied || sameEnd && 2*shared >= occupied
}
