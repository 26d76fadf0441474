// Package masters reads a collection of master games: a gzipped table with a
// header line and the columns result, ECCO code and ICCS moves.
package masters

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"os"
	"strings"

	"xiangqibot/engine/internal/board"
)

// Game is one game from the usual start.
type Game struct {
	RedPoints int // 2 for a win, 1 for a draw, 0 for a loss
	ECCO      string
	Moves     []board.Move
}

// Points returns a side's share of the game's two points.
func (g Game) Points(s board.Side) int {
	if s == board.Red {
		return g.RedPoints
	}
	return 2 - g.RedPoints
}

// Read returns the finished games of a file, having checked every move.
func Read(path string) ([]Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var games []Game
	lines := bufio.NewScanner(text)
	for number := 1; lines.Scan(); number++ {
		columns := strings.Split(lines.Text(), "\t")
		points, finished := redPoints[columns[0]]
		if !finished || len(columns) != 3 {
			continue
		}
		moves, err := readMoves(columns[2])
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, number, err)
		}
		games = append(games, Game{points, columns[1], moves})
	}
	if lines.Err() == nil && len(games) == 0 {
		return nil, fmt.Errorf("%s holds no finished game", path)
	}
	return games, lines.Err()
}

var redPoints = map[string]int{"1-0": 2, "1/2-1/2": 1, "0-1": 0}

func readMoves(text string) (moves []board.Move, err error) {
	b := board.Start()
	for word := range strings.FieldsSeq(text) {
		m, ok := board.ParseMove(word)
		if !ok || !b.Plausible(m) || !b.Legal(m) {
			return nil, fmt.Errorf("%q is not a legal move", word)
		}
		b.Make(m)
		moves = append(moves, m)
	}
	return moves, nil
}
