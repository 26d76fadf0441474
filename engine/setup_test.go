package engine_test

import (
	"errors"
	"fmt"
	"testing"

	"xiangqibot/engine"
)

func TestASetupBecomesAPositionOnceItIsLegal(t *testing.T) {
	var setup engine.Setup
	setup = setup.With(engine.NewSquare(4, 0), engine.Piece{Side: engine.Red, Kind: engine.General})
	setup = setup.With(engine.NewSquare(3, 9), engine.Piece{Side: engine.Black, Kind: engine.General}).WithTurn(engine.Black)
	if position, err := setup.Position(); err != nil || position.FEN() != "3k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1" {
		t.Errorf("got %v, %v", position, err)
	}
	if _, err := setup.Without(engine.NewSquare(3, 9)).Position(); err == nil {
		t.Error("a position lacks a general")
	}
}

func TestAnImpossibleSetupNamesThePiecesAtFault(t *testing.T) {
	for fen, want := range map[string]string{
		"9/9/9/9/9/9/9/9/9/9 w - - 0 1":          "general-count []",
		"3k5/9/9/9/9/9/9/9/9/4KK3 w - - 0 1":     "general-count [e0 f0]",
		"3k5/9/9/9/9/9/9/9/9/RRR1K4 w - - 7 9":   "too-many-pieces [a0 b0 c0]",
		"3k5/9/9/9/4A4/9/9/9/9/4K4 w - - 0 1":    "misplaced-piece [e5]",
		"4k4/9/9/9/9/9/9/9/9/4K4 b - - 0 1":      "generals-facing [e0 e9]",
		"3k5/9/9/9/9/9/9/9/9/3RK4 w - - 100 200": "waiting-in-check [d9]",
	} {
		setup, err := engine.ParseSetup(fen)
		if err != nil || setup.FEN() != fen {
			t.Fatalf("%s is read as %s, %v", fen, setup.FEN(), err)
		}
		_, err = setup.Position()
		if fault, ok := errors.AsType[*engine.FENError](err); !ok || fmt.Sprintf("%s %v", fault.Fault, fault.Points) != want {
			t.Errorf("%s gives %#v, want %s", fen, err, want)
		}
	}
}
