package record

import (
	"fmt"
	"strings"

	"xiangqibot/engine"
)

// pieceOrder is how DhtmlXQ and XQF list the 32 pieces, in FEN letters.
const pieceOrder = "RNBAKABNRCCPPPPPrnbakabnrccppppp"

// A setUp holds the FEN letter on each point, by rank and file.
type setUp [10][9]byte

// put places the nth piece of pieceOrder. A point off the board means that
// the piece is absent.
func (s *setUp) put(n, file, rank int) error {
	if file > 8 || rank < 0 || rank > 9 {
		return nil
	}
	if s[rank][file] != 0 {
		return &Error{Err: damaged("two pieces stand on %s", engine.NewSquare(file, rank))}
	}
	s[rank][file] = pieceOrder[n]
	return nil
}

func (s *setUp) boardFEN() string {
	ranks := make([]string, len(s))
	for rank, row := range s {
		ranks[len(s)-1-rank] = strings.ReplaceAll(string(row[:]), "\x00", "1")
	}
	return strings.Join(ranks, "/")
}

// startFor gives the turn to whoever makes the first move, since neither
// format is reliable about it. Without moves it goes to the side named, unless
// the other is in check.
func startFor(boardFEN string, moves []engine.Move, named engine.Side) (engine.Position, error) {
	var positions [2]engine.Position
	var errs [2]error
	for side, letter := range "wb" {
		positions[side], errs[side] = engine.ParseFEN(fmt.Sprintf("%s %c", boardFEN, letter))
	}
	turn := named
	if errs[turn] != nil {
		turn = turn.Opponent()
	}
	if len(moves) > 0 && errs[turn] == nil {
		if piece, ok := positions[turn].At(moves[0].From); ok {
			turn = piece.Side
		}
	}
	if errs[turn] != nil {
		return engine.Position{}, &Error{Text: boardFEN, Err: errs[turn]}
	}
	return positions[turn], nil
}
