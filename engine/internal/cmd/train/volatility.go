package main

import (
	"math"
	"math/rand/v2"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/nnue"
)

const (
	// A reach learns the distance that this share of searches stay within.
	reachShare = 0.92
	// usualReach is that distance over all positions, either way.
	usualReach = 110
	reachRate  = 0.01
	// volatilitySamples are plenty for so few weights.
	volatilitySamples = 4_000_000
)

// A reach learns how far a search goes one way from the network's score. It
// holds what each fact adds to the logarithm of that distance.
type reach [2 * nnue.Facts]float64

// learn takes a step of quantile regression.
func (r *reach) learn(facts []uint16, mover board.Side, distance int, rate float64) {
	var logarithm float64
	for _, fact := range facts {
		logarithm += r[fact^uint16(mover)]
	}
	step := rate * (reachShare - 1)
	if float64(distance) > usualReach*math.Exp(logarithm) {
		step = rate * reachShare
	}
	for _, fact := range facts {
		r[fact^uint16(mover)] += step
	}
}

// volatilityTrainer fits a network's volatilities afresh, to its own scores.
type volatilityTrainer struct {
	evaluator  *nnue.Evaluator
	board      board.Board
	fall, rise reach
}

// learn leaves out lopsided scores, and those that have faded towards the move limit.
func (t *volatilityTrainer) learn(s *samples.Sample, rate float64) {
	const lopsided, faded = 800, 20
	b := &t.board
	if s.Places.SetUp(b, s.Turn); b.InCheck() || s.Clock > faded {
		return
	}
	var survey board.Survey
	b.Survey(&survey)
	score := eval.Temper(b, t.evaluator.Evaluate(b, &survey))
	if max(score, -score) > lopsided {
		return
	}
	facts := t.evaluator.Facts(b, &survey).All()
	if t.fall.learn(facts, s.Turn, score-int(s.Score), rate); b.At(s.Move.To()) == board.Empty {
		t.rise.learn(facts, s.Turn, int(s.Score)-score, rate)
	}
}

func (t *volatilityTrainer) quantise() (terms [2 * nnue.Facts]nnue.Volatility) {
	round := func(weight float64) int16 { return int16(math.Round(weight * nnue.VolatilityScale)) }
	for fact := range terms {
		terms[fact] = nnue.Volatility{Fall: round(t.fall[fact]), Rise: round(t.rise[fact])}
	}
	return terms
}

// trainVolatility reads the files again, since examples hold no position whose best move is a capture.
func trainVolatility(network *nnue.Network, paths []string, random *rand.Rand) error {
	total, err := samples.Count(paths)
	if err != nil {
		return err
	}
	t, seen := volatilityTrainer{evaluator: nnue.NewEvaluator(network)}, 0
	for _, path := range paths {
		err := samples.Read(path, func(game []samples.Sample) {
			for i := range game {
				if seen++; random.IntN(total) < volatilitySamples {
					t.learn(&game[i], reachRate*max(1-float64(seen)/float64(total), 0.01))
				}
			}
		})
		if err != nil {
			return err
		}
	}
	network.Volatilities = t.quantise()
	return nil
}
