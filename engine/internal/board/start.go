package board

// StartingPieces returns the usual array of pieces.
func StartingPieces() *[Squares]Piece {
	var pieces [Squares]Piece
	set := func(k Kind, file, rank int) {
		for _, sq := range []Square{NewSquare(file, rank), NewSquare(file, rank).Mirrored()} {
			pieces[sq], pieces[sq.Flipped()] = NewPiece(Red, k), NewPiece(Black, k)
		}
	}
	for file, k := range []Kind{Chariot, Horse, Elephant, Advisor, General} {
		set(k, file, 0)
	}
	set(Cannon, 1, 2)
	for file := 0; file <= 4; file += 2 {
		set(Pawn, file, 3)
	}
	return &pieces
}

// Start returns a board at the start of a game.
func Start() *Board {
	b := new(Board)
	b.Setup(StartingPieces(), Red, 0)
	return b
}
