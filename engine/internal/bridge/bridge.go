// Package bridge carries games and moves between package engine's public types
// and the board's own.
package bridge

import (
	"strconv"
	"strings"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/board"
)

// SetUp puts a position on a board, with its count towards the move limit.
func SetUp(b *board.Board, p engine.Position) {
	var pieces [board.Squares]board.Piece
	for sq := range pieces {
		if piece, ok := p.At(engine.Square(sq)); ok {
			pieces[sq] = board.NewPiece(board.Side(piece.Side), board.Kind(piece.Kind))
		}
	}
	const clockField = 4 // FEN always writes it, as a number
	clock, _ := strconv.Atoi(strings.Fields(p.FEN())[clockField])
	b.Setup(&pieces, board.Side(p.Turn()), clock)
}

// Replay puts a game on a board, history and all.
func Replay(b *board.Board, game *engine.Game) {
	SetUp(b, game.Start())
	for _, m := range game.Moves() {
		b.Make(Pack(m))
	}
}

// Pack returns the board's form of a move.
func Pack(m engine.Move) board.Move { return board.NewMove(board.Square(m.From), board.Square(m.To)) }

// Unpack returns the public form of a move.
func Unpack(m board.Move) engine.Move {
	return engine.Move{From: engine.Square(m.From()), To: engine.Square(m.To())}
}
