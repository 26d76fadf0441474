// Command selfplay plays fast games against itself, on every core, until a file
// of samples holds enough quiet positions, and prints their number. It can be
// killed at any time, and the same command goes on from there.
//
//	selfplay -masters games.tsv.gz -o games.samples [-positions N]
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/nnue"
)

var (
	mastersPath = flag.String("masters", "", "master games (.tsv.gz) to take the openings from")
	outputPath  = flag.String("o", "samples.bin", "file to append to")
	networkPath = flag.String("network", "", "a network file (default: the built-in network)")
	positions   = flag.Int("positions", 1_000_000, "how many quiet positions the file should hold")
	nodes       = flag.Int64("nodes", 200, "stop each search at the first depth past this many nodes")
	threads     = flag.Int("threads", runtime.GOMAXPROCS(0), "games at once")
	seed        = flag.Uint64("seed", uint64(time.Now().UnixNano()), "seed of the openings")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	openings, err := masters.Read(*mastersPath)
	if err != nil {
		return err
	}
	network := nnue.Default()
	if *networkPath != "" {
		if network, err = nnue.Load(*networkPath); err != nil {
			return err
		}
	}
	file, err := samples.Open(*outputPath)
	if err != nil {
		return err
	}
	defer file.Close()
	var players errgroup.Group
	for thread := range uint64(*threads) {
		players.Go(func() error {
			p := player{alphabeta.New(1, 1, network), rand.New(rand.NewPCG(*seed, thread))}
			for file.Quiet() < *positions {
				if err := file.Add(p.play(p.open(openings), p.drawLength())); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := players.Wait(); err != nil {
		return err
	}
	fmt.Println(file.Quiet())
	return file.Close()
}
