package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/book"
	"xiangqibot/engine/internal/cmd/internal/masters"
)

// linePlies is as far as a game's opening is classified.
const linePlies = 24

// irregular stands for A00, the code of every first move that has no other. No master's game has it.
var irregular = book.CodedGame{Moves: []board.Move{board.NewMove(board.NewSquare(4, 3), board.NewSquare(4, 4))}}

// An opened game is the start of one, with the key of its position after each move.
type opened struct {
	moves []board.Move
	keys  []uint64
}

// open mirrors a game if need be. The names of openings take Red to begin on the right wing.
func open(moves []board.Move) opened {
	game, b := opened{}, board.Start()
	for _, m := range moves[:min(len(moves), linePlies)] {
		if moves[0].From().File() < 4 {
			m = m.Mirrored()
		}
		b.Make(m)
		game.moves, game.keys = append(game.moves, m), append(game.keys, b.Key())
	}
	return game
}

func writeLines(path string, games []masters.Game, classifier book.Classifier) error {
	byCode, reached := map[book.Code][]opened{irregular.Code: {open(irregular.Moves)}}, map[uint64]int{}
	for _, game := range games {
		if code, coded := book.ParseCode(game.ECCO); coded && len(game.Moves) > 0 {
			start := open(game.Moves)
			byCode[code] = append(byCode[code], start)
			for _, key := range start.keys {
				reached[key]++
			}
		}
	}
	var table strings.Builder
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		span := book.Span{First: code, Last: code}
		if !slices.ContainsFunc(book.Openings(), func(o book.Opening) bool { return o.Span == span }) {
			fmt.Fprintf(&table, "%s\t%s\n", code, commonestWay(byCode[code], typical(span, byCode[code], reached, classifier)))
		}
	}
	return os.WriteFile(path, []byte(table.String()), 0o644)
}

// typical returns the key of the position that stands for a code: the commonest one in which its
// games are first classified as it. Failing that, it is the one that best tells them from other games.
func typical(span book.Span, games []opened, reached map[uint64]int, classifier book.Classifier) uint64 {
	entered, through, plies := map[uint64]int{}, map[uint64]int{}, map[uint64]int{}
	for _, game := range games {
		for ply, key := range game.keys {
			through[key]++
			plies[key] = ply
		}
		for ply, key := range game.keys {
			if found, known := classifier.Classify(game.moves[:ply+1]); known && found == span {
				entered[key]++
				break
			}
		}
	}
	merit := func(key uint64) float64 { return float64(through[key]*through[key]) / float64(max(reached[key], 1)) }
	return slices.MaxFunc(slices.Sorted(maps.Keys(through)), func(a, b uint64) int {
		return cmp.Or(entered[a]-entered[b], cmp.Compare(merit(a), merit(b)), plies[b]-plies[a])
	})
}

// commonestWay returns the order of moves by which most of some games reach a position.
func commonestWay(games []opened, key uint64) string {
	counts := map[string]int{}
	for _, game := range games {
		if ply := slices.Index(game.keys, key); ply >= 0 {
			counts[strings.Trim(fmt.Sprint(game.moves[:ply+1]), "[]")]++
		}
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}
