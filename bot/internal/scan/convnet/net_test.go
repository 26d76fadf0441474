package convnet

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// smallNet returns a network that has been run on random pictures.
func smallNet() (Net, *Trainer, Values) {
	random := rand.New(rand.NewPCG(1, 2))
	net := New(10, []Shape{{4, 2, 32}, {2, 2, 64}, {2, 1, 32}})
	trainer, values := NewTrainer(net, random), net.NewValues()
	for i := range values[0] {
		values[0][i] = float32(random.NormFloat64())
	}
	net.Run(values)
	return net, trainer, values
}

// halfSquares is a loss whose slopes are the outputs themselves.
func halfSquares(net Net, v Values) (loss float64) {
	net.Run(v)
	for _, output := range v[len(net)] {
		loss += float64(output*output) / 2
	}
	return loss
}

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	net, trainer, values := smallNet()
	copy(trainer.Slopes[len(net)], values[len(net)])
	trainer.Learn(values)
	for depth, l := range trainer.layers {
		for _, pair := range [][2][]float32{{l.weights, l.gradient}, {l.biases, l.biasGradient}} {
			for i := 0; i < len(pair[0]); i += len(pair[0])/8 + 1 {
				const nudge = 0.002
				pair[0][i] += nudge
				above := halfSquares(net, values)
				pair[0][i] -= 2 * nudge
				slope := (above - halfSquares(net, values)) / (2 * nudge)
				pair[0][i] += nudge
				if got := float64(pair[1][i]); math.Abs(got-slope) > 0.03*(1+math.Abs(slope)) {
					t.Errorf("layer %d, number %d: the gradient is %v and the slope %v", depth, i, got, slope)
				}
			}
		}
	}
}

func TestASavedNetworkGivesNearlyTheSameOutputs(t *testing.T) {
	net, _, values := smallNet()
	net[1].biases[3] = 2
	net.Run(values)
	want := slices.Clone(values.Output(2))
	var file bytes.Buffer
	if err := net.Save(&file); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(&file)
	if err != nil {
		t.Fatal(err)
	}
	loaded.Run(values)
	if diff := cmp.Diff(want, values.Output(2), cmpopts.EquateApprox(0, 0.05)); diff != "" {
		t.Error(diff)
	}
}
