// Command train fits the network to files of self-play samples. Its policy also
// learns the moves of master games.
//
//	train -masters games.tsv.gz [-from old.bin] -o new.bin games.samples ...
//
// With -habits it trains the model of package habit instead, on master games alone.
package main

import (
	"errors"
	"flag"
	"log"
	"math/rand/v2"

	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/nnue"
)

var (
	outputPath  = flag.String("o", "network.bin", "where to write the network")
	startPath   = flag.String("from", "", "a network to start from (default: the built-in network)")
	mastersPath = flag.String("masters", "", "master games (.tsv.gz)")
	habits      = flag.Bool("habits", false, "train the lower levels' habits instead of the network")
	passes      = flag.Int("passes", 2, "passes over the samples; 0 leaves the scores as they are")
	batchSize   = flag.Int("batch", 2048, "samples in a step")
	peakRate    = flag.Float64("rate", 0.001, "learning rate at the start; it falls on a cosine")
	decay       = flag.Float64("decay", 0.1, "decay of the weights towards those at the start")
	retreat     = flag.Float64("retreat", 0, "share of the way back to them that the weights go at the end, which evens out noise")

	hindsight   = flag.Float64("hindsight", 0.75, "weight of a game's later scores in the target, from 0 to 1")
	resultShare = flag.Float64("result", 0.05, "share of the game's result in the target")

	policyPasses = flag.Int("policy-passes", 1, "passes over the moves that the policy learns; 0 leaves it as it is")
	policyRate   = flag.Float64("policy-rate", 0.003, "its learning rate at the start")
	policyDecay  = flag.Float64("policy-decay", 0.03, "decay of its weights towards 0")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *batchSize < 1 {
		return errors.New("-batch must be at least 1")
	}
	start, err := nnue.Default(), error(nil)
	if *startPath != "" {
		if start, err = nnue.Load(*startPath); err != nil {
			return err
		}
	}
	games, err := masters.Read(*mastersPath)
	if err != nil {
		return err
	}
	if *habits {
		return trainHabits(games, *outputPath)
	}
	played, err := readExamples(flag.Args())
	if err != nil {
		return err
	}
	if len(played.heldOut) == 0 {
		return errors.New("too little to learn from: name files that selfplay wrote")
	}
	network, policy, random := start, start.Policy, rand.New(rand.NewPCG(1, 1))
	if *passes > 0 {
		network = trainScores(start, played, random)
	}
	if *policyPasses > 0 {
		policy = trainPolicy(policy, games, played, random)
	}
	network.Policy = policy
	if err := trainVolatility(network, flag.Args(), random); err != nil {
		return err
	}
	return network.Save(*outputPath)
}

func trainScores(start *nnue.Network, played examples, random *rand.Rand) *nnue.Network {
	t := newTrainer(start, random)
	before := t.weights.meanError(played.heldOut)
	t.fit(played.training, random)
	t.retreat(float32(*retreat))
	log.Printf("%d positions: held out, the error went from %.6f to %.6f", len(played.training), before, t.weights.meanError(played.heldOut))
	return t.weights.quantise()
}
