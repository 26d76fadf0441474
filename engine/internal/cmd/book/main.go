// Command book builds the opening book from master games, the table that gives
// positions their ECCO codes, and the line that leads into each opening. It tries the
// table on games held out from it.
//
//	book -masters games.tsv.gz [-o book.bin] [-spans spans.bin] [-lines lines.tsv]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/book"
	"xiangqibot/engine/internal/cmd/internal/masters"
)

func main() {
	path := flag.String("masters", "", "master games (.tsv.gz)")
	output := flag.String("o", "engine/internal/book/book.bin", "where to write the book")
	spans := flag.String("spans", "engine/internal/book/spans.bin", "where to write the positions' codes")
	lines := flag.String("lines", "engine/internal/book/lines.tsv", "where to write the openings' lines")
	plies := flag.Int("plies", 30, "how far to follow each game")
	fewest := flag.Int("games", 3, "fewest games that put a move in the book")
	flag.Parse()
	games, err := masters.Read(*path)
	if err != nil {
		log.Fatal(err)
	}
	positions := collect(games, *plies, *fewest)
	data := book.Encode(positions)
	if err := os.WriteFile(*output, data, 0o644); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d games, %d positions, %d bytes\n", len(games), len(positions), len(data))
	classifier := classify(games)
	if err := errors.Join(os.WriteFile(*spans, classifier, 0o644), writeLines(*lines, games, classifier)); err != nil {
		log.Fatal(err)
	}
}

type choice struct {
	key  uint64
	move board.Move
}

type tally struct{ games, points int }

func collect(games []masters.Game, plies, fewest int) map[uint64][]book.Entry {
	tallies := map[choice]tally{}
	for _, game := range games {
		b := board.Start()
		for _, m := range game.Moves[:min(plies, len(game.Moves))] {
			if b.Recurrence(0) > 0 {
				break
			}
			key, mirrored := book.Locate(b)
			c := choice{key, m}
			if mirrored {
				c.move = m.Mirrored()
			}
			tallies[c] = tally{tallies[c].games + 1, tallies[c].points + game.Points(b.Turn())}
			b.Make(m)
		}
	}
	positions := map[uint64][]book.Entry{}
	for c, t := range tallies {
		if t.games >= fewest {
			positions[c.key] = append(positions[c.key], book.Entry{Move: c.move, Games: t.games, Score: float64(t.points) / float64(2*t.games)})
		}
	}
	return positions
}
