// Command selfplay plays fast games against itself and appends their quiet
// positions, with the search's score and the result, to a file of samples.
// It can be interrupted at any time: the file holds whole games.
//
//	selfplay -masters games.tsv.gz -o samples.bin [-positions N]
package main

import (
	"context"
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/nnue"
)

var (
	mastersPath = flag.String("masters", "", "master games (.tsv.gz) to take the openings from")
	outputPath  = flag.String("o", "samples.bin", "file to append to")
	networkPath = flag.String("network", "", `a network file, or "none" for the hand-written evaluation (default: the built-in network)`)
	positions   = flag.Int("positions", 1_000_000, "how many positions to add")
	nodes       = flag.Int64("nodes", 600, "stop each search at the first depth past this many nodes")
	imitate     = flag.Bool("imitate", false, "label random positions with the hand-written evaluation; train on them with -result 0 -hindsight 0")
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
	network, err := chooseNetwork()
	if err != nil {
		return err
	}
	file, err := os.OpenFile(*outputPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	p := player{alphabeta.New(1, 1, network), rand.New(rand.NewPCG(*seed, 0))}
	reported := time.Now()
	for games, written := 1, 0; written < *positions; games++ {
		var game []samples.Sample
		if *imitate {
			game = p.ramble(openings)
		} else {
			game = p.play(p.open(openings))
		}
		if err := samples.Write(file, game); err != nil {
			return err
		}
		if written += len(game); time.Since(reported) > time.Minute {
			log.Printf("%d games, %d positions", games, written)
			reported = time.Now()
		}
	}
	return file.Close()
}

func chooseNetwork() (*nnue.Network, error) {
	switch *networkPath {
	case "":
		return nnue.Default(), nil
	case "none":
		return nil, nil
	}
	return nnue.Load(*networkPath)
}

type player struct {
	engine *alphabeta.Engine
	random *rand.Rand
}

// open follows a master game, as often as not only through its opening, then strays from it.
func (p *player) open(games []masters.Game) *board.Board {
	b, moves := board.Start(), games[p.random.IntN(len(games))].Moves
	plies := 2 + p.random.IntN(30)
	if p.random.IntN(2) == 0 {
		plies = p.random.IntN(len(moves) + 1)
	}
	for _, m := range moves[:min(plies, len(moves))] {
		b.Make(m)
	}
	for range 1 + p.random.IntN(3) {
		p.stray(b)
	}
	return b
}

// stray plays a random move, mostly one that does not simply lose the piece.
func (p *player) stray(b *board.Board) {
	var list board.MoveList
	if b.LegalMoves(&list); list.Len == 0 {
		return
	}
	m := list.Moves[p.random.IntN(list.Len)]
	if !b.ExchangeWins(m, 0) {
		m = list.Moves[p.random.IntN(list.Len)]
	}
	b.Make(m)
}

// When a game is called.
const (
	winningScore = 1100
	winningPlies = 4
	levelScore   = 60
	levelClock   = 14
	longestClock = 30
	playedOut    = 10 // one game in this many goes on to mate, or the network never sees one
)

// play finishes a game and returns its quiet positions.
func (p *player) play(b *board.Board) []samples.Sample {
	var game []samples.Sample
	toTheEnd, lopsided, startClock := p.random.IntN(playedOut) == 0, 0, b.Clock()
	limits := alphabeta.Limits{UsualNodes: *nodes, Nodes: 4 * *nodes}
	for {
		result := p.engine.Search(context.Background(), b, limits)
		if len(result.Lines) == 0 {
			return p.label(game, b.Turn(), -alphabeta.Mate)
		}
		move, score := result.Lines[0].Moves[0], result.Lines[0].Score
		size := max(score, -score)
		if lopsided++; size < winningScore {
			lopsided = 0
		}
		startClock = min(startClock, b.Clock())
		idle := b.Clock() - startClock
		if size >= alphabeta.WinBound || lopsided >= winningPlies && !toTheEnd || idle >= longestClock ||
			idle >= levelClock && size < levelScore || b.Recurrence(0) > 0 && score == 0 {
			return p.label(game, b.Turn(), score)
		}
		if !b.InCheck() && b.At(move.To()) == board.Empty {
			sample := samples.Of(b)
			sample.Score = int16(score)
			game = append(game, sample)
		}
		b.Make(move)
	}
}

// label gives each sample the result that the last score, the mover's, implies.
func (p *player) label(game []samples.Sample, mover board.Side, score int) []samples.Sample {
	points, lot := uint8(1+min(max(score/(winningScore/2), -1), 1)), uint8(p.random.UintN(256))
	for i := range game {
		if game[i].Points, game[i].Lot = points, lot; game[i].Turn != mover {
			game[i].Points = 2 - points
		}
	}
	return game
}
