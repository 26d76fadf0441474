package reason

import (
	"slices"

	"xiangqibot/engine"
)

// A Threat is a move in a position where the other side has passed.
type Threat struct {
	Position engine.Position
	Move     engine.Move
	// MateIn is 0 for the threat of a capture.
	MateIn int
}

// pass gives the move to the other side, unless the side to move is in check.
func pass(p engine.Position) (engine.Position, bool) {
	passed, err := p.Setup().WithTurn(p.Turn().Opponent()).Position()
	return passed, err == nil
}

// longestThreat is the most moves, all of them checks, in a mate that counts as threatened.
const longestThreat = 3

// mateThreat returns a mate that hangs over the side to move.
func mateThreat(p engine.Position) (Threat, bool) {
	passed, ok := pass(p)
	if !ok {
		return Threat{}, false
	}
	move, moves := mateByChecks(passed)
	return Threat{passed, move, moves}, moves > 0
}

// mateByChecks returns the first move and the length of the side to move's shortest mate by checks, or 0.
func mateByChecks(p engine.Position) (first engine.Move, moves int) {
	for moves = 1; moves <= longestThreat; moves++ {
		if first, mates := mateWithin(p, moves); mates {
			return first, moves
		}
	}
	return first, 0
}

func mateWithin(p engine.Position, moves int) (engine.Move, bool) {
	for _, move := range p.LegalMoves() {
		after, _ := p.Play(move)
		escapes := func(reply engine.Move) bool {
			if moves == 1 {
				return true
			}
			next, _ := after.Play(reply)
			_, mated := mateWithin(next, moves-1)
			return !mated
		}
		if after.InCheck() && !slices.ContainsFunc(after.LegalMoves(), escapes) {
			return move, true
		}
	}
	return engine.Move{}, false
}

// captureThreat returns the best capture of a piece that hangs over the side to move.
func captureThreat(p engine.Position) (Threat, bool) {
	if passed, ok := pass(p); ok {
		if moves := profitable(passed); len(moves) > 0 {
			return Threat{Position: passed, Move: moves[0]}, true
		}
	}
	return Threat{}, false
}

// profitable returns the captures by which the side to move wins a piece, the best first.
func profitable(p engine.Position) (moves []engine.Move) {
	gains := map[engine.Move]int{}
	for _, move := range p.LegalMoves() {
		if worth(p, move.To) < piece {
			continue
		}
		after, _ := p.Play(move)
		cost := exchange(after)
		// An even exchange wins nothing, even if another capture would follow it.
		if slices.ContainsFunc(after.LegalMoves(), func(reply engine.Move) bool { return reply.To == move.To }) {
			cost = max(cost, worth(after, move.To))
		}
		if gains[move] = worth(p, move.To) - cost; gains[move] >= piece {
			moves = append(moves, move)
		}
	}
	slices.SortStableFunc(moves, func(a, b engine.Move) int { return gains[b] - gains[a] })
	return moves
}

// Obvious reports whether a move needs no finding: it answers a check, takes
// what is simply there to take, or moves a piece that is about to be taken.
func Obvious(p engine.Position, move engine.Move) bool {
	after, _ := p.Play(move)
	if taken := worth(p, move.To); p.InCheck() || taken > 0 && taken >= exchange(after) {
		return true
	}
	threat, threatens := captureThreat(p)
	return threatens && threat.Move.To == move.From
}

// Hangs reports whether the side to move can win a piece by captures alone.
func Hangs(p engine.Position) bool { return len(profitable(p)) > 0 }
