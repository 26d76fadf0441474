package main

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/nnue"
)

// randomSamples labels random play with the hand-written evaluation.
func randomSamples(random *rand.Rand, count int) (all []samples.Sample) {
	for b := board.Start(); len(all) < count; {
		var list board.MoveList
		if b.LegalMoves(&list); list.Len == 0 || b.Plies() > 80 {
			b = board.Start()
			continue
		}
		b.Make(list.Moves[random.IntN(list.Len)])
		s := samples.Of(b)
		s.Score, s.Points = int16(eval.Evaluate(b)), 1
		all = append(all, s)
	}
	return all
}

func TestTrainingLearnsAndTheEngineAgrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	training, unseen := randomSamples(random, 20_000), randomSamples(random, 1000)
	*passes, *batchSize = 2, 512
	trainer := new(trainer)
	trainer.weights.randomise(random)
	before := trainer.weights.meanError(unseen)
	for pass := range *passes {
		trainer.pass(training, pass, random)
	}
	if after := trainer.weights.meanError(unseen); after > before*2/3 {
		t.Errorf("the error went from %f to %f", before, after)
	}
	network := trainer.weights.quantise()
	trainer.weights.restore(network)
	var b board.Board
	var r reading
	for _, s := range unseen[:100] {
		s.SetUp(&b)
		r.look(&s, false)
		if got, want := nnue.NewEvaluator(network).Evaluate(&b), float64(trainer.weights.logit(&r))*eval.Logit; math.Abs(float64(got)-want) > 2 {
			t.Fatalf("the engine says %d, the trainer %.1f", got, want)
		}
	}
}

func TestVectorRoutinesAgreeWithTheirPlainTwins(t *testing.T) {
	type outcome struct {
		rows            layer
		units, gradient row
	}
	var m model
	m.randomise(rand.New(rand.NewPCG(2, 2)))
	m.rows[biasRow][0], m.rows[biasRow][1] = 2, -2 // clipped at either end
	picks, weights := []uint16{3, 700, biasRow}, &m.output[0][0]
	fast, plain := &outcome{rows: m.rows}, &outcome{rows: m.rows}
	sumRows(&fast.units, &fast.rows, picks)
	sumRowsPlain(&plain.units, &plain.rows, picks)
	sums := []float32{activate(&fast.units, weights), activatePlain(&plain.units, weights)}
	backward(&fast.units, weights, &fast.gradient, 0.5)
	backwardPlain(&plain.units, weights, &plain.gradient, 0.5)
	addToRows(&fast.units, &fast.rows, picks)
	addToRowsPlain(&plain.units, &plain.rows, picks)
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
	if !near(sums[0], sums[1]) || !slices.EqualFunc(fast.gradient[:], plain.gradient[:], near) || !slices.EqualFunc(fast.rows[700][:], plain.rows[700][:], near) {
		t.Error("they differ")
	}
}

func TestSamplesSurviveTheirFileAndAnUnfinishedRecord(t *testing.T) {
	want, path := randomSamples(rand.New(rand.NewPCG(3, 3)), 50), filepath.Join(t.TempDir(), "samples.bin")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := samples.Write(file, want); err != nil {
		t.Fatal(err)
	}
	if _, err := file.Write([]byte{1, 2, 3}); err != nil {
		t.Fatal(err)
	}
	if got, err := samples.Read([]string{path}); err != nil || !slices.Equal(got, want) {
		t.Errorf("%d samples came back, %v", len(got), err)
	}
}

func TestTargetsLookAheadWithinTheirOwnGame(t *testing.T) {
	all := []samples.Sample{
		{Lot: 1, Turn: board.Red, Score: 0},
		{Lot: 1, Turn: board.Black, Score: -200},
		{Lot: 2, Turn: board.Red, Score: -300, Clock: 60},
	}
	setTargets(all, 0.5)
	if got, want := []int16{all[0].Score, all[1].Score, all[2].Score}, []int16{97, -200, -400}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
