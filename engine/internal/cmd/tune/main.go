// Command tune fits the hand-written evaluation's weights to the results of
// master games and of self-play, starting from the present weights.
//
//	tune [-masters games.tsv.gz] [-o weights.txt] [samples.bin ...]
package main

import (
	"errors"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
)

const batchSize = 4096

// example is a position reduced to its terms, and the mover's share of the game.
type example struct {
	uses          []eval.Use
	phase, result float32
}

func main() {
	games := flag.String("masters", "", "master games (.tsv.gz)")
	output := flag.String("o", "engine/internal/eval/weights.txt", "where to write the weights")
	passes := flag.Int("passes", 6, "passes over the positions")
	pull := flag.Float64("pull", 5e-4, "how strongly a weight is held to its present value")
	flag.Parse()
	examples, err := load(*games, flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	fitted := fit(examples, *passes, *pull)
	if err := os.WriteFile(*output, []byte(fitted.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func load(games string, sampleFiles []string) (examples []example, err error) {
	if games != "" {
		all, err := masters.Read(games)
		if err != nil {
			return nil, err
		}
		for _, game := range all {
			examples = appendQuietPositions(examples, game)
		}
	}
	played, err := samples.Read(sampleFiles)
	if err != nil {
		return nil, err
	}
	var b board.Board
	for i := 0; i < len(played); i += 2 { // neighbours are nearly alike
		played[i].SetUp(&b)
		examples = append(examples, newExample(&b, int(played[i].Points)))
	}
	if len(examples) < batchSize {
		return nil, errors.New("too few positions: give -masters or files of samples")
	}
	return examples, nil
}

func appendQuietPositions(examples []example, game masters.Game) []example {
	b := board.Start()
	for ply, m := range game.Moves {
		if ply >= 8 && ply%3 == 0 && !b.InCheck() && b.At(m.To()) == board.Empty && b.Ago(0).Captured == board.Empty {
			examples = append(examples, newExample(b, game.Points(b.Turn())))
		}
		b.Make(m)
	}
	return examples
}

func newExample(b *board.Board, points int) example {
	uses := slices.DeleteFunc(eval.Trace(b), func(u eval.Use) bool { return u.Times == 0 })
	return example{slices.Clone(uses), float32(eval.Phase(b)) / eval.FullPhase, float32(points) / 2}
}

// vector holds a number for each term's middle-game and ending weight.
type vector [eval.Terms][2]float64

// fit minimises the squared error of the predicted result, with Adam.
func fit(examples []example, passes int, pull float64) eval.Weights {
	var start, weights, mean, variance vector
	for term, w := range eval.Fitted() {
		start[term] = [2]float64{float64(w.Middle), float64(w.Ending)}
	}
	weights = start
	random := rand.New(rand.NewPCG(1, 1))
	for pass := range passes {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		rate, loss := float64(passes-pass)/float64(passes), 0.0
		for batch := range slices.Chunk(examples, batchSize) {
			var gradient vector
			loss += addGradient(&gradient, &weights, batch)
			for term := range weights {
				for i := range 2 {
					g := gradient[term][i]/batchSize + pull*(weights[term][i]-start[term][i])/eval.Logit
					mean[term][i] += 0.1 * (g - mean[term][i])
					variance[term][i] += 0.01 * (g*g - variance[term][i])
					weights[term][i] -= rate * mean[term][i] / (math.Sqrt(variance[term][i]) + 1e-9)
				}
			}
		}
		log.Printf("pass %d: error %.5f over %d positions", pass+1, loss/float64(len(examples)), len(examples))
	}
	var fitted eval.Weights
	for term, w := range weights {
		fitted[term] = eval.Weight{Middle: int16(math.Round(w[0])), Ending: int16(math.Round(w[1]))}
	}
	return fitted
}

func addGradient(gradient, weights *vector, batch []example) (loss float64) {
	for _, e := range batch {
		middle, ending, score := float64(e.phase), float64(1-e.phase), 0.0
		for _, u := range e.uses {
			score += float64(u.Times) * (weights[u.Term][0]*middle + weights[u.Term][1]*ending)
		}
		predicted := 1 / (1 + math.Exp(-score/eval.Logit))
		miss := predicted - float64(e.result)
		loss += miss * miss
		slope := miss * predicted * (1 - predicted)
		for _, u := range e.uses {
			gradient[u.Term][0] += slope * float64(u.Times) * middle
			gradient[u.Term][1] += slope * float64(u.Times) * ending
		}
	}
	return loss
}
