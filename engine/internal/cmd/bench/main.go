// Command bench searches a fixed set of positions to a fixed depth. The node
// count fingerprints the search: a change that should not alter play keeps it.
//
//	bench [-depth N] [-profile cpu.prof]
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/pprof"
	"strings"
	"time"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/nnue"
)

// The positions are those of a game that the engine once played against
// itself, so they run from the opening to the ending.
//
//go:embed game.txt
var game string

const pliesApart = 5

func main() {
	depth := flag.Int("depth", 14, "depth of each search")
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
	engine, b := alphabeta.New(16, 1, nnue.Default()), board.Start()
	var nodes int64
	started := time.Now()
	for ply, text := range strings.Fields(game) {
		if ply%pliesApart == 0 {
			nodes += engine.Search(context.Background(), b, alphabeta.Limits{Depth: *depth}).Nodes
		}
		m, _ := board.ParseMove(text)
		b.Make(m)
	}
	fmt.Printf("%d nodes, %.0f a second\n", nodes, float64(nodes)/time.Since(started).Seconds())
}
