package scan

import (
	"xiangqibot/engine"
)

const (
	files  = 9
	ranks  = 10
	points = files * ranks
)

// A Point is what stands on a point. The zero Point is an empty one.
type Point struct {
	Piece    engine.Piece
	Occupied bool
}

// String returns "empty", or the piece, as in "black horse".
func (p Point) String() string {
	if !p.Occupied {
		return "empty"
	}
	return p.Piece.Side.String() + " " + p.Piece.Kind.String()
}

// A Board is the 90 points, by [engine.Square]. Unlike an [engine.Position], it may hold anything.
type Board [points]Point

// Setup returns the board with a side to move. It need not be a legal position.
func (b Board) Setup(turn engine.Side) (setup engine.Setup) {
	for sq, p := range b {
		if p.Occupied {
			setup = setup.With(engine.Square(sq), p.Piece)
		}
	}
	return setup.WithTurn(turn)
}

// FEN returns the board with all six fields.
func (b Board) FEN(turn engine.Side) string { return b.Setup(turn).FEN() }
