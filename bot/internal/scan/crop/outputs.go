package crop

// The finder looks at a point and its surroundings. It scores what is there, and
// then measures where that is, as a fraction of its window, and how large.
const (
	FinderCells = 1.5 // the width of its window

	Piece         = 9  // the scores before it are those of Junction
	Nothing       = 10 // no point of a board
	FinderClasses = 11

	OffsetX   = FinderClasses // to the crossing, or to the middle of the piece's character
	OffsetY   = FinderClasses + 1
	GlyphSize = FinderClasses + 2

	// FinderScale multiplies the three measures, to bring them near the size of the scores.
	FinderScale = 10
)

// Junction returns the finder's class for the lines that meet at an empty point:
// a cross, or one of four tees or four corners. Rows count from the top.
func Junction(column, row int) int {
	across, down := 1, 1
	switch column {
	case 0:
		across = 0
	case 8:
		across = 2
	}
	switch {
	case row == 0, row == 5 && across == 1:
		down = 0
	case row == 9, row == 4 && across == 1:
		down = 2
	}
	return 3*down + across
}

// The namer looks closely at a piece. It scores its kind, and then says which way round its shades are.
const (
	NamerGlyphs = 1.4 // the width of its window, in characters

	Kinds        = 7 // the first scores are those of engine.Kind
	Empty        = 7
	Foreign      = 8 // a piece of another game, or one that is face down
	NamerClasses = 9

	LightFace = NamerClasses // 1 for dark ink on a light face, and -1 for the reverse
)
