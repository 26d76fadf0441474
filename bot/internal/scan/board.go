package scan

import (
	"strings"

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

var fenLetters = [...]string{engine.Red: "KABNRCP", engine.Black: "kabnrcp"}

// FEN returns the board with all six fields. [engine.ParseFEN] says whether it is legal, and if not, why.
func (b Board) FEN(turn engine.Side) string {
	var fen []byte
	for rank := ranks - 1; rank >= 0; rank-- {
		for _, p := range b[rank*files:][:files] {
			switch last := len(fen) - 1; {
			case p.Occupied:
				fen = append(fen, fenLetters[p.Piece.Side][p.Piece.Kind])
			case last >= 0 && '1' <= fen[last] && fen[last] <= '8':
				fen[last]++
			default:
				fen = append(fen, '1')
			}
		}
		fen = append(fen, '/')
	}
	return strings.TrimSuffix(string(fen), "/") + " " + "wb"[turn:turn+1] + " - - 0 1"
}
