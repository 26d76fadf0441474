package main

import (
	"encoding/binary"
	"errors"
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

// randomSamples labels random play with its count of material. Each is a game of its own.
func randomSamples(random *rand.Rand, count int) (all []samples.Sample) {
	for b := board.Start(); len(all) < count; {
		var list board.MoveList
		if b.LegalMoves(&list); list.Len == 0 || b.Plies() > 80 {
			b = board.Start()
			continue
		}
		b.Make(list.Moves[random.IntN(list.Len)])
		s := samples.Of(b)
		s.Score, s.Points, s.Quiet, s.Lot, s.Last = int16(eval.Material(b)), 1, true, 255, true
		all = append(all, s)
	}
	return all
}

// plainExamples teaches each sample's own score.
func plainExamples(game []samples.Sample) []example {
	var x examples
	x.addGame(game, 0, 0)
	return x.training
}

func firstMove(text string) example {
	m, _ := board.ParseMove(text)
	return exampleOf(board.Start(), m)
}

func TestTrainingLearnsAndTheEngineAgrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	training, unseen := plainExamples(randomSamples(random, 20_000)), plainExamples(randomSamples(random, 1000))
	*passes, *batchSize, *peakRate = 2, 256, 0.003
	trainer := newTrainer(new(nnue.Network), random)
	before := trainer.weights.meanError(unseen)
	trainer.fit(training, random)
	if after := trainer.weights.meanError(unseen); after > before*2/3 {
		t.Errorf("the error went from %f to %f", before, after)
	}
	network := trainer.weights.quantise()
	trainer.weights.restore(network)
	var b board.Board
	var survey board.Survey
	var r reading
	for _, e := range unseen[:100] {
		e.setUp(&b)
		b.Survey(&survey)
		r.look(&b, 0)
		if got, want := nnue.NewEvaluator(network).Evaluate(&b, &survey), float64(trainer.weights.logit(&r))*eval.Logit; math.Abs(float64(got)-want) > 2 {
			t.Fatalf("the engine says %d, the trainer %.1f", got, want)
		}
	}
}

func TestAWholeRetreatUndoesTheTraining(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	all, trainer := plainExamples(randomSamples(random, 1000)), newTrainer(nnue.Frozen(), random)
	before := trainer.weights.meanError(all)
	*passes, *batchSize, *peakRate = 8, 100, 0.003
	if trainer.fit(all, random); trainer.weights.meanError(all) > before*0.9 {
		t.Fatal("it has learnt nothing")
	}
	if trainer.retreat(1); math.Abs(trainer.weights.meanError(all)-before) > 1e-6 {
		t.Errorf("the error is %f, and was %f", trainer.weights.meanError(all), before)
	}
}

func TestVectorRoutinesAgreeWithTheirPlainTwins(t *testing.T) {
	const units, weights, gradient, mean, variance, firstRow = 0, 1, 2, 3, 4, 5
	random, fast := rand.New(rand.NewPCG(2, 2)), make([]strip, 12)
	for row := range fast {
		for i := range fast[row] {
			fast[row][i] = random.Float32()*2 - 0.9 // the units are clipped at either end
		}
	}
	fast[variance] = strip{}
	plain, picks := slices.Clone(fast), []uint16{0, 3, 6}
	settings := [settingCount]float32{0.01, 0.1, 0.2, 0.3, 0.001, -0.5, 0.6, 0.001}
	sumRows(&fast[units], fast[firstRow:], picks)
	sumRowsPlain(&plain[units], plain[firstRow:], picks)
	sums := []float32{activate(&fast[units], &fast[weights]), activatePlain(&plain[units], &plain[weights])}
	sums = append(sums, dot(&fast[mean], &fast[weights]), dotPlain(&plain[mean], &plain[weights]))
	addScaled(&fast[gradient], &fast[mean], 0.3)
	addScaledPlain(&plain[gradient], &plain[mean], 0.3)
	backward(&fast[units], &fast[weights], &fast[gradient], 0.5)
	backwardPlain(&plain[units], &plain[weights], &plain[gradient], 0.5)
	addToRows(&fast[units], fast[firstRow:], picks)
	addToRowsPlain(&plain[units], plain[firstRow:], picks)
	adam(&fast[weights], &fast[gradient], &fast[mean], &fast[variance], &fast[firstRow], &settings)
	adamPlain(&plain[weights], &plain[gradient], &plain[mean], &plain[variance], &plain[firstRow], &settings)
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
	if !near(sums[0], sums[1]) || !near(sums[2], sums[3]) || !slices.EqualFunc(fast, plain, func(a, b strip) bool { return slices.EqualFunc(a[:], b[:], near) }) {
		t.Error("they differ")
	}
}

func TestSamplesSurviveTheirFileAndAnUnfinishedGame(t *testing.T) {
	want, path := randomSamples(rand.New(rand.NewPCG(3, 3)), 50), filepath.Join(t.TempDir(), "samples.bin")
	// A whole sample that is not its game's last, and part of another.
	cutShort, err := binary.Append(nil, binary.LittleEndian, samples.Of(board.Start()))
	if cutShort = append(cutShort, 1, 2, 3); err != nil {
		t.Fatal(err)
	}
	for held := 0; held < len(want); held += 25 {
		file, err := samples.Open(path)
		if err != nil || file.Quiet() != held {
			t.Fatalf("%+v, %v", file, err)
		}
		if err := errors.Join(file.Add(want[held:held+25]), file.Close()); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(path)
		if err := errors.Join(err, os.WriteFile(path, append(data, cutShort...), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	var got []samples.Sample
	if err := samples.Read(path, func(game []samples.Sample) { got = append(got, game...) }); err != nil || !slices.Equal(got, want) {
		t.Errorf("%d samples came back, %v", len(got), err)
	}
}

func TestExamplesLookAheadAndBackWithinTheirOwnGame(t *testing.T) {
	opening, path := firstMove("h2e2").move, filepath.Join(t.TempDir(), "samples.bin")
	data, err := binary.Append(nil, binary.LittleEndian, []samples.Sample{
		{Turn: board.Red, Score: 0, Points: 2, Move: opening, Quiet: true, Lot: 255},
		{Turn: board.Black, Score: -200, Points: 0, Move: opening, Quiet: true, Lot: 255, Last: true},
		{Turn: board.Red, Score: -300, Clock: 60, Points: 1, Quiet: true, Lot: 255, Last: true},
		{Turn: board.Black, Score: 200, Points: samples.Unfinished, Quiet: true, Lot: 255, Last: true},
		{Turn: board.Red, Lot: 255, Last: true},
		{Turn: board.Red, Quiet: true, Last: true},
	})
	if err := errors.Join(err, os.WriteFile(path, data, 0o644)); err != nil {
		t.Fatal(err)
	}
	*hindsight, *resultShare = 0.5, 0
	x, err := readExamples([]string{path})
	if err != nil || len(x.training) != 4 || len(x.heldOut) != 1 {
		t.Fatalf("%+v, %v", x, err)
	}
	// Red's chances are 0.5, 0.671 and 0.193, and a game's end is half its result, if it has one.
	results, lasts := []float64{0.627, 1 - 0.753, 0.270, 0.671}, []board.Move{board.NoMove, opening, board.NoMove, board.NoMove}
	for i, e := range x.training {
		if math.Abs(e.result()-results[i]) > 0.001 || e.last != lasts[i] {
			t.Errorf("example %d expects %f after %v", i, e.result(), e.last)
		}
	}
}

func TestEachPassGivesEachExampleOnce(t *testing.T) {
	*batchSize = 2
	ours, theirs := []example{{target: 0}, {target: 1}, {target: 2}}, []example{{target: 3}, {target: 4}}
	var given [5]int
	var done float64
	for batch, progress := range batches(ours, theirs, 3, rand.New(rand.NewPCG(1, 1))) {
		for _, e := range batch {
			given[e.target]++
		}
		done = progress
	}
	if given != [5]int{3, 3, 3, 3, 3} || done != 1 {
		t.Errorf("given %v times, and %v done", given, done)
	}
}

func TestDrawishMaterialIsScaledOnce(t *testing.T) {
	var pieces [board.Squares]board.Piece
	for sq, p := range board.StartingPieces() {
		if kind := p.Kind(); kind <= board.Elephant || kind == board.Chariot && sq == 0 {
			pieces[sq] = p
		}
	}
	var b board.Board
	b.Setup(&pieces, board.Red, 0)
	const lead = 1000
	s := samples.Of(&b)
	s.Score, s.Quiet, s.Lot = int16(eval.Temper(&b, lead)), true, 255
	e, m := plainExamples([]samples.Sample{s})[0], new(model)
	*m.term(outputBias) = lead / float32(eval.Logit)
	if got, _ := new(forecast).predict(m, &e, 0); s.Score > lead/2 || math.Abs(got-e.result()) > 0.001 {
		t.Errorf("the network that gave the score %d would be taught %f, not %f", s.Score, e.result(), got)
	}
}
