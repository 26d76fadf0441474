package main

import (
	"context"
	"math/rand/v2"

	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/cmd/internal/samples"
)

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
	levelClock   = 12
	hopefulScore = 300
	usualClock   = 26
	longestClock = 60 // a lead that brings no capture by then is a fortress
)

// A length is how far a game is played. Most are short: games are decided in
// close middlegames, and whole ones spend most of their moves on lopsided endings.
type length int

const (
	whileClose length = iota
	untilClear
	untilMate // or the network would never see one
)

// What a close middlegame has.
const (
	closeScore  = 400 // at most
	closeMajors = 5   // at least
)

func (p *player) drawLength() length {
	switch lot := p.random.IntN(20); {
	case lot == 0:
		return untilMate
	case lot < 6:
		return untilClear
	}
	return whileClose
}

// play plays a game on, and returns its positions.
func (p *player) play(b *board.Board, length length) []samples.Sample {
	var game []samples.Sample
	lopsided, dull, startClock := 0, 0, b.Clock()
	limits := alphabeta.Limits{UsualNodes: *nodes, Nodes: 4 * *nodes}
	for {
		result := p.engine.Search(context.Background(), b, limits)
		if len(result.Lines) == 0 {
			return p.label(game, b.Turn(), 0)
		}
		move, score := result.Lines[0].Moves[0], result.Lines[0].Score
		size := max(score, -score)
		sample := samples.Of(b)
		sample.Score, sample.Move = int16(score), move
		sample.Quiet = !b.InCheck() && b.At(move.To()) == board.Empty && size < alphabeta.WinBound
		game = append(game, sample)
		if lopsided++; size < winningScore {
			lopsided = 0
		}
		ending := b.Majors(board.Red)+b.Majors(board.Black) < closeMajors
		if dull++; size <= closeScore && !ending {
			dull = 0
		}
		startClock = min(startClock, b.Clock())
		switch idle := b.Clock() - startClock; {
		case size >= alphabeta.WinBound || lopsided >= winningPlies && length != untilMate:
			return p.label(game, b.Turn(), uint8(1+score/size))
		case idle >= longestClock, b.Recurrence(0) > 0 && score == 0,
			ending && (idle >= usualClock && size < hopefulScore || idle >= levelClock && size < levelScore):
			return p.label(game, b.Turn(), 1)
		case dull >= winningPlies && length == whileClose:
			return p.label(game, b.Turn(), samples.Unfinished)
		}
		b.Make(move)
	}
}

// label gives each sample the game's result, which is that many points for the mover.
func (p *player) label(game []samples.Sample, mover board.Side, points uint8) []samples.Sample {
	lot := uint8(p.random.UintN(256))
	for i := range game {
		if game[i].Points, game[i].Lot, game[i].Last = points, lot, i == len(game)-1; game[i].Turn != mover && points != samples.Unfinished {
			game[i].Points = 2 - points
		}
	}
	return game
}
