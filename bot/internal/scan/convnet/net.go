// Package convnet runs and trains small convolutional networks.
//
// Every layer is a convolution without padding, and all but the last are followed
// by a ReLU. A dense layer is one whose window is as large as its input. Values
// are stored by example, row, column and channel, in that order.
package convnet

import (
	"encoding/gob"
	"io"
	"math"
)

// Batch is how many examples go through a network at once.
const Batch = tileRows

// A Shape describes a layer. Its channels are a multiple of 32.
type Shape struct{ Window, Stride, Channels int }

// A Net is a list of layers. Any number of goroutines may run one.
type Net []*layer

type layer struct {
	Shape
	side, depth int       // the input's width and height, and its channels
	weights     []float32 // by tap, then channel
	biases      []float32
	// Offsets: of each window in the input, of each tap in a window, and of each window's result in the output.
	windows, taps, results []int32
}

// New returns a network for square RGB pictures, with weights of zero.
func New(side int, shapes []Shape) Net {
	var net Net
	depth := 3
	for _, s := range shapes {
		l := &layer{Shape: s, side: side, depth: depth}
		across := (side-s.Window)/s.Stride + 1
		for i := range Batch * across * across {
			example, y, x := i/across/across, i/across%across, i%across
			l.windows = append(l.windows, int32(((example*side+y*s.Stride)*side+x*s.Stride)*depth))
		}
		for i := range s.Window * s.Window * depth {
			l.taps = append(l.taps, int32(i/(s.Window*depth)*side*depth+i%(s.Window*depth)))
		}
		l.results = offsets(len(l.windows), s.Channels)
		l.weights, l.biases = make([]float32, len(l.taps)*s.Channels), make([]float32, s.Channels)
		net, side, depth = append(net, l), across, s.Channels
	}
	return net
}

// Values holds one batch's input, and then each layer's output.
type Values [][]float32

// NewValues returns room for one run.
func (n Net) NewValues() Values {
	values := Values{make([]float32, Batch*n[0].side*n[0].side*n[0].depth)}
	for _, l := range n {
		values = append(values, make([]float32, len(l.windows)*l.Channels))
	}
	return values
}

// Input returns the place for one example's picture.
func (v Values) Input(example int) []float32 { return share(v[0], example) }

// Output returns the last layer's values for one example.
func (v Values) Output(example int) []float32 { return share(v[len(v)-1], example) }

func share(batch []float32, example int) []float32 {
	return batch[example*len(batch)/Batch:][:len(batch)/Batch]
}

// Run works out every layer's output from the input.
func (n Net) Run(v Values) {
	for i, l := range n {
		out := v[i+1]
		for _, at := range l.results {
			copy(out[at:], l.biases)
		}
		addProduct(out, l.results, v[i], l.windows, l.taps, l.weights)
		if i < len(n)-1 {
			rectify(out)
		}
	}
}

// rectify sets negative values to zero. It uses their sign bits, since a branch would be mispredicted half of the time.
func rectify(values []float32) {
	for i, v := range values {
		bits := math.Float32bits(v)
		values[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// Softmax turns scores into chances that add up to one.
func Softmax(scores []float32) []float64 {
	chances := make([]float64, len(scores))
	for i, score := range scores {
		sum := 0.0
		for _, other := range scores {
			sum += math.Exp(float64(other - score))
		}
		chances[i] = 1 / sum
	}
	return chances
}

// A stored network has a byte for each weight: a signed multiple of its layer's Step.
type stored struct {
	Side   int
	Shapes []Shape
	Layers []storedLayer
}

type storedLayer struct {
	Step    float32
	Weights []byte
	Biases  []float32
}

// Save writes the network, with its weights rounded to eight bits.
func (n Net) Save(w io.Writer) error {
	file := stored{Side: n[0].side}
	for _, l := range n {
		s := storedLayer{Biases: l.biases}
		for _, weight := range l.weights {
			s.Step = max(s.Step, weight/math.MaxInt8, -weight/math.MaxInt8)
		}
		for _, weight := range l.weights {
			s.Weights = append(s.Weights, byte(int8(math.Round(float64(weight/s.Step)))))
		}
		file.Shapes, file.Layers = append(file.Shapes, l.Shape), append(file.Layers, s)
	}
	return gob.NewEncoder(w).Encode(file)
}

// Load reads what Save wrote. It trusts the file.
func Load(r io.Reader) (Net, error) {
	var file stored
	if err := gob.NewDecoder(r).Decode(&file); err != nil {
		return nil, err
	}
	net := New(file.Side, file.Shapes)
	for i, s := range file.Layers {
		net[i].biases = s.Biases
		for j, weight := range s.Weights {
			net[i].weights[j] = float32(int8(weight)) * s.Step
		}
	}
	return net, nil
}
