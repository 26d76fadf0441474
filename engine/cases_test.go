package engine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xiangqibot/engine"
)

// cases returns the rows of a file in testdata, each by the header's names.
func cases(t testing.TB, name string) []map[string]string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(data), "\n"), "\n")
	if len(lines) < 2 {
		t.Fatalf("%s has no cases", name)
	}
	header := strings.Split(lines[0], "\t")
	rows := make([]map[string]string, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = map[string]string{}
		for column, value := range strings.Split(line, "\t") {
			rows[i][header[column]] = value
		}
	}
	return rows
}

func position(t testing.TB, fen string) engine.Position {
	t.Helper()
	p, err := engine.ParseFEN(fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func move(t testing.TB, iccs string) engine.Move {
	t.Helper()
	m, err := engine.ParseICCS(iccs)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func played(t testing.TB, fen, moves string) *engine.Game {
	t.Helper()
	game := engine.NewGame(position(t, fen))
	for text := range strings.FieldsSeq(moves) {
		if err := game.PlayText(text); err != nil {
			t.Fatalf("%s, ply %d: %v", fen, game.Plies()+1, err)
		}
	}
	return game
}

var startFEN = engine.Start().FEN()
