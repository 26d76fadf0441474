package board

// FENLetters holds each side's letters in the order of Kind.
var FENLetters = [2]string{Red: "KABNRCP", Black: "kabnrcp"}

// FEN returns the first two fields of a FEN: the pieces and the side to move.
func FEN(pieces *[Squares]Piece, turn Side) string {
	fen := make([]byte, 0, Squares+Ranks+1)
	for rank := Ranks - 1; rank >= 0; rank-- {
		for file := range Files {
			switch piece := pieces[NewSquare(file, rank)]; {
			case piece != Empty:
				fen = append(fen, FENLetters[piece.Side()][piece.Kind()])
			case file > 0 && fen[len(fen)-1] <= '9':
				fen[len(fen)-1]++
			default:
				fen = append(fen, '1')
			}
		}
		if rank > 0 {
			fen = append(fen, '/')
		}
	}
	return string(append(fen, ' ', "wb"[turn]))
}
