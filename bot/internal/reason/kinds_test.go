package reason

import (
	"strings"
	"testing"

	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// The lines and scores are given, so these hold whatever the engine thinks.
func TestTheLargestThingThatHappensIsNamed(t *testing.T) {
	const start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
	for _, c := range []struct {
		kind Kind
		// played starts with the move, and drop is how much worse than best it scores.
		fen, before, played, best string
		drop                      search.Score
		chinese, english          string
	}{
		{
			LosesToCheck, "3akab2/9/9/4c4/4r4/9/9/4B4/R8/3AKAB2 w", "", "a1a3 e5a5 d0e1 a5a3 e2c0", "d0e1 e5d5 a1a3", 900,
			"以下车5平1 仕六进五 车1进2，红方被抽车。", "Red loses a chariot to an attack with check",
		},
		{
			LosesToFork, "3akab2/9/9/2n6/9/9/5R3/1R7/4A4/3AK4 w", "", "b2b3 c6d4 f3f4 d4b3 f4f3", "b2b6 c6d4 f3f4", 900,
			"红方被捉双，丢车。", "Red loses a chariot to a fork",
		},
		{
			LosesGuards, "3akab2/9/9/9/6r2/9/9/4B4/4A4/R2AK1B2 w", "", "e2c4 g5g0 e1f0 g0g3 d0e1", "a0a3 g5f5 a3e3", 300,
			"红方丢相，防线被破。", "Red’s guards are broken: it loses an elephant",
		},
		{
			LosesTrapped, "3aka3/9/4b4/9/7r1/9/9/9/9/3AKA2N w", "", "d0e1 h5h1 e0d0 h1i1 d0e0 i1i0 e1d0", "i0g1 h5h1 g1f3 h1h3", 500,
			"红方的马被捉死", "The horse is trapped",
		},
		{
			ChariotForTwo, "2bakab2/9/9/9/2n6/9/1c7/9/N3A4/1R1AK4 w", "", "b0b3 c5b3 a1b3 c9e7 b3d4", "b0c0 c5d3 c0c3", 200,
			"红方一车换双", "Red gives a chariot for two pieces",
		},
		{
			Exchanges, start, "", "b2b9 a9b9 b0c2 h9g7 h0g2 i9h9", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", 180,
			"以下车1平2，红方以一炮换一马，并不合算。", "Red gives a cannon for a horse",
		},
		{
			OpenCannon, start, "h2h6 b7e7 h6h4 a6a5", "h4a4 e7e3 a4b4 e3e5 b0c2 h9g7 h0g2", "b0c2 h9g7 h0g2 i9h9 i0h0 b9c7 a0b0", 400,
			"以下炮5进4，红方被架空头炮。", "Red faces an open central cannon (空头炮)",
		},
		{
			SmotheredHorse, start, "h0g2 h7e7 b0c2 h9g7", "g2e1 i9h9 a0b0 b9c7 c3c4 a9b9 g3g4", "i0h0 i9h9 a0b0 b9c7 c3c4 a9b9 g3g4", 250,
			"红方留下窝心马", "Red is left with a smothered horse (窝心马)",
		},
		{
			ExposedGeneral, start, "", "e0e1 h7e7 b0c2 h9g7 h0g2 i9h9 i0h0", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", 200,
			"红方的帅离开底线", "Red’s general leaves the back rank",
		},
		{
			SplitGuards, start, "c0e2 h7e7", "e2c4 h9g7 b0c2 i9h9 h0g2 b9c7 i0h0", "h0g2 h9g7 i0h0 i9h9 b0c2 b9c7", 200,
			"红方的双相失去联系", "one elephant no longer protects the other",
		},
		{
			PawnCrosses, start, "h2e2 g6g5", "b0c2 g5g4 a0b0 g4f4 h0g2 h9g7 i0h0", "h0g2 h9g7 i0h0 i9h9 b0c2 b9c7", 200,
			"黑方的卒过河站住了。", "Black gets a pawn safely across the river",
		},
		{
			SlowChariot, start, "h2e2 h9g7 h0g2 b9c7", "a3a4 i9h9 b0c2 a9b9 a0b0 c6c5", "i0h0 i9h9 b0c2 a9b9 a0b0 c6c5", 200,
			"红方出车太慢。", "Red is slow to bring a chariot out.",
		},
		{
			LosesTempo, start, "", "h2h5 h9g7 h5h2 i9h9 h0g2 b9c7", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", 200,
			"红方的炮还得再走一步，白白失先。", "Red loses a tempo",
		},
		{
			AllowsThreat, start, "h2h6 b7e7 h0g2 e6e5 b2e2 c6c5 e2e5", "e7c7 h6h4 e9e8 h4e4", "f9e8 b0c2 b9c7 a0b0", 550,
			"以下炮二退二，红方叫杀，伏炮二平五。", "Red threatens mate by 炮二平五",
		},
		{
			PerpetualChase, "4k4/9/7c1/9/9/9/8R/9/9/3K5 w", "i3h3 h7i7 h3i3 i7h7 i3h3 h7i7", "h3i3 i7h7", "h3e3 e9f9", 25_000,
			"红方长捉不变，按规则判负。", "Red loses by perpetual chase",
		},
		{
			PerpetualCheck, "4k4/9/R8/9/9/9/9/9/9/3K5 w", "a7a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9", "a8a9", "a8a7 e9e8", 25_000,
			"红方长将不变，按规则判负。", "Red loses by perpetual check",
		},
	} {
		game := view.PlayOut(positionOf(t, c.fen), lineOf(t, 0, c.before).Moves)
		played := lineOf(t, c.drop, c.played)
		why := Against(game, played.Moves[0], search.Line{Moves: played.Moves[1:], Score: c.drop}, lineOf(t, 0, c.best))
		if why.Kind != c.kind || !strings.Contains(why.Full(chinese), c.chinese) || !strings.Contains(why.Full(english), c.english) {
			t.Errorf("%s is told as %s: %q, %q", c.kind, why.Kind, why.Full(chinese), why.Full(english))
		}
		for _, language := range text.Languages {
			if words := why.Brief(view.Style{Printer: text.Printer{Language: language}}); strings.Contains(words, "why-") || strings.Contains(words, "<no value>") {
				t.Errorf("%s in %s is %q", c.kind, language, words)
			}
		}
	}
}

func TestAPieceThatIsGivenAwayComesBeforeWhatIsWonLater(t *testing.T) {
	// The cannon takes a pawn and is taken. The horse that Red then wins does not hide that.
	game := view.PlayOut(engine.Start(), lineOf(t, 0, "i0i1 h7h0 h2d2 b7a7 a0a1 a7a8 a1a0 g9e7 g3g4 h0h3 i1h1 h3g3 b0a2 h9f8 c3c4 f8h7 h1h7 b9c7 "+
		"c4c5 g6g5 a3a4 a9b9 h7e7 c9e7 d2i2 b9b2 c0e2 b2b4 a0c0 g5g4 a2b4 g4h4").Moves)
	reply := lineOf(t, 495, "i9i6 b4d5 c6c5 d5c7 a8i8 c7d5 i8i3 d0e1 i6i5 d5e7 f9e8 c0d0 i3e3")
	best := lineOf(t, 133, "c5c6 c7b9 b4d5 a8f8 c0c4 h4h3 c4h4 h3i3 i2i1 i9i7 h4g4 g3h3 g4f4")
	if got := Against(game, lineOf(t, 0, "i2i6").Moves[0], reply, best).Brief(chinese); got != "以下车9进3，红方丢炮，只换回一卒。" {
		t.Errorf("it is told %q", got)
	}
}

func TestAPieceIsLostInTheGameOnlyIfItIsNotWonBack(t *testing.T) {
	before := positionOf(t, centralCannons)
	if got := InGame(before, lineOf(t, 0, "e2e6 g7e6 h0g2 i9h9").Moves).Brief(chinese); got != "实战中黑方马7进5，红方丢炮，只换回一卒。" {
		t.Errorf("it is told %q", got)
	}
	if why := InGame(before, lineOf(t, 0, "e2e6 g7e6").Moves); why.Kind != LosesInGame {
		t.Errorf("at the end of a game it is told %q", why.Kind)
	}
	if why := InGame(before, lineOf(t, 0, "e2e6 g7e6 b2e2 i9h9 e2e6").Moves); why.Kind != "" {
		t.Errorf("a piece that is won back is told %q", why.Brief(english))
	}
}

func TestAThreatOfMateInTwoComesBeforeTheAdvisorThatItWins(t *testing.T) {
	game := view.PlayOut(engine.Start(), lineOf(t, 0, "c3c4 b7c7 h0g2 c6c5 h2i2 c5c4 b0a2 b9a7 i0h0 h7d7 c0e2 a9b9 b2d2 h9g7 g3g4 b9b3 e2c4 a6a5 "+
		"c4e2 g9e7 g2f4 a7c6 f4d5 d7d2 i2d2 c7a7 a0b0 c6d4").Moves)
	reply := lineOf(t, 0, "d4b3 a2c3 a7a3 h0h7 i9i8 d0e1 i8c8 d5b6 c8c6 c3d5 a3a0 e0d0 a0b0")
	best := lineOf(t, 160, "d5b6 i9h9 h0h9 g7h9 b6c8 e9e8 d2d9 b3b0 a2b0 h9f8 c8a7 e8e9 d9d6")
	wrong, right := Against(game, lineOf(t, 0, "b0b3").Moves[0], reply, best).Brief(english), For(game.Position(), best).Brief(english)
	if !strings.HasPrefix(wrong, "Red misses an attack that threatens mate in 2.") || !strings.Contains(right, "threatens mate in 2 by 马八进六") {
		t.Errorf("it is told %q and %q", wrong, right)
	}
}
