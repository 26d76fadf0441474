package endgame

import "xiangqibot/engine/internal/board"

// byMaterial knows the draws that need no table.
func byMaterial(b *board.Board) Verdict {
	for _, side := range [...]board.Side{board.Red, board.Black} {
		if !harmless(b, side) {
			return Unknown
		}
	}
	// An attacker of the other side can serve as a screen or bar the general's
	// way, and so can an advisor: 闷宫.
	for _, side := range [...]board.Side{board.Red, board.Black} {
		if other := side.Opponent(); b.Attackers(side) > 0 && b.Attackers(other)+b.Count(other, board.Advisor) > 0 {
			return LikelyDraw
		}
	}
	return Draw
}

// harmless reports whether a side's attack could not beat a bare general: it
// has nothing, or one pawn on the last rank, or one cannon and no advisor to screen it.
func harmless(b *board.Board, side board.Side) bool {
	switch {
	case b.Attackers(side) != 1:
		return b.Attackers(side) == 0
	case b.Count(side, board.Cannon) == 1:
		return b.Count(side, board.Advisor) == 0
	}
	for _, sq := range b.Places(side, board.Pawn) {
		if sq != nowhere {
			return sq.SeenBy(side).Rank() == board.Ranks-1
		}
	}
	return false
}
