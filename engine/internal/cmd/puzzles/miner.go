package main

import (
	"math/rand/v2"
	"slices"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
	"xiangqibot/engine/internal/cmd/internal/masters"
	"xiangqibot/engine/internal/eval"
	"xiangqibot/engine/internal/nnue"
)

// A candidate is proved at each of these budgets in turn, so that the dear one
// is spent only on what will probably pass.
var proofNodes = []int64{1_000, 8_000, 100_000}

const (
	openingPlies = 16
	glanceNodes  = 300
	// mostBranches bounds the self-play from one game.
	mostBranches = 2
	// With a greater lead in material, too many of the solver's moves win.
	greatestLead = 200
)

type miner struct {
	set    set
	random *rand.Rand
	prover prover
	player *alphabeta.Engine
	// tried holds the captures already looked at in this game, where the same
	// piece may stand to be taken for many moves.
	tried map[board.Move]bool
	// playedOn is how often self-play has branched off from this game.
	playedOn int
}

func newMiner(s set, random *rand.Rand) *miner {
	return &miner{
		set:    s,
		random: random,
		prover: prover{engine: alphabeta.New(8, 1, nnue.Default())},
		player: alphabeta.New(1, 1, nnue.Default()),
	}
}

// dig takes at most one puzzle from a game. Masters' own mistakes are too rare,
// so it tries, latest position first, the two that other people make:
// overlooking a mate, and taking what only looks free.
func (m *miner) dig(game masters.Game) {
	m.tried, m.playedOn = map[board.Move]bool{}, 0
	b := board.Start()
	for _, move := range game.Moves {
		b.Make(move)
	}
	mates, gains := !m.set.filled(mate), !m.set.filled(material)
	for b.Plies() > openingPlies {
		b.Unmake()
		m.tried[game.Moves[b.Plies()]] = true
		if balanced(b) && (mates && m.overlook(b) || gains && m.grab(b)) {
			return
		}
	}
}

// balanced reports whether the side that waits has enough to attack with, but
// not so much that any move would win.
func balanced(b *board.Board) bool {
	solver := b.Turn().Opponent()
	return b.Majors(solver) >= 2 && lead(b, solver) <= greatestLead
}

// overlook tries the best-looking move that leaves a threat of mate standing,
// and then plays on from the threat.
func (m *miner) overlook(b *board.Board) bool {
	length := threat(b)
	if length == 0 {
		return false
	}
	for _, mistake := range byAppeal(b) {
		if first, moves := mateAfter(b, mistake); moves > 0 {
			if m.considerMate(b, mistake, first, moves, fromMasters) {
				return true
			}
			break
		}
	}
	if length == 1 || m.playedOn == mostBranches {
		return false
	}
	m.playedOn++
	return m.playOn(b)
}

// byAppeal lists the moves that lose nothing on the spot, best-looking first.
func byAppeal(b *board.Board) []board.Move {
	moves := slices.DeleteFunc(legalMoves(b), func(move board.Move) bool { return !b.ExchangeWins(move, 0) })
	cost := make(map[board.Move]int, len(moves))
	for _, move := range moves {
		b.Make(move)
		cost[move] = eval.Evaluate(b)
		b.Unmake()
	}
	slices.SortStableFunc(moves, func(x, y board.Move) int { return cost[x] - cost[y] })
	return moves
}

func (m *miner) grab(b *board.Board) bool {
	var captures board.MoveList
	b.Captures(&captures)
	for _, mistake := range captures.All() {
		if m.tried[mistake] || !b.Legal(mistake) || !b.ExchangeWins(mistake, 1) {
			continue
		}
		m.tried[mistake] = true
		b.Make(mistake)
		var best alphabeta.Line
		if b.HasLegalMove() && !b.InCheck() {
			best = bestLine(m.player, b, alphabeta.Limits{Nodes: glanceNodes})
		}
		b.Unmake()
		if best.Score >= winning && m.consider(b, mistake, best.Moves[0], fromMasters, proofNodes) {
			return true
		}
	}
	return false
}

// considerMate is consider for a mate by checks, whose first proof is cheaper.
func (m *miner) considerMate(b *board.Board, mistake, first board.Move, moves int, source string) bool {
	return m.set.hasRoom(mate, min(moves, topGrade)) &&
		m.prover.promising(b, mistake, proofNodes[0]) &&
		m.consider(b, mistake, first, source, proofNodes[1:])
}

// consider adds the position after a mistake to the set, if first solves it.
func (m *miner) consider(b *board.Board, mistake, first board.Move, source string, budgets []int64) bool {
	p := puzzle{before: positionOf(b), mistake: bridge.Unpack(mistake), source: source}
	for _, nodes := range budgets {
		var proved bool
		if p, proved = m.prover.prove(p, first, nodes); !proved || trivial(p) || !m.set.wants(p) {
			return false
		}
	}
	if hidesMate(p) {
		return false
	}
	m.set = append(m.set, p)
	return true
}

// positionOf returns a board's position, without its history or counters.
func positionOf(b *board.Board) engine.Position {
	p, err := engine.ParseFEN(board.FEN(b.Pieces(), b.Turn()))
	if err != nil {
		panic(err) // legal moves from the start lead to no invalid position
	}
	return p
}
