package main

import (
	"math"
	"math/rand/v2"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
	"xiangqibot/engine/internal/cmd/internal/program"
)

// yardstick counts material a few plies ahead, and picks at random among the
// moves that come out best. At no plies it is a random mover.
type yardstick struct{ plies int }

var yardsticks = map[string]yardstick{"random": {0}, "one-reply": {2}}

func (yardstick) newGame() error { return nil }
func (yardstick) dismiss()       {}

func (y yardstick) choose(game *engine.Game) (program.Answer, error) {
	var b board.Board
	var list board.MoveList
	bridge.Replay(&b, game)
	b.LegalMoves(&list)
	moves := list.All()
	rand.New(rand.NewPCG(b.Key(), uint64(b.Plies()))).Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, most := moves[0], math.MinInt
	for _, m := range moves {
		if gained := gain(&b, m, y.plies); gained > most {
			best, most = m, gained
		}
	}
	return program.Answer{Move: bridge.Unpack(best)}, nil
}

// gain is what a move takes, less what the best reply gains.
func gain(b *board.Board, m board.Move, plies int) int {
	const mate = 100_000
	if plies == 0 {
		return 0
	}
	taken := b.Worth(m.To())
	b.Make(m)
	defer b.Unmake()
	var replies board.MoveList
	b.LegalMoves(&replies)
	reply := -mate
	for _, r := range replies.All() {
		reply = max(reply, gain(b, r, plies-1))
	}
	return taken - reply
}
