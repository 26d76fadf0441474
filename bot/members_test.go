package bot

import (
	"testing"

	"xiangqibot/bot/internal/play"
)

// doubleCannonMate is a short game that Red wins.
const doubleCannonMate = "h2e2 a6a5 e2e6 i6i5 b2b4 a9a8 b4e4"

func TestMembersPlayToMate(t *testing.T) {
	onBoth(t, func(t *testing.T, w *world) {
		w.startGame(w.alice, w.bob).hasPicture().pings(w.alice)
		w.alternate(w.alice, w.bob, doubleCannonMate).says("alice wins: checkmate").pings(w.bob).offers("Rematch").withholds("Resign")
		w.wantMoves(1, doubleCannonMate)
		w.wantResult(1, play.RedWins, "checkmate")
	})
}
