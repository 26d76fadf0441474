package engine

import (
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/notation"
)

// Move is the point left and the point reached.
type Move struct{ From, To Square }

// ParseICCS reads a move such as "h2e2" or "H2-E2". It checks the shape only;
// the error is a [*MoveError]. [Position.ReadMove] reads every notation.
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
