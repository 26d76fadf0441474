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
