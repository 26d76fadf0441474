package main

import (
	"math"

	"xiangqibot/engine/internal/cmd/internal/samples"
)

// trainer minimises the squared error after a sigmoid, with AdamW.
type trainer struct {
	weights, gradient model
	mean, variance    model
	steps             int
	seen              [biasRow + 1]bool // half the inputs cannot occur
	reading           reading
}

// learn adds one sample to the gradient, and returns its squared error.
func (t *trainer) learn(s *samples.Sample, mirrored bool) float64 {
	r, g := &t.reading, &t.gradient
	r.look(s, mirrored)
	predicted := sigmoid(float64(t.weights.logit(r)))
	miss := predicted - target(s)
	slope := float32(miss * predicted * (1 - predicted))
	g.outputBias[r.bucket] += slope
	for half, sign := range [...]float32{1, -1} {
		inputs := r.inputs[half][:r.count]
		backward(&r.units[half], &t.weights.output[r.bucket][half], &g.output[r.bucket][half], slope)
		addToRows(&r.units[half], &g.rows, inputs)
		for _, input := range inputs {
			g.linear[input] += sign * slope
			t.seen[input] = true
		}
	}
	return miss * miss
}

const (
	meanMemory     = 0.9
	varianceMemory = 0.999
)

// step applies the gradient and clears it.
func (t *trainer) step(rate, decay float32) {
	t.steps++
	keep := 1 - rate*decay
	rate *= float32(math.Sqrt(1-math.Pow(varianceMemory, float64(t.steps))) / (1 - math.Pow(meanMemory, float64(t.steps))))
	update := func(part func(*model) []float32, keep, limit float32) {
		weights, gradient, mean, variance := part(&t.weights), part(&t.gradient), part(&t.mean), part(&t.variance)
		for i, g := range gradient {
			g += 1e-15 // keeps the averages of idle weights clear of slow denormal numbers
			mean[i] += (1 - meanMemory) * (g - mean[i])
			variance[i] += (1 - varianceMemory) * (g*g - variance[i])
			w := weights[i]*keep - rate*mean[i]/(float32(math.Sqrt(float64(variance[i])))+1e-5)
			if w > limit {
				w = limit
			} else if w < -limit {
				w = -limit
			}
			weights[i] = w
		}
		clear(gradient)
	}
	for input, seen := range t.seen {
		if seen {
			update(func(m *model) []float32 { return m.rows[input][:] }, keep, maxWeight)
		}
	}
	for bucket := range t.weights.output {
		for half := range 2 {
			update(func(m *model) []float32 { return m.output[bucket][half][:] }, keep, maxWeight)
		}
	}
	const maxLogit = 16
	update(func(m *model) []float32 { return m.outputBias[:] }, 1, maxLogit)
	update(func(m *model) []float32 { return m.linear[:] }, 1, maxLogit)
}
