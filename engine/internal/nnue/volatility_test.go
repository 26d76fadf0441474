package nnue

import (
	"path/filepath"
	"testing"

	"xiangqibot/engine/internal/board"
)

func volatilityAfter(n *Network, moves ...string) Volatility {
	b := board.Start()
	for _, text := range moves {
		m, _ := board.ParseMove(text)
		b.Make(m)
	}
	var survey board.Survey
	b.Survey(&survey)
	return n.Volatility(NewEvaluator(n).Facts(b, &survey), b.Turn())
}

func TestAnOpenCentralCannonIsMoreVolatileThanTheStart(t *testing.T) {
	opened := []string{"h2e2", "a6a5", "e2e6", "a5a4", "e6e4"}
	if calm, sharp := volatilityAfter(Default()), volatilityAfter(Default(), opened...); sharp.Fall <= calm.Fall || sharp.Rise <= calm.Rise {
		t.Errorf("the start has %+v, and the open cannon %+v", calm, sharp)
	}
	if v := volatilityAfter(Frozen(), opened...); v != (Volatility{}) {
		t.Errorf("the lower levels' margins would move by %+v", v)
	}
}

func TestVolatilitiesSurviveTheirFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "network.bin")
	if err := Default().Save(path); err != nil {
		t.Fatal(err)
	}
	if n, err := Load(path); err != nil || n.Volatilities != Default().Volatilities || *n.Policy != *Default().Policy {
		t.Errorf("the file reads back otherwise: %v", err)
	}
}
