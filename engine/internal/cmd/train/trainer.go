package main

import (
	"math"
	"math/rand/v2"

	"xiangqibot/engine/internal/nnue"
)

// trainer fits a model with AdamW. Its weights decay towards those it started
// from, which stand for all the games that it is not shown again.
type trainer struct {
	weights, gradient model
	mean, variance    model
	anchor            model
	steps             int
	// Most inputs and facts cannot occur, or have not yet.
	seenInputs [biasRow + 1]bool
	seenFacts  [2 * nnue.Facts]bool
	forecast   forecast
}

func newTrainer(start *nnue.Network, random *rand.Rand) *trainer {
	t := new(trainer)
	t.weights.restore(start)
	t.weights.wake(random)
	t.anchor = t.weights
	return t
}

// fit learns the examples' scores, each time in a mirror or not.
func (t *trainer) fit(all []example, random *rand.Rand) {
	for batch, progress := range batches(all, nil, *passes, random) {
		for i := range batch {
			t.learn(&batch[i], random.Uint32())
		}
		t.step(schedule(*peakRate, t.steps+1, progress), float32(*decay))
	}
}

// learn adds the cross-entropy of one example to the gradient.
func (t *trainer) learn(e *example, toss uint32) {
	predicted, share := t.forecast.predict(&t.weights, e, toss)
	r, slope := &t.forecast.reading, float32(predicted-e.result())*share
	g := &t.gradient
	*g.term(outputBias + r.bucket) += slope
	for half, sign := range [...]float32{1, -1} {
		inputs, facts := r.picks(half)
		for s := range strips {
			units := &r.units[half][s]
			backward(units, &t.weights.output[r.bucket][half][s], &g.output[r.bucket][half][s], slope)
			if addToRows(units, g.rows[s][:], inputs); s < factStrips {
				addToRows(units, g.factRows[s][:], facts)
			}
		}
		for _, input := range inputs {
			*g.term(input) += sign * slope
			t.seenInputs[input] = true
		}
		for _, fact := range facts {
			t.seenFacts[fact] = true
		}
	}
}

const (
	meanMemory     = 0.9
	varianceMemory = 0.999
	maxLogit       = 16
)

// schedule returns the learning rate, which warms up and then falls on a cosine.
func schedule(peak float64, step int, progress float64) float32 {
	const warmUpSteps = 50
	return float32(peak * min(float64(step)/warmUpSteps, 1) * (0.505 + 0.495*math.Cos(math.Pi*progress)))
}

// adamSettings are those for a step, counted from 1.
func adamSettings(step int, rate, decay, limit float32) [settingCount]float32 {
	unbias := math.Sqrt(1-math.Pow(varianceMemory, float64(step))) / (1 - math.Pow(meanMemory, float64(step)))
	return [settingCount]float32{
		stepRate: rate * float32(unbias), anchorPull: rate * decay, meanShare: 1 - meanMemory, varianceShare: 1 - varianceMemory,
		epsilon: 1e-5, leastWeight: -limit, mostWeight: limit, nudge: 1e-15,
	}
}

// step applies the gradient and clears it.
func (t *trainer) step(rate, decay float32) {
	t.steps++
	settings := adamSettings(t.steps, rate, decay, maxWeight)
	update := func(part func(*model) *strip) {
		adam(part(&t.weights), part(&t.gradient), part(&t.mean), part(&t.variance), part(&t.anchor), &settings)
	}
	for s := range strips {
		for input, seen := range &t.seenInputs {
			if seen {
				update(func(m *model) *strip { return &m.rows[s][input] })
			}
		}
		for fact, seen := range &t.seenFacts {
			if seen && s < factStrips {
				update(func(m *model) *strip { return &m.factRows[s][fact] })
			}
		}
		for bucket := range 2 * nnue.Buckets {
			update(func(m *model) *strip { return &m.output[bucket/2][bucket%2][s] })
		}
	}
	settings[leastWeight], settings[mostWeight] = -maxLogit, maxLogit
	for s := range t.weights.linear {
		update(func(m *model) *strip { return &m.linear[s] })
	}
}

// retreat moves the weights a share of the way back to where they started.
func (t *trainer) retreat(share float32) {
	var unused nnue.Network
	var anchors []float32
	t.anchor.pair(&unused, func(anchor *float32, _ *int16, _ float32) { anchors = append(anchors, *anchor) })
	t.weights.pair(&unused, func(weight *float32, _ *int16, _ float32) {
		*weight += share * (anchors[0] - *weight)
		anchors = anchors[1:]
	})
}
