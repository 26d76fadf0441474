package main

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"xiangqibot/engine/internal/alphabeta"
)

func TestTuningFindsTheConstantThatMatters(t *testing.T) {
	const pairs = 5000
	start, random := alphabeta.DefaultTuning, rand.New(rand.NewPCG(1, 1))
	best := 1.5 * float64(start.Futility)
	strength := func(tuning *alphabeta.Tuning) float64 {
		return -100 * math.Pow(math.Log(float64(tuning.Futility)/best), 2)
	}
	tuner := newTuner(start)
	for pair := range pairs {
		nudges, lead := draw(random), -2
		for range 2 {
			if random.Float64() < expectedScore(strength(tuner.tuning(nudges, 1))-strength(tuner.tuning(nudges, -1))) {
				lead += 2
			}
		}
		tuner.learn(nudges, lead, float64(pair)/pairs)
	}
	if got := tuner.tuning(nil, 0); math.Abs(float64(got.Futility)/best-1) > 0.15 || math.Abs(float64(got.Hope)/float64(start.Hope)-1) > 0.3 {
		t.Errorf("it went from %+v to %+v", start, got)
	}
}

func TestTuningByGamesWritesAFileThatLoads(t *testing.T) {
	m, path := match{games: 12, openingPlies: 6, adjudicate: true}, filepath.Join(t.TempDir(), "tuning.json")
	if err := m.tune(path, "depth 5", 1); err == nil {
		t.Error("it tunes by depth, at which every pruning would seem to lose")
	}
	if err := m.tune(path, "nodes 100", 1); err != nil {
		t.Fatal(err)
	}
	if tuning, err := alphabeta.LoadTuning(path); err != nil || *tuning == *alphabeta.DefaultTuning {
		t.Errorf("%+v, %v", tuning, err)
	}
}

func TestTuningTakesALimitOfTimeOrOfNodes(t *testing.T) {
	if limits, ok := parseLimit("movetime 5"); !ok || limits.Time != 5*time.Millisecond || limits.Nodes != 0 {
		t.Errorf("movetime 5 gives %+v", limits)
	}
	if limits, ok := parseLimit("nodes 100"); !ok || limits.Time != 0 || limits.Nodes != 100 {
		t.Errorf("nodes 100 gives %+v", limits)
	}
	for _, text := range []string{"", "depth 5", "nodes 0", "movetime"} {
		if _, ok := parseLimit(text); ok {
			t.Errorf("%q is taken", text)
		}
	}
}
