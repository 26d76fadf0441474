package main

import (
	"math"
	"slices"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
)

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// targets returns the result to be learnt from each sample of a game, for its
// mover. It undoes the fading towards the move limit, which the search applies
// again, and blends in the game's later scores, each hindsight times as much as
// the one before: they see further, and are far less noisy than the result.
// The last score of an unfinished game stands for its result.
func targets(game []samples.Sample, hindsight, resultShare float64) []float64 {
	blends := make([]float64, len(game))
	var later, result float64 // for Red
	for i, s := range slices.Backward(game) {
		forRed := func(result float64) float64 { return math.Abs(float64(s.Turn) - result) }
		now := forRed(sigmoid(float64(s.Score) / eval.Logit / (1 - float64(s.Clock)/(2*board.MoveLimit))))
		if i == len(game)-1 {
			if result = forRed(float64(s.Points) / 2); s.Points == samples.Unfinished {
				result = now
			}
			later = (now + result) / 2
		}
		later = hindsight*later + (1-hindsight)*now
		blends[i] = forRed((1-resultShare)*later + resultShare*result)
	}
	return blends
}

// forecast is an example on its way through the model.
type forecast struct {
	board   board.Board
	reading reading
}

// predict returns the result that the search would expect from the model's
// logit, and the share of the logit that counts. The search shrinks the lead
// of drawish material. Its scores have been shrunk already, so the model's are too.
func (f *forecast) predict(m *model, e *example, toss uint32) (result float64, share float32) {
	e.setUp(&f.board)
	f.reading.look(&f.board, toss)
	logit, leader := m.logit(&f.reading), e.turn
	if logit < 0 {
		leader = leader.Opponent()
	}
	share = eval.Chances(&f.board, leader)
	return sigmoid(float64(logit * share)), share
}

func (m *model) meanError(all []example) (loss float64) {
	var f forecast
	for i := range all {
		predicted, _ := f.predict(m, &all[i], 0)
		loss += math.Pow(predicted-all[i].result(), 2)
	}
	return loss / float64(len(all))
}
