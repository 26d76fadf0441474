package reason

import (
	"math"
	"slices"

	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

const (
	// trustedPlies is how much of a line is believed. The search has barely looked at the rest.
	trustedPlies = 12
	// quickPlies is how far a player looks for the direct result of a move.
	quickPlies = 6
)

// A line is some moves from a position, with what they come to in material.
type line struct {
	moves []engine.Move
	// at has the position before each move, and after the last.
	at []engine.Position
	// result is what Red has gained at the end, once any exchange there is finished.
	result int
	// settled is the earliest calm ply that has that result, or most of it, or 0 if
	// none has. So a sacrifice that is won back counts for nothing.
	settled int
}

// follow plays some moves, as far as they are legal.
func follow(start engine.Position, moves []engine.Move) line {
	l := line{at: []engine.Position{start}}
	for ply, move := range moves {
		next, err := l.at[ply].Play(move)
		if err != nil {
			break
		}
		l.moves, l.at = append(l.moves, move), append(l.at, next)
	}
	trusted := min(len(l.moves), trustedPlies)
	if trusted == 0 {
		return l
	}
	l.result = l.gain(engine.Red, trusted)
	// Captures at the end count only if the line stops there, or goes on with one.
	if end := l.at[trusted]; trusted == len(l.moves) || worth(end, l.moves[trusted].To) > 0 {
		l.result += sign(end.Turn()) * exchange(end)
	}
	l.settled = l.firstCalm(trusted, func(ply int) bool {
		gain := l.gain(engine.Red, ply)
		most := gain*l.result > 0 && abs(gain) >= values[engine.Advisor] && abs(l.result-gain) < min(piece, abs(gain))
		return gain == l.result || most
	})
	return l
}

func (l line) mover() engine.Side { return l.at[0].Turn() }

func (l line) until(plies int) *engine.Game { return view.PlayOut(l.at[0], l.moves[:plies]) }

func (l line) whole() *engine.Game { return l.until(len(l.moves)) }

// gain returns what a side has gained after some plies.
func (l line) gain(side engine.Side, plies int) int {
	return sign(side) * (balance(l.at[plies]) - balance(l.at[0]))
}

func (l line) final(side engine.Side) int { return sign(side) * l.result }

// firstCalm returns the earliest ply, up to some last one, at which the material may be counted and a test is passed, or 0.
func (l line) firstCalm(last int, passes func(ply int) bool) int {
	for ply := 1; ply <= min(last, len(l.moves)); ply++ {
		if passes(ply) && l.calm(ply) {
			return ply
		}
	}
	return 0
}

func (l line) calm(ply int) bool {
	p := l.at[ply]
	if ply == len(l.moves) {
		return exchange(p) == 0
	}
	// A capture with check stands if the answer is no capture.
	return worth(p, l.moves[ply].To) == 0 && (!p.InCheck() || balance(p) != balance(l.at[ply-1]))
}

// wins reports whether a side has gained at least some amount after some plies. Pawns
// come and go in any long line, so a gain of nothing else counts only if it is made at once.
func (l line) wins(side engine.Side, plies, amount int) bool {
	return l.gain(side, plies) >= amount && (plies <= 2 || l.trade(side, plies).Taken[0].Kind != engine.Pawn)
}

func (l line) hasWonPiece(side engine.Side, plies int) bool {
	return l.gain(side, plies) >= smallPiece && l.trade(side, plies).takesPiece()
}

// firstPieceWon returns the ply by which a side has quickly won a piece, whatever comes later, or 0.
func (l line) firstPieceWon(side engine.Side) int {
	return l.firstCalm(quickPlies, func(ply int) bool { return l.hasWonPiece(side, ply) })
}

// pieceWon returns the ply by which a side has won a piece for good, or 0. It is
// the first to be won, unless much more follows soon or most of it is given back.
func (l line) pieceWon(side engine.Side) int {
	first, final := l.firstPieceWon(side), l.final(side)
	switch {
	case final < smallPiece:
		return 0
	case l.hasWonPiece(side, l.settled) && (first == 0 || l.settled <= quickPlies && final >= l.gain(side, first)+piece):
		return l.settled
	case first > 0:
		return first
	}
	return l.firstCalm(trustedPlies, func(ply int) bool { return l.hasWonPiece(side, ply) && l.gain(side, ply) <= final+piece })
}

// captures returns all that a side takes and gives in some plies.
func (l line) captures(side engine.Side, plies int) (t Trade) {
	for ply, move := range l.moves[:plies] {
		switch taken, ok := l.at[ply].At(move.To); {
		case ok && taken.Side == side:
			t.Given = append(t.Given, taken)
		case ok:
			t.Taken = append(t.Taken, taken)
		}
	}
	slices.SortFunc(t.Taken, dearestFirst)
	slices.SortFunc(t.Given, dearestFirst)
	return t
}

func (l line) trade(side engine.Side, plies int) Trade { return l.captures(side, plies).net() }

// reason claims what a side has gained after some plies.
func (l line) reason(kind Kind, side engine.Side, plies int) Reason {
	trade := l.trade(side, plies)
	return Reason{Kind: kind, Proof: l.until(plies), Trade: trade, About: new(l.firstTaken(side, trade.Taken[0].Kind, plies))}
}

// firstTaken returns where the first piece of a kind that a side takes stood at the start.
func (l line) firstTaken(side engine.Side, kind engine.Kind, plies int) (start engine.Square) {
	for ply, move := range l.moves[:plies] {
		if taken, ok := l.at[ply].At(move.To); ok && taken == (engine.Piece{Side: side.Opponent(), Kind: kind}) {
			return l.origin(move.To, ply)
		}
	}
	return start
}

func (l line) origin(point engine.Square, plies int) engine.Square {
	return Origin(l.moves[:plies], point)
}

// Origin returns where the piece that stands on a point after some moves stood before them.
func Origin(moves []engine.Move, point engine.Square) engine.Square {
	for _, move := range slices.Backward(moves) {
		if move.To == point {
			point = move.From
		}
	}
	return point
}

// whereIs returns where the piece that starts on a point stands after some plies, if it is not taken.
func (l line) whereIs(point engine.Square, plies int) engine.Square {
	for _, move := range l.moves[:plies] {
		if move.From == point {
			point = move.To
		}
	}
	return point
}

// capture returns which move, from 0, takes the piece that starts on a point. It is past any line if none does.
func (l line) capture(point engine.Square) int {
	for ply, move := range l.moves {
		switch point {
		case move.To:
			return ply
		case move.From:
			point = move.To
		}
	}
	return math.MaxInt
}

// replyTakes returns where the piece stood at the start that the second move takes, if it takes one.
func (l line) replyTakes() (start engine.Square, takes bool) {
	if len(l.moves) < 2 || !TakesPiece(l.at[1], l.moves[1]) {
		return start, false
	}
	return l.origin(l.moves[1].To, 1), true
}

// mateThreat returns the first ply, up to some last one, after which a side threatens mate, or 0.
func (l line) mateThreat(side engine.Side, last int) (int, Threat) {
	for ply := 1; ply <= min(last, len(l.moves)); ply++ {
		if l.at[ply].Turn() == side {
			continue
		}
		if threat, ok := mateThreat(l.at[ply]); ok {
			return ply, threat
		}
	}
	return 0, Threat{}
}
