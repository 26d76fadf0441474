package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/nnue"
)

// policyModel is nnue.Policy in floating point: its inputs' rows, then its outputs'.
type policyModel [nnue.PolicyInputs + nnue.PolicyOutputs]strip

func (m *policyModel) outputs() []strip { return m[nnue.PolicyInputs:] }

func (m *policyModel) pair(p *nnue.Policy, visit func(float *float32, integer *int8, scale float32)) {
	for unit := range nnue.PolicyWidth {
		for row := range p.Inputs {
			visit(&m[row][unit], &p.Inputs[row][unit], nnue.PolicyUnitScale)
		}
		for row := range p.Outputs {
			visit(&m.outputs()[row][unit], &p.Outputs[row][unit], nnue.PolicyOutputScale)
		}
	}
}

func (m *policyModel) quantise() *nnue.Policy {
	p := new(nnue.Policy)
	m.pair(p, func(float *float32, integer *int8, scale float32) {
		*integer = int8(math.Round(float64(*float * scale)))
	})
	return p
}

const (
	maxPolicyUnit   = float32(nnue.MaxPolicyUnit) / nnue.PolicyUnitScale
	maxPolicyOutput = float32(nnue.MaxPolicyOutput) / nnue.PolicyOutputScale
)

// policyTrainer fits a policy with AdamW, and holds the decision on its way through.
type policyTrainer struct {
	weights, gradient policyModel
	mean, variance    policyModel

	board    board.Board
	question nnue.Question
	units    strip
	rows     [board.MaxMoves]strip   // each move's three, summed
	chances  [board.MaxMoves]float32 // of each being chosen
	logTotal float32                 // of the chances, before they were made to add up to 1
}

// newPolicyTrainer starts from random weights if there is no policy yet.
func newPolicyTrainer(start *nnue.Policy, random *rand.Rand) *policyTrainer {
	t := new(policyTrainer)
	if start != nil {
		t.weights.pair(start, func(float *float32, integer *int8, scale float32) { *float = float32(*integer) / scale })
		return t
	}
	for row := range nnue.PolicyInputs {
		for unit := range stripWidth {
			t.weights[row][unit] = float32(0.004 + 0.02*random.NormFloat64())
		}
	}
	return t
}

// judge runs the model forward, and returns the number of the move that was made.
func (t *policyTrainer) judge(d *example) (made int) {
	var survey board.Survey
	var facts nnue.FactList
	var list board.MoveList
	d.setUp(&t.board)
	t.board.Survey(&survey)
	t.board.Quiets(&list)
	facts.Read(&t.board, &survey)
	t.question.Read(&t.board, &survey, &facts, d.last, list.All())
	t.units = strip{}
	sumRows(&t.units, t.weights[:], t.question.Inputs())
	for i, unit := range &t.units {
		t.units[i] = min(max(unit, 0), maxPolicyUnit)
	}
	var total float32
	for i, moves := 0, t.question.Moves(); i < len(moves); i++ {
		t.rows[i] = strip{}
		sumRows(&t.rows[i], t.weights.outputs(), moves[i][:])
		t.chances[i] = float32(math.Exp(float64(dot(&t.rows[i], &t.units))))
		total += t.chances[i]
	}
	for i := range list.Len {
		t.chances[i] /= total
	}
	t.logTotal = float32(math.Log(float64(total)))
	return slices.Index(list.All(), d.move)
}

// learn adds a decision's cross-entropy to the gradient. It also draws the
// chances' total towards 1, which spares the search from working that out.
func (t *policyTrainer) learn(d *example) {
	const totalPull, negligible = 0.15, 0.002
	made := t.judge(d)
	var blame strip
	for i, moves := 0, t.question.Moves(); i < len(moves); i++ {
		slope := t.chances[i] * (1 + totalPull*t.logTotal)
		if i == made {
			slope--
		} else if t.chances[i] < negligible {
			continue
		}
		addScaled(&blame, &t.rows[i], slope)
		for _, row := range moves[i] {
			addScaled(&t.gradient.outputs()[row], &t.units, slope)
		}
	}
	for i, unit := range &t.units {
		if unit*(maxPolicyUnit-unit) == 0 {
			blame[i] = 0
		}
	}
	addToRows(&blame, t.gradient[:], t.question.Inputs())
}

func (t *policyTrainer) step(steps int, rate float32) {
	var nothing strip
	settings := adamSettings(steps, rate, float32(*policyDecay), maxPolicyUnit)
	settings[epsilon] = 0.01 // or a row that is seldom picked takes great strides
	for row := range t.weights {
		if row == nnue.PolicyInputs {
			settings[leastWeight], settings[mostWeight] = -maxPolicyOutput, maxPolicyOutput
		}
		adam(&t.weights[row], &t.gradient[row], &t.mean[row], &t.variance[row], &nothing, &settings)
	}
}

// test returns the mean cross-entropy of some decisions, and the share whose move is the likeliest.
func (t *policyTrainer) test(all []example) (surprise, guessed float64) {
	for i := range all {
		made := t.judge(&all[i])
		chance := t.chances[made]
		if surprise -= math.Log(float64(chance)); chance == slices.Max(t.chances[:len(t.question.Moves())]) {
			guessed++
		}
	}
	return surprise / float64(len(all)), guessed / float64(len(all))
}

// bookPlies are left out of master games, since they recur in thousands.
const bookPlies = 10

// decisions returns the masters' quiet moves, made out of check.
func decisions(games []masters.Game) (x examples) {
	for number, game := range games {
		b := board.Start()
		for ply, m := range game.Moves {
			if ply >= bookPlies && !b.InCheck() && b.At(m.To()) == board.Empty {
				x.add(exampleOf(b, m), uint8(number))
			}
			b.Make(m)
		}
	}
	return x
}

// trainPolicy teaches the masters' moves and the search's own, which also
// cover the lopsided positions that masters never reach.
func trainPolicy(start *nnue.Policy, games []masters.Game, ours examples, random *rand.Rand) *nnue.Policy {
	t, theirs, steps := newPolicyTrainer(start, random), decisions(games), 0
	for batch, progress := range batches(ours.training, theirs.training, *policyPasses, random) {
		for _, d := range batch {
			if random.IntN(2) == 0 {
				d = d.mirrored()
			}
			t.learn(&d)
		}
		steps++
		t.step(steps, schedule(*policyRate, steps, progress))
	}
	surprise, guessed := t.test(theirs.heldOut)
	ownSurprise, ownGuessed := t.test(ours.heldOut)
	log.Printf("the policy: held out, surprise %.4f and %.1f%% guessed of masters', %.4f and %.1f%% of its own",
		surprise, 100*guessed, ownSurprise, 100*ownGuessed)
	return t.weights.quantise()
}
