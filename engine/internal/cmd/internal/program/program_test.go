package program

import (
	"context"
	"os"
	"strings"
	"testing"

	"xiangqibot/engine"
	"xiangqibot/engine/uci"
)

const asEngine = "serve-uci"

// TestMain lets the test binary stand in for another engine.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != asEngine {
		m.Run()
	} else if uci.Serve(context.Background(), os.Stdin, os.Stdout, uci.Options{}) != nil {
		os.Exit(1)
	}
}

func TestSearchFromAFENAmongGivenMoves(t *testing.T) {
	p, err := Start(os.Args[0]+" "+asEngine, []string{"Hash=1"})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	start, err := engine.ParseFEN("4k4/R8/9/9/9/9/9/9/9/1R1K5 w")
	if err != nil {
		t.Fatal(err)
	}
	slow := engine.Move{From: engine.NewSquare(3, 0), To: engine.NewSquare(3, 1)}
	got, err := p.Search(engine.NewGame(start), "depth 8", []engine.Move{slow})
	if want := (Answer{slow, Mate, true}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestABadOptionIsRefused(t *testing.T) {
	for option, want := range map[string]string{"Style=Risky": "no option", "Hash=0": "not a number from 1"} {
		if _, err := Start(os.Args[0]+" "+asEngine, []string{option}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", option, err, want)
		}
	}
}

func TestRanksFromOneToTen(t *testing.T) {
	p := Program{firstRank: 1}
	got, err := p.readAnswer("info score cp 9\ninfo score mate -3 pv h10g8\nbestmove h10g8 ponder h1g3\n")
	if err != nil || got.Move.String() != "h9g7" || got.Score != -Mate || p.spell([]engine.Move{got.Move}) != " h10g8" {
		t.Errorf("got %+v, %v", got, err)
	}
}
