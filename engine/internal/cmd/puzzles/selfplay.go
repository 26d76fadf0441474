package main

import "xiangqibot/engine/internal/board"

const (
	playMoves = 8
	// A move is chosen from the first few that suit, to bound the cost.
	defences = 8
	attacks  = 8
	// lengthWorth is the material that the players give for a mate one move longer.
	lengthWorth = 300
)

// playOn is self-play, from a threat of mate, between two players who never
// notice it. Long mates with no second way to win are very rare in real games,
// so the play is steered towards them: the defender gathers material and puts
// the mate off without stopping it, and the attacker keeps it alive while
// neglecting the pieces that it does not need.
func (m *miner) playOn(from *board.Board) bool {
	b := new(board.Board)
	b.CopyFrom(from)
	for played := range playMoves {
		mistake, first, moves := slowestLoss(b)
		if moves < min(played/2+2, topGrade-1) {
			return false // the mate is not growing
		}
		if m.considerMate(b, mistake, first, moves, fromSelfPlay) {
			return true
		}
		b.Make(mistake)
		wait := m.waitingMove(b)
		if wait == board.NoMove {
			return false
		}
		b.Make(wait)
	}
	return false
}

// slowestLoss returns a good-looking move that allows a long mate, and that mate.
func slowestLoss(b *board.Board) (mistake, first board.Move, length int) {
	seen, best := 0, 0
	for _, move := range byAppeal(b) {
		reply, moves := mateAfter(b, move)
		if moves == 0 {
			continue
		}
		if merit := min(moves, topGrade)*lengthWorth + b.Worth(move.To()); merit > best {
			mistake, first, length, best = move, reply, moves, merit
		}
		if seen++; seen == defences || length >= topGrade {
			break
		}
	}
	return mistake, first, length
}

// waitingMove returns a quiet move that leaves a long threat standing.
func (m *miner) waitingMove(b *board.Board) board.Move {
	moves := legalMoves(b)
	m.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	wait, seen, best := board.NoMove, 0, 0
	for _, move := range moves {
		if b.At(move.To()) != board.Empty || b.GivesCheck(move) {
			continue
		}
		b.Make(move)
		length := min(threat(b), topGrade)
		b.Unmake()
		merit := length * lengthWorth
		if !b.ExchangeWins(move, -prize) {
			merit += lengthWorth * 3 / 2
		}
		if length > 0 && merit > best {
			wait, best = move, merit
		}
		if seen++; seen >= attacks && best > 0 {
			break
		}
	}
	return wait
}
