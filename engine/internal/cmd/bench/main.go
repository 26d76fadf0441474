// Command bench searches a fixed set of positions to a fixed depth. The node
// count fingerprints the search: a change that should not alter play keeps it.
//
//	bench [-depth N] [-hand] [-profile cmd/bot/default.pgo]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
	"time"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/nnue"
)

// The positions come from one game that the engine plays against itself, so
// they run from the opening to the ending.
const plies = 100

func main() {
	depth := flag.Int("depth", 12, "depth of each search")
	hand := flag.Bool("hand", false, "use the hand-written evaluation")
	profile := flag.String("profile", "", "write a CPU profile here")
	flag.Parse()
	if *profile != "" {
		file, err := os.Create(*profile)
		if err == nil {
			err = pprof.StartCPUProfile(file)
		}
		if err != nil {
			log.Fatal(err)
		}
		defer pprof.StopCPUProfile()
	}
	var network *nnue.Network
	if !*hand {
		network = nnue.Default()
	}
	engine, b := alphabeta.New(16, 1, network), board.Start()
	var nodes int64
	started := time.Now()
	for range 40 {
		result := engine.Search(context.Background(), b, alphabeta.Limits{Depth: *depth})
		nodes += result.Nodes
		b.Make(result.Lines[0].Moves[0])
	}
	fmt.Printf("%d nodes, %.0f a second\n", nodes, float64(nodes)/time.Since(started).Seconds())
}
