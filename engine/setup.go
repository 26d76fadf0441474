package engine

import "xiangqibot/engine/internal/board"

// Setup is any placing of pieces, with a side to move. Unlike a [Position] it
// need not be one that can be played from. It is an immutable value, and the
// zero Setup is an empty board with Red to move.
type Setup struct{ unchecked Position }

// Setup returns the position as one that can be changed freely.
func (p Position) Setup() Setup { return Setup{p} }

// Position returns the set-up as a position, or a [*FENError] that says why it cannot be played from.
func (s Setup) Position() (Position, error) {
	p := s.counted()
	if err := p.validate(); err != nil {
		return Position{}, err
	}
	return p, nil
}

// counted gives the zero Setup its first round.
func (s Setup) counted() Position {
	s.unchecked.round = max(s.unchecked.round, 1)
	return s.unchecked
}

// FEN returns the set-up with all six fields.
func (s Setup) FEN() string { return s.counted().FEN() }

// Turn returns the side to move.
func (s Setup) Turn() Side { return s.unchecked.turn }

// At returns the piece on a point, if there is one.
func (s Setup) At(sq Square) (Piece, bool) { return s.unchecked.At(sq) }

// With returns the set-up with a piece on a point, in place of any that stood there.
func (s Setup) With(sq Square, piece Piece) Setup { return s.put(sq, piece.packed()) }

// Without returns the set-up with nothing on a point.
func (s Setup) Without(sq Square) Setup { return s.put(sq, board.Empty) }

// put starts the counters again, since no game has led to the new placing.
func (s Setup) put(sq Square, piece board.Piece) Setup {
	if sq.onBoard() && s.unchecked.pieces[sq] != piece {
		s.unchecked.pieces[sq], s.unchecked.quiet, s.unchecked.round = piece, 0, 1
	}
	return s
}

// WithTurn returns the set-up with a side to move.
func (s Setup) WithTurn(side Side) Setup {
	s.unchecked.turn = side
	return s
}

// Points returns those for which a test holds, from a0 to i9.
func Points(where func(Square) bool) (points []Square) {
	for sq := range offBoard {
		if where(sq) {
			points = append(points, sq)
		}
	}
	return points
}

// Find returns the points on which a piece stands.
func (s Setup) Find(piece Piece) []Square {
	return Points(func(sq Square) bool { return s.unchecked.pieces[sq] == piece.packed() })
}

// CanStand reports whether the piece could ever come to a point.
func (p Piece) CanStand(sq Square) bool { return sq.onBoard() && p.packed().CanStand(board.Square(sq)) }
