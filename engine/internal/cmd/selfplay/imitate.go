package main

import (
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/cmd/internal/samples"
	"xiangqibot/engine/internal/eval"
)

const ramblePlies = 16

// ramble wanders off from anywhere in a master game, and labels what it meets
// with the hand-written evaluation, unsearched. Such samples cost a thousandth
// of searched ones, and teach a first network all that the evaluation knows.
func (p *player) ramble(games []masters.Game) (walk []samples.Sample) {
	b, moves := board.Start(), games[p.random.IntN(len(games))].Moves
	for _, m := range moves[:p.random.IntN(len(moves)+1)] {
		b.Make(m)
	}
	for ply := range ramblePlies {
		var captures board.MoveList
		b.Captures(&captures)
		if i := p.random.IntN(captures.Len + 8); i < captures.Len && b.Legal(captures.Moves[i]) {
			b.Make(captures.Moves[i])
		} else {
			p.stray(b)
		}
		if ply%3 == 0 && !b.InCheck() {
			sample := samples.Of(b)
			sample.Score, sample.Clock = int16(eval.Evaluate(b)), 0
			walk = append(walk, sample)
		}
	}
	return p.label(walk, b.Turn(), 0)
}
