package engine

import "xiangqibot/engine/internal/board"

// Side is Red or Black.
type Side uint8

// The two sides.
const (
	Red Side = iota
	Black
)

// Opponent returns the other side.
func (s Side) Opponent() Side { return s ^ 1 }

// String returns "red" or "black".
func (s Side) String() string {
	if s == Red {
		return "red"
	}
	return "black"
}

// Kind is what a piece is, whichever side it belongs to.
type Kind uint8

// The kinds of piece.
const (
	General Kind = iota
	Advisor
	Elephant
	Horse
	Chariot
	Cannon
	Pawn
)

// String returns the English name, such as "chariot".
func (k Kind) String() string {
	return [...]string{"general", "advisor", "elephant", "horse", "chariot", "cannon", "pawn"}[k]
}

// movesDiagonally reports whether every move of the kind changes both file
// and rank. The last number in the name of such a move is a file.
func (k Kind) movesDiagonally() bool { return k == Advisor || k == Elephant || k == Horse }

// Piece is one side's piece of some kind.
type Piece struct {
	Side Side
	Kind Kind
}

var (
	simplifiedGlyphs = [2][board.Kinds]string{
		Red:   {"帅", "仕", "相", "马", "车", "炮", "兵"},
		Black: {"将", "士", "象", "马", "车", "炮", "卒"},
	}
	traditionalGlyphs = [2][board.Kinds]string{
		Red:   {"帥", "仕", "相", "馬", "車", "炮", "兵"},
		Black: {"將", "士", "象", "馬", "車", "炮", "卒"},
	}
)

// Symbol returns what a notation writes for the piece: 车 in Chinese, 車 in
// Traditional, and otherwise its WXF letter, a capital for either side.
func (p Piece) Symbol(n Notation) string {
	switch n {
	case Chinese:
		return simplifiedGlyphs[p.Side][p.Kind]
	case Traditional:
		return traditionalGlyphs[p.Side][p.Kind]
	}
	return "KAEHRCP"[p.Kind : p.Kind+1]
}

func (p Piece) packed() board.Piece { return board.NewPiece(board.Side(p.Side), board.Kind(p.Kind)) }

func unpackPiece(p board.Piece) Piece { return Piece{Side(p.Side()), Kind(p.Kind())} }
