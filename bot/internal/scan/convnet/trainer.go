package convnet

import (
	"math"
	"math/rand/v2"
)

const (
	momentum    = 0.9
	weightDecay = 0.05
)

// A Trainer fits a network by Muon: gradient descent with momentum, in which each
// layer's step is made orthogonal. That needs no normalising layers.
type Trainer struct {
	net    Net
	layers []*learning
	// Slopes holds the derivative of the loss by each value. The caller fills in those of the outputs.
	Slopes Values
}

type learning struct {
	*layer
	gradient, velocity         []float32
	biasGradient, biasVelocity []float32
	transposed                 []float32 // the weights, by the window's row, then channel, then tap
	tapRows, channels          []int32
}

// NewTrainer gives the network random weights to start from.
func NewTrainer(net Net, random *rand.Rand) *Trainer {
	t := &Trainer{net: net, Slopes: net.NewValues()}
	for _, l := range net {
		for i := range l.weights {
			l.weights[i] = float32(random.NormFloat64() * math.Sqrt(1.5/float64(len(l.taps))))
		}
		weights := func() []float32 { return make([]float32, len(l.weights)) }
		learner := &learning{
			layer: l, gradient: weights(), velocity: weights(), transposed: weights(),
			biasGradient: make([]float32, l.Channels), biasVelocity: make([]float32, l.Channels),
			tapRows: offsets(len(l.taps), l.Channels), channels: offsets(l.Channels, 1),
		}
		learner.transpose()
		t.layers = append(t.layers, learner)
	}
	return t
}

func (l *learning) transpose() {
	run := l.Window * l.depth
	for tap, start := range l.tapRows {
		at := tap/run*run*l.Channels + tap%run
		for channel, weight := range l.weights[start:][:l.Channels] {
			l.transposed[at+channel*run] = weight
		}
	}
}

// Learn adds to the gradient that of the batch which has just been run.
func (t *Trainer) Learn(v Values) {
	for i := len(t.layers) - 1; i >= 0; i-- {
		l, slopes := t.layers[i], t.Slopes[i+1]
		addProduct(l.gradient, l.tapRows, v[i], l.taps, l.windows, slopes)
		for _, at := range l.results {
			addScaled(l.biasGradient, slopes[at:], 1)
		}
		if i == 0 {
			return
		}
		earlier, size := t.Slopes[i], len(l.weights)/l.Window
		clear(earlier)
		for row := range l.Window {
			addProduct(earlier[row*l.side*l.depth:], l.windows, slopes, l.results, l.channels, l.transposed[row*size:][:size])
		}
		// No slope passes back through a ReLU that gave zero.
		for j, value := range v[i] {
			earlier[j] = math.Float32frombits(math.Float32bits(earlier[j]) & uint32(-int32(math.Float32bits(value))>>31))
		}
	}
}

// Step moves the weights against the gradient, each by about rate, and clears it.
func (t *Trainer) Step(rate float32) {
	for _, l := range t.layers {
		lookAhead(l.gradient, l.velocity)
		l.orthogonalise(l.gradient)
		scale(l.weights, 1-5*rate*weightDecay)
		addScaled(l.weights, l.gradient, -rate*float32(math.Sqrt(float64(len(l.taps)))))
		lookAhead(l.biasGradient, l.biasVelocity)
		addScaled(l.biases, l.biasGradient, -rate*float32(math.Sqrt(float64(l.Channels))))
		clear(l.gradient)
		clear(l.biasGradient)
		l.transpose()
	}
}

// lookAhead replaces a gradient by Nesterov's step, at a length of one.
func lookAhead(gradient, velocity []float32) {
	squares := 1e-20
	for i, g := range gradient {
		velocity[i] = momentum*velocity[i] + g
		gradient[i] += momentum * velocity[i]
		squares += float64(gradient[i]) * float64(gradient[i])
	}
	scale(gradient, float32(1/math.Sqrt(squares)))
}

// orthogonalise brings the singular values of x near one, by the Newton-Schulz
// iteration x ← x(a + bG + cG²), where G is xᵀx. The constants are Muon's.
func (l *learning) orthogonalise(x []float32) {
	const a, b, c = 3.4445, -4.775, 2.0315
	n := l.Channels
	rows, gram, factor, next := offsets(n, n), make([]float32, n*n), make([]float32, n*n), make([]float32, len(x))
	for range 4 {
		clear(gram)
		clear(factor)
		clear(next)
		addProduct(gram, rows, x, l.channels, l.tapRows, x)
		addProduct(factor, rows, gram, rows, l.channels, gram)
		scale(factor, c)
		addScaled(factor, gram, b)
		for i := range n {
			factor[i*n+i] += a
		}
		addProduct(next, l.tapRows, x, l.tapRows, l.channels, factor)
		copy(x, next)
	}
}

func scale(values []float32, by float32) {
	for i := range values {
		values[i] *= by
	}
}

func addScaled(sums, terms []float32, by float32) {
	for i, term := range terms[:len(sums)] {
		sums[i] += by * term
	}
}
