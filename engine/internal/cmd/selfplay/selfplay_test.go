package main

import (
	"math/rand/v2"
	"testing"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/nnue"
)

func TestSamplesAreQuietAndLabelledForTheirMover(t *testing.T) {
	pieces := board.StartingPieces()
	pieces[board.NewSquare(0, 9)], pieces[board.NewSquare(8, 9)] = board.Empty, board.Empty
	var b board.Board
	b.Setup(pieces, board.Red, 0)
	p := player{alphabeta.New(1, 1, nnue.Default()), rand.New(rand.NewPCG(1, 1))}
	game := p.play(&b, untilClear)
	if len(game) < 2 {
		t.Fatalf("%d samples", len(game))
	}
	for _, s := range game {
		red := s.Turn == board.Red // who is two chariots up
		if s.Places.SetUp(&b, s.Turn); s.Quiet && b.InCheck() || s.Score > 0 != red || s.Points == 2 != red || s.Points == 1 || s.Lot != game[0].Lot {
			t.Errorf("%+v", s)
		}
	}
}

func TestAShortGameIsLeftUnfinishedInTheEnding(t *testing.T) {
	pieces := board.StartingPieces()
	for sq, p := range pieces {
		if p != board.Empty && (p.Kind() == board.Chariot || p.Kind() == board.Cannon) {
			pieces[sq] = board.Empty
		}
	}
	var b board.Board
	b.Setup(pieces, board.Red, 0)
	p := player{alphabeta.New(1, 1, nnue.Default()), rand.New(rand.NewPCG(1, 1))}
	game := p.play(&b, whileClose)
	if len(game) != winningPlies {
		t.Errorf("with only horses left, it played %d plies", len(game))
	}
	for _, s := range game {
		if s.Points != samples.Unfinished {
			t.Errorf("%+v", s)
		}
	}
}

func TestALeadThatGetsNowhereIsADraw(t *testing.T) {
	var pieces [board.Squares]board.Piece
	for sq, p := range board.StartingPieces() {
		if kind := p.Kind(); kind <= board.Elephant || kind == board.Chariot && sq == 0 {
			pieces[sq] = p // a chariot cannot beat a full guard
		}
	}
	var b board.Board
	b.Setup(&pieces, board.Red, 0)
	p := player{alphabeta.New(1, 1, nnue.Default()), rand.New(rand.NewPCG(1, 1))}
	game := p.play(&b, untilClear)
	for i, s := range game {
		if s.Points != 1 || s.Last != (i == len(game)-1) {
			t.Errorf("%+v", s)
		}
	}
}
