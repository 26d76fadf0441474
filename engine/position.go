// Package engine holds the rules of xiangqi, as the World Xiangqi Federation
// has them: positions, legal moves, the names of moves and the end of a game.
//
// A [Position] comes from [Start] or [ParseFEN], and knows its legal moves and
// their names. A [Game] adds the history, which the rules of repetition need,
// so it is a Game that has an [Outcome]. A ply is one move by one side.
//
// Later releases may add values to [Verdict], [Reason], [FENFault], [Handicap]
// and [Notation], so give a switch over them a default.
package engine

import (
	"math"

	"xiangqibot/engine/internal/board"
)

// Position is the pieces, the side to move and the two counters of a FEN. It
// is an immutable value. == compares the counters too; [Position.Key] leaves
// them out. Every Position that this package returns without an error is
// valid. The zero Position is not, and serves only to be compared with.
type Position struct {
	pieces [board.Squares]board.Piece
	turn   Side
	quiet  uint16 // plies since the last capture
	round  uint16 // from 1, rising after each move by Black
}

var start = Position{pieces: *board.StartingPieces(), round: 1}

// Start returns the usual starting position.
func Start() Position { return start }

// String returns the FEN.
func (p Position) String() string { return p.FEN() }

// Turn returns the side to move.
func (p Position) Turn() Side { return p.turn }

// At returns the piece on a point, if there is one.
func (p Position) At(sq Square) (Piece, bool) {
	if !sq.onBoard() || p.pieces[sq] == board.Empty {
		return Piece{}, false
	}
	return unpackPiece(p.pieces[sq]), true
}

// General returns where a side's general stands.
func (p Position) General(s Side) Square {
	general := Piece{s, General}.packed()
	for sq, piece := range p.pieces {
		if piece == general {
			return Square(sq)
		}
	}
	return offBoard
}

// InCheck reports whether the side to move is in check.
func (p Position) InCheck() bool {
	var b board.Board
	p.setUp(&b)
	return b.InCheck()
}

// LegalMoves returns every legal move of the side to move.
func (p Position) LegalMoves() []Move {
	var b board.Board
	var list board.MoveList
	p.setUp(&b)
	b.LegalMoves(&list)
	moves := make([]Move, list.Len)
	for i, m := range list.All() {
		moves[i] = Move{Square(m.From()), Square(m.To())}
	}
	return moves
}

// Play returns the position after a move. An illegal move gives the position
// unchanged and a [*MoveError] that says why.
func (p Position) Play(m Move) (Position, error) {
	var b board.Board
	p.setUp(&b)
	if !isLegal(&b, m) {
		return p, p.refusal(m)
	}
	p.advance(m)
	return p, nil
}

// Key returns a hash of the pieces and the side to move. It is the same in
// every process and every release, so it may be stored.
func (p Position) Key() uint64 { return board.KeyOf(&p.pieces, board.Side(p.turn)) }

// Mirrored returns the position with left and right swapped.
func (p Position) Mirrored() Position {
	mirrored := p
	for sq, piece := range p.pieces {
		mirrored.pieces[board.Square(sq).Mirrored()] = piece
	}
	return mirrored
}

// ColoursSwapped returns the position with each piece given to the other side
// and moved to the other end of its file, and with the other side to move.
func (p Position) ColoursSwapped() Position {
	swapped := p
	swapped.turn = p.turn.Opponent()
	for sq, piece := range p.pieces {
		if piece != board.Empty {
			piece = board.NewPiece(piece.Side().Opponent(), piece.Kind())
		}
		swapped.pieces[board.Square(sq).Flipped()] = piece
	}
	return swapped
}

func (p *Position) setUp(b *board.Board) { b.Setup(&p.pieces, board.Side(p.turn), int(p.quiet)) }

// advance makes a move that is known to be legal.
func (p *Position) advance(m Move) {
	p.quiet = increment(p.quiet)
	if p.pieces[m.To] != board.Empty {
		p.quiet = 0
	}
	if p.turn == Black {
		p.round = increment(p.round)
	}
	p.pieces[m.To], p.pieces[m.From] = p.pieces[m.From], board.Empty
	p.turn = p.turn.Opponent()
}

func increment(counter uint16) uint16 { return min(counter, math.MaxUint16-1) + 1 }

func isLegal(b *board.Board, m Move) bool {
	return m.From.onBoard() && m.To.onBoard() && b.Plausible(m.packed()) && b.Legal(m.packed())
}
