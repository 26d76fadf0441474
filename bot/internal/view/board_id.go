package view

// GameKind is the kind of a game's board, which any feature may show.
const GameKind = "game"

// A BoardID names a board that a reply can be meant for. The zero value names none.
type BoardID struct {
	// Kind says whose board it is. It is stored, so its name never changes.
	Kind string `json:"k"`
	ID   int64  `json:"i"`
	// Part tells boards apart where the number does not.
	Part string `json:"p,omitempty"`
}

// GameBoard names a game's board.
func GameBoard(gameID int64) BoardID { return BoardID{Kind: GameKind, ID: gameID} }

// Showing returns the draft as one that shows a board.
func (d Draft) Showing(board BoardID) Draft {
	d.Shows = board
	return d
}
