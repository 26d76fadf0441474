package engine

import (
	"fmt"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/notation"
)

// Square is a point of the board: rank*9 + file.
type Square uint8

// offBoard is what NewSquare makes of a file or rank out of range. No piece
// stands there and no move to it is legal.
const offBoard = Square(board.Nowhere)

// NewSquare returns the point on a file, 0-8 from Red's left, and a rank, 0-9
// from Red's side.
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

// fileNumber counts files 1-9 from the side's own right.
func (s Side) fileNumber(file int) int {
	if s == Red {
		return board.Files - file
	}
	return file + 1
}

// file is the inverse of fileNumber.
func (s Side) file(number int) int {
	if s == Red {
		return board.Files - number
	}
	return number - 1
}

// forward is the change in rank of one step towards the opponent.
func (s Side) forward() int { return 1 - 2*int(s) }

// Move is the point left and the point reached.
type Move struct{ From, To Square }

// ParseICCS reads a move such as "h2e2" or "H2-E2". It checks the shape only;
// the error is a *MoveError.
func ParseICCS(text string) (Move, error) {
	readings := notation.Read(text)
	if all := readings.All(); len(all) == 1 && all[0].Style == notation.ICCS {
		return coordinates(all[0]), nil
	}
	return Move{}, &MoveError{Problem: Unreadable, Text: text}
}

func coordinates(r notation.Reading) Move {
	return Move{NewSquare(int(r.From.File), int(r.From.Rank)), NewSquare(int(r.To.File), int(r.To.Rank))}
}

// String returns the move in ICCS, such as "h2e2".
func (m Move) String() string { return m.From.String() + m.To.String() }

func (m Move) packed() board.Move { return board.NewMove(board.Square(m.From), board.Square(m.To)) }

// span returns the files and the ranks that the move crosses, signed.
func (m Move) span() (across, along int) {
	return m.To.File() - m.From.File(), m.To.Rank() - m.From.Rank()
}
