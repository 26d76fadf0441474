package main

import (
	"math/rand/v2"
	"testing"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/nnue"
)

func TestSamplesAreQuietAndLabelledForTheirMover(t *testing.T) {
	pieces := board.StartingPieces()
	pieces[board.NewSquare(0, 9)], pieces[board.NewSquare(8, 9)] = board.Empty, board.Empty
	var b board.Board
	b.Setup(pieces, board.Red, 0)
	p := player{alphabeta.New(1, 1, nnue.Default()), rand.New(rand.NewPCG(1, 1))}
	game := p.play(&b)
	if len(game) < 2 {
		t.Fatalf("%d samples", len(game))
	}
	for _, s := range game {
		red := s.Turn == board.Red // who is two chariots up
		if s.SetUp(&b); b.InCheck() || s.Score > 0 != red || s.Points == 2 != red || s.Points == 1 || s.Lot != game[0].Lot {
			t.Errorf("%+v", s)
		}
	}
}

func TestRamblesReachOnlyLegalPositions(t *testing.T) {
	p := player{random: rand.New(rand.NewPCG(1, 1))}
	var b board.Board
	for range 500 {
		for _, s := range p.ramble([]masters.Game{{}}) {
			if s.SetUp(&b); b.Exposed(board.Red) || b.Exposed(board.Black) || int(s.Score) != eval.Evaluate(&b) {
				t.Fatalf("%+v", s)
			}
		}
	}
}
