// Command train fits the network to files of self-play samples.
//
//	train [-from old.bin] -o new.bin samples.bin ...
package main

import (
	"errors"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/nnue"
)

var (
	outputPath  = flag.String("o", "network.bin", "where to write the network")
	startPath   = flag.String("from", "", "a network to start from (default: random weights)")
	passes      = flag.Int("passes", 8, "passes over the samples")
	batchSize   = flag.Int("batch", 4096, "samples in a step")
	peakRate    = flag.Float64("rate", 0.002, "learning rate at the start; it falls on a cosine")
	decay       = flag.Float64("decay", 0.25, "weight decay")
	hindsight   = flag.Float64("hindsight", 0.6, "weight of a game's later scores in the target, from 0 to 1")
	resultShare = flag.Float64("result", 0.03, "share of the game's result in the target; the rest is the search's score")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	all, err := samples.Read(flag.Args())
	if err != nil {
		return err
	}
	setTargets(all, *hindsight)
	var heldOut []samples.Sample
	training := slices.DeleteFunc(all, func(s samples.Sample) bool {
		if s.HeldOut() {
			heldOut = append(heldOut, s)
		}
		return s.HeldOut()
	})
	if len(heldOut) == 0 || len(training) < *batchSize {
		return errors.New("too few samples: name files that selfplay wrote")
	}
	random := rand.New(rand.NewPCG(1, 1))
	t := &trainer{}
	if *startPath == "" {
		t.weights.randomise(random)
	} else {
		start, err := nnue.Load(*startPath)
		if err != nil {
			return err
		}
		t.weights.restore(start)
	}
	log.Printf("%d samples, and %d held out", len(training), len(heldOut))
	for pass := range *passes {
		loss := t.pass(training, pass, random)
		log.Printf("pass %d: error %.6f, held out %.6f", pass+1, loss, t.weights.meanError(heldOut))
	}
	return t.weights.quantise().Save(*outputPath)
}

func (t *trainer) pass(training []samples.Sample, pass int, random *rand.Rand) (loss float64) {
	random.Shuffle(len(training), func(i, j int) { training[i], training[j] = training[j], training[i] })
	done := 0
	for batch := range slices.Chunk(training, *batchSize) {
		for i := range batch {
			loss += t.learn(&batch[i], random.Uint32()&1 == 0)
		}
		done += len(batch)
		progress := (float64(pass) + float64(done)/float64(len(training))) / float64(*passes)
		t.step(float32(*peakRate*(0.505+0.495*math.Cos(math.Pi*progress))), float32(*decay))
	}
	return loss / float64(len(training))
}
