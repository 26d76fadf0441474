package engine

import "xiangqibot/engine/internal/board"

// Notation is a way of writing moves.
type Notation uint8

// The notations that moves are written in.
const (
	Chinese     Notation = iota // 炮二平五, 马8进7
	Traditional                 // 炮二平五, 馬8進7
	WXF                         // C2=5, H8+7
	ICCS                        // h2e2, h9g7
)

// A script holds the words of a notation that names pieces.
type script struct{ forward, back, sideways, front, middle, rear string }

var scripts = [...]script{
	Chinese:     {"进", "退", "平", "前", "中", "后"},
	Traditional: {"進", "退", "平", "前", "中", "後"},
	WXF:         {"+", "-", "=", "+", "=", "-"},
}

var (
	digits          = [...]string{1: "1", "2", "3", "4", "5", "6", "7", "8", "9"}
	chineseNumerals = [...]string{1: "一", "二", "三", "四", "五", "六", "七", "八", "九"}
)

// Name returns the name of a move that is about to be made in the position.
// It does not check that the move is legal. One that starts on an empty point
// or leaves the board is named in ICCS.
func (p Position) Name(m Move, n Notation) string { return p.name(m, n) }

func (p *Position) name(m Move, n Notation) string {
	if n >= ICCS || !m.From.onBoard() || !m.To.onBoard() || p.pieces[m.From] == board.Empty {
		return m.String()
	}
	piece, words := unpackPiece(p.pieces[m.From]), &scripts[n]
	numerals := &digits
	if n != WXF && piece.Side == Red {
		numerals = &chineseNumerals
	}
	_, along := m.span()
	along *= piece.Side.forward()
	direction, number := words.sideways, piece.Side.fileNumber(m.To.File())
	if along > 0 {
		direction = words.forward
	} else if along < 0 {
		direction = words.back
	}
	if along != 0 && !piece.Kind.movesDiagonally() {
		number = max(along, -along)
	}
	first, second := p.subject(m.From, n, numerals[piece.Side.fileNumber(m.From.File())])
	return first + second + direction + numerals[number]
}

// subject returns the two characters that say which piece moves.
func (p *Position) subject(from Square, n Notation, file string) (first, second string) {
	piece, words := unpackPiece(p.pieces[from]), &scripts[n]
	symbol := piece.Symbol(n)
	place, onFile := p.placeOnFile(from)
	if onFile == 1 || piece.Kind == Advisor || piece.Kind == Elephant {
		return symbol, file
	}
	ordinal, doubled := place, onFile
	if piece.Kind == Pawn {
		ordinal, doubled = p.placeAmongDoubled(from)
	}
	word := words.middle
	switch place {
	case 1:
		word = words.front
	case onFile:
		word = words.rear
	}
	switch {
	case n == WXF && doubled == 2:
		return symbol, word
	case n == WXF:
		return digits[place], file
	case doubled <= 3:
		return word, symbol
	}
	return chineseNumerals[ordinal], symbol
}

// placeOnFile returns a piece's place, from 1 at the front, among the like
// pieces on its file, and how many those are.
func (p *Position) placeOnFile(sq Square) (place, count int) {
	piece := p.pieces[sq]
	for other := Square(sq.File()); other.onBoard(); other += board.Files {
		if p.pieces[other] == piece {
			count++
			if other == sq || (other > sq) == (piece.Side() == board.Red) {
				place++
			}
		}
	}
	return place, count
}

// placeAmongDoubled numbers a doubled pawn among all of its side's doubled
// pawns: the owner's right-hand file first, and each file from the front.
func (p *Position) placeAmongDoubled(sq Square) (place, count int) {
	pawn := p.pieces[sq]
	side := Side(pawn.Side())
	place, _ = p.placeOnFile(sq)
	for other := range offBoard {
		if p.pieces[other] != pawn {
			continue
		}
		if _, onFile := p.placeOnFile(other); onFile > 1 {
			count++
			if side.fileNumber(other.File()) < side.fileNumber(sq.File()) {
				place++
			}
		}
	}
	return place, count
}
