package main

import (
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
)

// estimateRating guesses how hard people find a puzzle. They look at checks and
// captures first, so length, quiet moves, sacrifices, retreats and a wide
// choice of forcing moves all make it harder.
func estimateRating(p puzzle) int {
	var b board.Board
	bridge.SetUp(&b, p.start())
	rating := 580
	if p.goal == material {
		rating += 120 // nothing tells the solver when the line is over
	}
	for ply, move := range p.solution {
		m := bridge.Pack(move)
		if ply%2 == 0 {
			rating += stepDifficulty(&b, m) * 8 / (8 + ply/2)
		}
		b.Make(m)
	}
	return min(max(rating/10*10, 800), 2400)
}

func stepDifficulty(b *board.Board, m board.Move) int {
	forcing := func(m board.Move) bool { return b.At(m.To()) != board.Empty || b.GivesCheck(m) }
	points := 210
	for _, choice := range legalMoves(b) {
		if forcing(choice) {
			points += 22
		}
	}
	if b.Plies() > 0 && b.Ago(0).Move.To() == m.To() {
		points /= 2 // taking the piece that has just moved needs little thought
	}
	if !forcing(m) {
		points += 300
	}
	if !matesAtOnce(b, m) && !b.ExchangeWins(m, -100) {
		points += 270
	}
	if m.To().SeenBy(b.Turn()).Rank() < m.From().SeenBy(b.Turn()).Rank() {
		points += 80
	}
	return points
}

// trivial reports whether a puzzle asks nothing of the solver: there is hardly
// a choice, or it starts by taking back, or it only picks up a loose piece.
func trivial(p puzzle) bool {
	var b board.Board
	bridge.SetUp(&b, p.start())
	first := bridge.Pack(p.solution[0])
	if len(legalMoves(&b)) < 5 {
		return true
	}
	if _, took := p.before.At(p.mistake.To); took && p.solution[0].To == p.mistake.To {
		return p.goal == material || p.grade() == 1
	}
	if p.goal == mate {
		return false
	}
	if b.InCheck() {
		return true
	}
	b.Make(first)
	return p.grade() == 1 && !b.Attacked(first.To(), b.Turn())
}
