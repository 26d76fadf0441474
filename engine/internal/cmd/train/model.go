package main

import (
	"math"
	"math/rand/v2"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/nnue"
)

type row = [nnue.Width]float32

// biasRow is an input that is always on.
const biasRow = nnue.Inputs

// model is nnue.Network in floating point.
type model struct {
	rows       [nnue.Inputs + 1]row
	output     [nnue.Buckets][2]row
	outputBias [nnue.Buckets]float32
	linear     [nnue.Inputs + 1]float32
}

// maxWeight keeps unit × weight within 16 bits in the engine.
const maxWeight = 127.0 / nnue.OutputScale

// randomise starts the linear term at plain material.
func (m *model) randomise(random *rand.Rand) {
	material := [board.Kinds]float32{0, 130, 130, 430, 1000, 460, 90}
	for input := range board.Kinds * board.Squares {
		m.linear[input] = material[input/board.Squares] / eval.Logit
	}
	for unit := range nnue.Width {
		for input := range nnue.Inputs {
			m.rows[input][unit] = float32(random.NormFloat64() * 0.03)
		}
		m.rows[biasRow][unit] = 0.2
		weight := float32(random.NormFloat64() * 0.1)
		for bucket := range m.output {
			m.output[bucket][0][unit], m.output[bucket][1][unit] = weight, -weight
		}
	}
}

// pair calls visit for each run of weights, with its place in a network.
func (m *model) pair(n *nnue.Network, visit func(floats []float32, integers []int16, scale float32)) {
	for input := range n.Rows {
		visit(m.rows[input][:], n.Rows[input][:], nnue.UnitScale)
	}
	visit(m.rows[biasRow][:], n.Bias[:], nnue.UnitScale)
	for bucket := range n.Output {
		for half := range 2 {
			visit(m.output[bucket][half][:], n.Output[bucket][half][:], nnue.OutputScale)
		}
	}
	visit(m.outputBias[:], n.OutputBias[:], nnue.LogitScale)
	visit(m.linear[:nnue.Inputs], n.Linear[:], nnue.LogitScale)
}

func (m *model) quantise() *nnue.Network {
	n := new(nnue.Network)
	m.pair(n, func(floats []float32, integers []int16, scale float32) {
		for i, f := range floats {
			integers[i] = int16(math.Round(float64(f * scale)))
		}
	})
	return n
}

func (m *model) restore(n *nnue.Network) {
	m.pair(n, func(floats []float32, integers []int16, scale float32) {
		for i, integer := range integers {
			floats[i] = float32(integer) / scale
		}
	})
}

// reading is one sample on its way through the model. The mover's half is first.
type reading struct {
	inputs [2][33]uint16
	count  int
	bucket int
	units  [2]row
}

func (r *reading) look(s *samples.Sample, mirrored bool) {
	r.inputs[0][0], r.inputs[1][0], r.count = biasRow, biasRow, 1
	majors := 0
	for side := range s.Places {
		for i, sq := range s.Places[side] {
			if sq == board.Nowhere {
				continue
			}
			if mirrored {
				sq = sq.Mirrored()
			}
			kind := board.ArmyKinds[i]
			if kind >= board.Horse && kind <= board.Cannon {
				majors++
			}
			p := board.NewPiece(board.Side(side), kind)
			r.inputs[0][r.count] = uint16(nnue.Input(s.Turn, p, sq))
			r.inputs[1][r.count] = uint16(nnue.Input(s.Turn.Opponent(), p, sq))
			r.count++
		}
	}
	r.bucket = nnue.Bucket(majors)
}

// logit runs the model forward, leaving the clipped units in r.
func (m *model) logit(r *reading) float32 {
	sum := m.outputBias[r.bucket]
	for half := range r.units {
		sumRows(&r.units[half], &m.rows, r.inputs[half][:r.count])
		sum += activate(&r.units[half], &m.output[r.bucket][half])
	}
	for i := range r.count {
		sum += m.linear[r.inputs[0][i]] - m.linear[r.inputs[1][i]]
	}
	return sum
}

func target(s *samples.Sample) float64 {
	return (1-*resultShare)*chance(s) + *resultShare*float64(s.Points)/2
}

func (m *model) meanError(all []samples.Sample) (loss float64) {
	var r reading
	for i := range all {
		r.look(&all[i], false)
		miss := sigmoid(float64(m.logit(&r))) - target(&all[i])
		loss += miss * miss
	}
	return loss / float64(len(all))
}
