package web

import (
	"xiangqibot/engine"
	"xiangqibot/render"
)

// fenLetters are Black's.
var fenLetters = [...]byte{
	engine.General: 'k', engine.Advisor: 'a', engine.Elephant: 'b', engine.Horse: 'n', engine.Chariot: 'r', engine.Cannon: 'c', engine.Pawn: 'p',
}

// points go from a0 along each rank to i9.
var points = engine.Points(func(engine.Square) bool { return true })

// placing has a FEN letter or a dot for each of the [points].
func placing(board engine.Setup) string {
	letters := make([]byte, 0, 90)
	for _, point := range points {
		switch piece, stands := board.At(point); {
		case !stands:
			letters = append(letters, '.')
		case piece.Side == engine.Red:
			letters = append(letters, fenLetters[piece.Kind]-'a'+'A')
		default:
			letters = append(letters, fenLetters[piece.Kind])
		}
	}
	return string(letters)
}

// pieceOf reads one letter of a placing. The piece is nil for a dot.
func pieceOf(letter byte) (piece *engine.Piece, known bool) {
	for kind, black := range fenLetters {
		switch letter {
		case black:
			return &engine.Piece{Side: engine.Black, Kind: engine.Kind(kind)}, true
		case black - 'a' + 'A':
			return &engine.Piece{Side: engine.Red, Kind: engine.Kind(kind)}, true
		}
	}
	return nil, letter == '.'
}

// glyphs returns what a set has on each piece, in the order KABNRCPkabnrcp.
func glyphs(set render.PieceSet) (all string) {
	notation, written := map[render.PieceSet]engine.Notation{
		render.Simplified: engine.Chinese, render.Traditional: engine.Traditional, render.Letters: engine.WXF,
	}[set]
	for _, side := range []engine.Side{engine.Red, engine.Black} {
		for kind := engine.General; written && kind <= engine.Pawn; kind++ {
			all += engine.Piece{Side: side, Kind: kind}.Symbol(notation)
		}
	}
	return all
}

// reach lists the moves that a side may queue: those of each piece on an empty
// board, since the opponent's move may clear the way or bring something to take.
func reach(position engine.Setup, side engine.Side) (moves []string) {
	for _, from := range points {
		if piece, stands := position.At(from); stands && piece.Side == side {
			for _, to := range points {
				if from != to && reaches(piece, from, to) {
					moves = append(moves, engine.Move{From: from, To: to}.String())
				}
			}
		}
	}
	return moves
}

func reaches(piece engine.Piece, from, to engine.Square) bool {
	// Ranks count from the piece's own edge.
	fromRank, toRank := from.Rank(), to.Rank()
	if piece.Side == engine.Black {
		fromRank, toRank = 9-fromRank, 9-toRank
	}
	across, along := max(to.File()-from.File(), from.File()-to.File()), max(toRank-fromRank, fromRank-toRank)
	inPalace := toRank <= 2 && 3 <= to.File() && to.File() <= 5
	switch piece.Kind {
	case engine.General:
		return inPalace && across+along == 1
	case engine.Advisor:
		return inPalace && across == 1 && along == 1
	case engine.Elephant:
		return toRank <= 4 && across == 2 && along == 2
	case engine.Horse:
		return across*along == 2
	case engine.Pawn:
		return across+along == 1 && (toRank > fromRank || along == 0 && fromRank > 4)
	}
	return across*along == 0
}
