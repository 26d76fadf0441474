package collection

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"xiangqibot/engine"
)

// table is written by engine/internal/cmd/puzzles; docs/puzzle-set.md describes it
// and credits its source.
//
//go:embed puzzles.tsv
var table string

// embedded is in the order of the IDs, which is as good as shuffled.
var embedded = sync.OnceValue(func() (puzzles []Puzzle) {
	_, rows, _ := strings.Cut(table, "\n")
	for row := range strings.Lines(rows) {
		p, err := parse(strings.Split(strings.TrimSpace(row), "\t"))
		if err != nil {
			panic(fmt.Sprintf("puzzles.tsv, line %d: %v", len(puzzles)+2, err))
		}
		puzzles = append(puzzles, p)
	}
	slices.SortFunc(puzzles, func(a, b Puzzle) int { return cmp.Compare(a.ID, b.ID) })
	return puzzles
})

// parse reads a row, whose FEN stands one move before the puzzle.
func parse(columns []string) (Puzzle, error) {
	before, err := engine.ParseFEN(columns[0])
	if err != nil {
		return Puzzle{}, err
	}
	words := strings.Fields(columns[1])
	moves := make([]engine.Move, len(words))
	for i, word := range words {
		if moves[i], err = engine.ParseICCS(word); err != nil {
			return Puzzle{}, err
		}
	}
	start, err := before.Play(moves[0])
	if err != nil {
		return Puzzle{}, err
	}
	rating, err := strconv.Atoi(columns[3])
	p := Puzzle{
		ID:       fmt.Sprintf("%08x", start.Key()>>32),
		Start:    start,
		LastMove: &moves[0],
		Solution: moves[1:],
		Goal:     Goal(columns[2]),
		Grade:    min(len(moves)/2, TopGrade),
		Rating:   rating,
		Retired:  columns[6] == "true",
	}
	p.themes = append(themesOf(tasks, &p), p.Ideas()...)
	return p, err
}

// All returns every puzzle that is dealt, in the order of their IDs.
func All() []Puzzle {
	return slices.DeleteFunc(slices.Clone(embedded()), func(p Puzzle) bool { return p.Retired })
}

// ByID finds a puzzle, even a retired one.
func ByID(id string) (Puzzle, bool) {
	i, found := indexOf(id)
	if !found {
		return Puzzle{}, false
	}
	return embedded()[i], true
}

func indexOf(id string) (int, bool) {
	return slices.BinarySearchFunc(embedded(), id, func(p Puzzle, id string) int { return cmp.Compare(p.ID, id) })
}
