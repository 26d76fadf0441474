package main

import (
	"context"
	"math/rand/v2"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/nnue"
)

// A candidate is proved at each of these budgets in turn, so that the dear one
// is spent only on what will probably pass.
var proofNodes = []int64{2_500, 15_000, 150_000}

const (
	glanceNodes = 400
	// lastPlies is how much of the end of a won master game is looked through.
	lastPlies = 24
	// Self-play is hasty on purpose: puzzles come from mistakes.
	playPlies = 40
	playNoise = 60
	// With a greater lead in material, too many moves win.
	greatestLead = 200
)

type miner struct {
	set    set
	random *rand.Rand
	prover prover
	player *alphabeta.Engine
}

func newMiner(s set, random *rand.Rand) *miner {
	return &miner{
		set:    s,
		random: random,
		prover: prover{engine: alphabeta.New(8, 1, nnue.Default())},
		player: alphabeta.New(1, 1, nnue.Default()),
	}
}

// dig takes at most one puzzle from a game: from the masters' own moves, or
// else from self-play that branches off late in it.
func (m *miner) dig(game masters.Game) {
	if m.study(game) {
		return
	}
	b := board.Start()
	for _, move := range game.Moves[:max(len(game.Moves)-m.random.IntN(len(game.Moves)/2+1), 0)] {
		b.Make(move)
	}
	m.playOn(b)
}

// study looks through the winner's last moves.
func (m *miner) study(game masters.Game) bool {
	b := board.Start()
	for ply, move := range game.Moves {
		b.Make(move)
		if ply < len(game.Moves)-lastPlies || game.Points(b.Turn()) != 2 || lead(b, b.Turn()) > greatestLead || !b.HasLegalMove() {
			continue
		}
		if m.consider(b, move, m.glance(b, alphabeta.Flaws{}), fromMasters) {
			return true
		}
	}
	return false
}

func (m *miner) playOn(b *board.Board) {
	flaws := alphabeta.Flaws{Seed: m.random.Uint64(), Noise: playNoise}
	last := board.NoMove
	for range playPlies {
		if !b.HasLegalMove() || b.Recurrence(0) > 0 || b.Majors(board.Red)+b.Majors(board.Black) < 4 {
			return
		}
		best := m.glance(b, flaws)
		if last != board.NoMove && m.consider(b, last, best, fromSelfPlay) || best.Score > 3*winning {
			return
		}
		last = best.Moves[0]
		b.Make(last)
	}
}

func (m *miner) glance(b *board.Board, flaws alphabeta.Flaws) alphabeta.Line {
	return m.player.Search(context.Background(), b, alphabeta.Limits{Nodes: glanceNodes, Flaws: flaws}).Lines[0]
}

// consider adds the position after a mistake to the set, if it makes a puzzle.
func (m *miner) consider(b *board.Board, mistake board.Move, glance alphabeta.Line, source string) bool {
	if lead(b, b.Turn()) > greatestLead {
		return false
	}
	first := mateByChecks(b)
	if first == board.NoMove {
		if glance.Score < winning {
			return false
		}
		first = glance.Moves[0]
	}
	b.Unmake()
	p := puzzle{before: positionOf(b), mistake: bridge.Unpack(mistake), source: source}
	b.Make(mistake)
	for _, nodes := range proofNodes {
		var proved bool
		if p, proved = m.prover.prove(p, first, nodes); !proved || trivial(p) || !m.set.wants(p) {
			return false
		}
	}
	p.rating = estimateRating(p)
	m.set = append(m.set, p)
	return true
}

// positionOf returns a board's position, without its history or counters.
func positionOf(b *board.Board) engine.Position {
	var fen []byte
	for rank := 9; rank >= 0; rank-- {
		for file := range 9 {
			piece, last := b.At(board.NewSquare(file, rank)), len(fen)-1
			switch {
			case piece != board.Empty:
				fen = append(fen, [...]string{"KABNRCP", "kabnrcp"}[piece.Side()][piece.Kind()])
			case file > 0 && fen[last] <= '9':
				fen[last]++
			default:
				fen = append(fen, '1')
			}
		}
		fen = append(fen, '/')
	}
	p, err := engine.ParseFEN(string(fen[:len(fen)-1]) + [...]string{" w", " b"}[b.Turn()])
	if err != nil {
		panic(err) // legal moves from the start lead to no invalid position
	}
	return p
}
