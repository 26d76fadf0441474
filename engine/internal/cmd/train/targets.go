package main

import (
	"math"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
)

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// chance is the result that a sample's score predicts for the mover.
func chance(s *samples.Sample) float64 { return sigmoid(float64(s.Score) / eval.Logit) }

// setTargets replaces each score with the one to be learnt. It undoes the
// fading towards the move limit, which the search applies again, and blends in
// the later scores of the same game, each hindsight times as much as the one
// before: they see further, and are far less noisy than the game's result.
func setTargets(all []samples.Sample, hindsight float64) {
	var later float64 // for Red
	for i := len(all) - 1; i >= 0; i-- {
		s := &all[i]
		sign := 1 - 2*float64(s.Turn)
		now := sigmoid(sign * float64(s.Score) / eval.Logit / (1 - float64(s.Clock)/(2*board.MoveLimit)))
		if i == len(all)-1 || all[i+1].Lot != s.Lot {
			later = now
		}
		later = hindsight*later + (1-hindsight)*now
		const surest = 1e-5
		odds := max(later, surest) / max(1-later, surest)
		s.Score = int16(math.Round(sign * eval.Logit * math.Log(odds)))
	}
}
