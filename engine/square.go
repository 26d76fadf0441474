package engine

import (
	"fmt"

	"xiangqibot/engine/internal/board"
)

// Square is a point of the board: rank*9 + file, from 0 (a0) to 89 (i9).
type Square uint8

// offBoard is what NewSquare makes of a file or rank out of range.
const offBoard = Square(board.Nowhere)

// NewSquare returns the point on a file, 0-8 from Red's left, and a rank, 0-9
// from Red's side. Out of range it returns a Square off the board, where no
// piece stands and none can move.
func NewSquare(file, rank int) Square {
	if file < 0 || file >= board.Files || rank < 0 || rank >= board.Ranks {
		return offBoard
	}
	return Square(board.NewSquare(file, rank))
}

// ParseSquare reads a point in ICCS, such as "h2" or "H2".
func ParseSquare(text string) (Square, error) {
	if len(text) == 2 {
		const lowerCase = 'a' - 'A'
		if sq := NewSquare(int(text[0]|lowerCase)-'a', int(text[1])-'0'); sq.onBoard() {
			return sq, nil
		}
	}
	return 0, fmt.Errorf("%q is not a point from a0 to i9", clip(text))
}

// File returns 0-8, for a-i.
func (s Square) File() int { return int(s) % board.Files }

// Rank returns 0-9, from Red's side.
func (s Square) Rank() int { return int(s) / board.Files }

// String returns the point in ICCS, such as "h2".
func (s Square) String() string {
	if !s.onBoard() {
		return "??"
	}
	return board.Square(s).String()
}

func (s Square) onBoard() bool { return s < offBoard }
