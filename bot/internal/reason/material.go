package reason

import (
	"cmp"
	"slices"

	"xiangqibot/engine"
)

// values are as players count them, on the scale of the engine's scores. A
// horse and a cannon are equal, so that an exchange of them is no loss.
var values = [...]int{engine.Chariot: 950, engine.Cannon: 450, engine.Horse: 450, engine.Elephant: 200, engine.Advisor: 200, engine.Pawn: 100}

const (
	// piece is the least gain that usually counts as winning a piece: a horse for an elephant.
	piece = 250
	// smallPiece is a horse for an elephant and a pawn.
	smallPiece = 150
	// longestExchange bounds the search of captures.
	longestExchange = 6
)

// isPiece is true of what players call a 大子.
func isPiece(k engine.Kind) bool { return values[k] >= values[engine.Horse] }

// TakesPiece reports whether a move takes a chariot, a horse or a cannon.
func TakesPiece(p engine.Position, move engine.Move) bool {
	return worth(p, move.To) >= values[engine.Horse]
}

func isGuard(k engine.Kind) bool { return k == engine.Advisor || k == engine.Elephant }

// A Trade is the pieces that one side takes and gives, the dearest first.
type Trade struct{ Taken, Given []engine.Piece }

func (t Trade) takesPiece() bool { return len(t.Taken) > 0 && isPiece(t.Taken[0].Kind) }

// Gain returns what the trade is worth, where a pawn is 100.
func (t Trade) Gain() (gain int) {
	for _, taken := range t.Taken {
		gain += values[taken.Kind]
	}
	for _, given := range t.Given {
		gain -= values[given.Kind]
	}
	return gain
}

// net leaves out the pieces that cancel each other: those of one kind, and then a horse and a cannon.
func (t Trade) net() Trade {
	return t.without(func(a, b engine.Kind) bool { return a == b }).without(func(a, b engine.Kind) bool { return isPiece(a) && values[a] == values[b] })
}

func (t Trade) without(cancel func(a, b engine.Kind) bool) (rest Trade) {
	rest.Given = slices.Clone(t.Given)
	for _, taken := range t.Taken {
		if i := slices.IndexFunc(rest.Given, func(given engine.Piece) bool { return cancel(given.Kind, taken.Kind) }); i >= 0 {
			rest.Given = slices.Delete(rest.Given, i, i+1)
		} else {
			rest.Taken = append(rest.Taken, taken)
		}
	}
	return rest
}

func dearestFirst(a, b engine.Piece) int {
	return cmp.Or(cmp.Compare(values[b.Kind], values[a.Kind]), cmp.Compare(b.Kind, a.Kind))
}

func sign(side engine.Side) int { return [...]int{engine.Red: 1, engine.Black: -1}[side] }

// balance returns Red's material less Black's.
func balance(p engine.Position) (sum int) {
	for square := range engine.Square(90) {
		if piece, ok := p.At(square); ok {
			sum += sign(piece.Side) * values[piece.Kind]
		}
	}
	return sum
}

// exchange returns what the side to move can gain by captures alone.
func exchange(p engine.Position) int {
	return captures(p, 0, 2*values[engine.Chariot], longestExchange)
}

// captures is an alpha-beta search in which either side may stop capturing.
func captures(p engine.Position, alpha, beta, depth int) int {
	if alpha = max(alpha, 0); alpha >= beta || depth == 0 {
		return alpha
	}
	moves := slices.DeleteFunc(p.LegalMoves(), func(m engine.Move) bool { return worth(p, m.To) == 0 })
	slices.SortStableFunc(moves, func(a, b engine.Move) int {
		return cmp.Or(cmp.Compare(worth(p, b.To), worth(p, a.To)), cmp.Compare(worth(p, a.From), worth(p, b.From)))
	})
	for _, move := range moves {
		taken := worth(p, move.To)
		if taken <= alpha || alpha >= beta {
			break
		}
		after, _ := p.Play(move)
		alpha = max(alpha, taken-captures(after, taken-beta, taken-alpha, depth-1))
	}
	return alpha
}

// worth returns the value of what stands on a point.
func worth(p engine.Position, square engine.Square) int {
	if piece, ok := p.At(square); ok {
		return values[piece.Kind]
	}
	return 0
}

func abs(n int) int { return max(n, -n) }
