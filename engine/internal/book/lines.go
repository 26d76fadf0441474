package book

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"xiangqibot/engine/internal/board"
)

// lines.tsv has the masters' usual way into each code that has no name to itself: the code, and the moves.
//
//go:embed lines.tsv
var lineTable string

// Lines returns [Openings], and then each other code with the name of the opening that holds it.
var Lines = sync.OnceValue(func() []Opening {
	all := slices.Clone(Openings())
	for row := range strings.Lines(lineTable) {
		written, moves, _ := strings.Cut(row, "\t")
		code, _ := ParseCode(written)
		line := Describe(Span{code, code})
		line.Moves = parseMoves(moves)
		all = append(all, line)
	}
	return all
})

func parseMoves(written string) (moves []board.Move) {
	for word := range strings.FieldsSeq(written) {
		m, _ := board.ParseMove(word)
		moves = append(moves, m)
	}
	return moves
}

var linesByEnd = sync.OnceValue(func() map[uint64][]board.Move {
	byEnd := map[uint64][]board.Move{}
	for _, line := range Lines() {
		b := board.Start()
		for _, m := range line.Moves {
			b.Make(m)
		}
		byEnd[b.Key()] = line.Moves
	}
	return byEnd
})

// LineTo returns the moves of a line that ends in the position with a key, or nil.
func LineTo(key uint64) []board.Move { return linesByEnd()[key] }
