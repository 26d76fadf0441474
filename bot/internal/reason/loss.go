package reason

import (
	"cmp"
	"slices"

	"xiangqibot/engine"
)

// shortfall returns how much more material the best line ends with.
func (m mistake) shortfall() int {
	mover := m.played.mover()
	return m.better.final(mover) - m.played.final(mover)
}

// lostPiece finds a chariot, a horse or a cannon that the move gives away.
func (m mistake) lostPiece() Reason {
	taker := m.played.mover().Opponent()
	// What is won back later makes up for nothing if the best move wins that too, or if the score says so.
	end := cmp.Or(m.played.pieceWon(taker), m.played.firstPieceWon(taker))
	if end == 0 || !m.bearsOut(m.played, taker, end) {
		return Reason{}
	}
	lost := m.played.reason(Loses, taker, end)
	// The end of either line may hold a sacrifice or an oversight. Then the scores decide.
	costs := m.drop >= lost.Trade.Gain() || m.drop >= smallPiece && m.played.final(taker) >= smallPiece
	keeps := m.better.capture(*lost.About) > quickPlies && m.better.firstPieceWon(taker) == 0
	if m.shortfall() < smallPiece && (!costs || !keeps) || m.doomed(lost) {
		return Reason{}
	}
	lost.Kind = m.played.tactic(*lost.About)
	return lost
}

// InGame returns the piece that the first of a game's moves from a position lost at once and for good, if any.
func InGame(before engine.Position, moves []engine.Move) Reason {
	const atOnce = 2
	played, taker := follow(before, moves[:min(len(moves), quickPlies)]), before.Turn().Opponent()
	if played.firstPieceWon(taker) != atOnce || played.gain(taker, len(played.moves)) < played.gain(taker, atOnce) {
		return Reason{}
	}
	return played.reason(LosesInGame, taker, atOnce)
}

// bearsOut reports whether the scores agree with what a side gains in a line. Far along it, a gain that they do not show is chance.
func (m mistake) bearsOut(l line, side engine.Side, plies int) bool {
	const inSight = 4
	return plies <= inSight || len(m.better.moves) == 0 || m.drop >= l.gain(side, plies)/2
}

// doomed reports whether the best line soon gives up the same piece, and for less than it is worth.
func (m mistake) doomed(lost Reason) bool {
	taker := m.played.mover().Opponent()
	end := m.better.firstPieceWon(taker)
	return end > 0 && *m.better.reason(Loses, taker, end).About == *lost.About && m.shortfall() < values[engine.Horse]
}

// tactic returns the way in which a line wins the piece that starts on a point.
func (l line) tactic(victim engine.Square) Kind {
	taken := l.capture(victim)
	if taken < 3 {
		return Loses
	}
	// The attack is made two plies before the capture, and the piece has one turn in which to escape.
	attacked, stands := l.at[taken-1], l.whereIs(victim, taken-1)
	hangs := func(p engine.Position) bool {
		return slices.ContainsFunc(profitable(p), func(m engine.Move) bool { return m.To == stands })
	}
	if hangs(l.at[taken-2]) {
		return Loses
	}
	if attacked.InCheck() {
		if stands == l.moves[taken].To && worth(l.at[taken-2], l.moves[taken-2].To) < piece {
			return LosesToCheck
		}
		return Loses
	}
	passed, ok := pass(attacked)
	if !ok || !hangs(passed) {
		return Loses
	}
	forker, targets := l.moves[taken-2].To, 0
	for _, move := range profitable(passed) {
		if move.From == forker {
			targets++
		}
	}
	if targets > 1 && l.moves[taken].From == forker {
		return LosesToFork
	}
	escapes := func(move engine.Move) bool {
		if move.From != stands {
			return false
		}
		after, _ := attacked.Play(move)
		return TakesPiece(attacked, move) || !slices.ContainsFunc(profitable(after), func(m engine.Move) bool { return m.To == move.To })
	}
	if slices.ContainsFunc(attacked.LegalMoves(), escapes) {
		return Loses
	}
	return LosesTrapped
}

// cheapSale finds a piece that could not be kept, but need not have gone for so little.
func (m mistake) cheapSale() Reason {
	taker := m.played.mover().Opponent()
	if end := m.played.firstPieceWon(taker); end > 0 {
		if lost := m.played.reason(LosesCheaply, taker, end); m.doomed(lost) && m.shortfall() > 0 {
			return lost
		}
	}
	return Reason{}
}

// lostGuards finds advisors or elephants that the best move keeps.
func (m mistake) lostGuards() Reason {
	taker := m.played.mover().Opponent()
	isGuards := func(end int) bool {
		taken := m.played.trade(taker, end).Taken
		return m.played.gain(taker, end) >= values[engine.Pawn] && isGuard(taken[0].Kind)
	}
	end := m.played.firstCalm(trustedPlies, isGuards)
	if end == 0 || m.played.final(taker) < values[engine.Pawn] || m.shortfall() < min(m.least(), values[engine.Advisor]) {
		return Reason{}
	}
	return m.played.reason(LosesGuards, taker, end)
}

// exchange finds one of pieces that is about even by the count, and that the best move avoids.
func (m mistake) exchange() Reason {
	const atOnce = 5
	mover := m.played.mover()
	end := m.played.firstCalm(atOnce, func(end int) bool { return m.played.captures(mover.Opponent(), end).takesPiece() })
	if end == 0 {
		return Reason{}
	}
	trade := m.played.captures(mover.Opponent(), end)
	given := m.played.firstTaken(mover.Opponent(), trade.Taken[0].Kind, end)
	if len(trade.Given) == 0 || abs(m.played.gain(mover, end)) >= piece || m.better.capture(given) <= m.played.capture(given) {
		return Reason{}
	}
	found := Reason{Kind: Exchanges, Proof: m.played.until(end), Trade: trade, About: &given}
	if trade.Taken[0].Kind == trade.Given[0].Kind && m.played.gain(mover, end) >= 0 {
		found.Kind = Swaps
	}
	if net := m.played.trade(mover.Opponent(), end); net.takesPiece() && net.Taken[0].Kind == engine.Chariot &&
		len(net.Given) > 1 && isPiece(net.Given[1].Kind) {
		found.Kind, found.Trade = ChariotForTwo, net
	}
	return found
}

// smallChange finds a pawn that is lost, or a guard or a pawn that is not won.
func (m mistake) smallChange() Reason {
	mover := m.played.mover()
	switch least := m.least(); {
	case m.shortfall() < least:
	case m.played.wins(mover.Opponent(), m.played.settled, least):
		return m.played.reason(Loses, mover.Opponent(), m.played.settled)
	case m.better.wins(mover, m.better.settled, least):
		return m.better.reason(MissesWin, mover, m.better.settled)
	}
	return Reason{}
}

// least returns the smallest loss of material that can account for the fall in
// the score. A pawn does not explain a collapse, but a piece explains anything.
func (m mistake) least() int { return min(max(m.drop/3, values[engine.Pawn]), piece) }
