package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"xiangqibot/engine/internal/board"
)

func TestAReachLearnsTheDistanceThatMostSearchesStayWithin(t *testing.T) {
	const steps = 200_000
	calm, sharp, random := []uint16{0, 2}, []uint16{0, 4}, rand.New(rand.NewPCG(1, 1))
	var r reach
	for i := range steps {
		rate := reachRate * (1 - float64(i)/steps)
		r.learn(calm, board.Red, random.IntN(50), rate)
		r.learn(sharp, board.Red, random.IntN(400), rate)
	}
	for fact, most := range map[int]float64{2: 50, 4: 400} {
		if got, want := usualReach*math.Exp(r[0]+r[fact]), reachShare*most; math.Abs(got/want-1) > 0.05 {
			t.Errorf("with fact %d it reaches %.0f, want %.0f", fact, got, want)
		}
	}
}
