package reason

import (
	"strings"
	"testing"

	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

func positionOf(t *testing.T, fen string) engine.Position {
	position, err := engine.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return position
}

func searched(t *testing.T, game *engine.Game, only ...engine.Move) search.Line {
	line, err := Search(search.New(search.Options{HashMB: 1}).Search).Line(t.Context(), game, search.Limits{Nodes: 20_000, Moves: only})
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func lineOf(t *testing.T, score search.Score, moves string) search.Line {
	line := search.Line{Score: score}
	for written := range strings.FieldsSeq(moves) {
		move, err := engine.ParseICCS(written)
		if err != nil {
			t.Fatal(err)
		}
		line.Moves = append(line.Moves, move)
	}
	return line
}

var chinese, english = view.Style{Printer: text.For("zh-Hans")}, view.Style{Printer: text.For("en")}

const (
	// centralCannons is the position after 炮二平五 马8进7.
	centralCannons = "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w"
	// twoChariots has Red mating with 车八进二, unless Black is to move.
	twoChariots = "4k4/R8/1R7/9/9/9/7r1/9/9/3K5"
)

func TestAMistakeIsToldAsAPlayerWould(t *testing.T) {
	for _, c := range []struct{ fen, move, chinese, english string }{
		{centralCannons, "炮五进四", "以下马7进5，红方丢炮，只换回一卒。", "Red loses a cannon for a pawn to 马7进5 (horse g7→e6)."},
		{"2bakab2/9/9/9/6r2/9/9/4B4/R8/2BAKA2R w", "车九进四", "以下车7平1，红方丢车。", "Red loses a chariot to"},
		{"4k4/R8/1R7/9/9/9/7r1/9/4A4/3K1A3 b", "车8平9", "以下车八进二，黑方一步被将死。", "Black allows mate in 1, by 车八进二"},
		{"2bakab1r/9/9/9/R3n4/9/9/9/4A4/2BAK1B2 w", "车九退五", "红方本可以得马。", "Red misses the chance to win a horse."},
		{"4k4/R8/1R7/9/9/9/2r4r1/9/4A4/4KA3 w", "车八退七", "红方错过了两步杀。", "Red misses mate in 2."},
	} {
		game := engine.NewGame(positionOf(t, c.fen))
		best := searched(t, game)
		if err := game.PlayText(c.move); err != nil {
			t.Fatal(err)
		}
		why := Against(game.Truncated(0), game.Moves()[0], searched(t, game), best)
		if !strings.Contains(why.Brief(chinese), c.chinese) || !strings.Contains(why.Brief(english), c.english) {
			t.Errorf("%s in %s is told %q and %q", c.move, c.fen, why.Brief(chinese), why.Brief(english))
		}
	}
}

func TestACaptureThatTheEngineDeclinesWinsNothingBack(t *testing.T) {
	// After e6f4 a cannon seems to hang, but the line goes on without taking it.
	reply := lineOf(t, 517, "g7e6 b2e2 b9c7 b0c2 h7e7 a0b0 i9h9 h0i2 a9a8 f0e1 e6f4 b0b6")
	why := Against(engine.NewGame(positionOf(t, centralCannons)), lineOf(t, 0, "e2e6").Moves[0], reply, lineOf(t, 19, "g3g4 i9h9 b0a2 h7i7"))
	if got := why.Brief(english); !strings.HasPrefix(got, "Red loses a cannon for a pawn") {
		t.Errorf("it is told %q", got)
	}
}

func TestNothingIsSaidThatTheLineDoesNotShow(t *testing.T) {
	for name, c := range map[string]struct {
		fen, move   string
		reply, best search.Line
	}{
		"an exchange that the best line makes too": {centralCannons, "b2b9", lineOf(t, 150, "a9b9 b0c2 i9h9"), lineOf(t, 30, "b2b9 a9b9 h0g2")},
		"a line that stops in mid-exchange":        {centralCannons, "b2b5", lineOf(t, 150, "h7h5 b5h5 i9h9 h5h9"), lineOf(t, 30, "b2b3 h7h5 b3b4 h5e5")},
		"a pawn, where the score collapses":        {centralCannons, "g3g4", lineOf(t, 900, "g6g5 a3a4 g5g4 a4a5 i6i5"), lineOf(t, 30, "h0g2 i9h9")},
		"no line at all":                           {centralCannons, "e2e6", search.Line{Score: 400}, search.Line{}},
	} {
		if why := Against(engine.NewGame(positionOf(t, c.fen)), lineOf(t, 0, c.move).Moves[0], c.reply, c.best); why.Kind != "" {
			t.Errorf("%s is told %q", name, why.Full(english))
		}
	}
}

func TestAGoodMoveIsToldByWhatItAchieves(t *testing.T) {
	for _, c := range []struct{ fen, move, want string }{
		{twoChariots + " w", "b7b9", "It forces mate in 1."},
		{"2bakab1r/9/9/9/R3n4/9/9/9/4A4/2BAK1B2 w", "a5e5", "It wins a horse."},
		{"2baka3/9/4b4/9/r7N/9/9/4B4/4A4/R1BAK4 w", "a0a5", "It wins a chariot."},
		{"rnbakab1r/9/1c4nc1/p1p1p1p1p/4R4/9/P1P1P1P1P/1C4NC1/9/RNBAKAB2 w", "e5d5", "It saves the chariot from Black’s 卒5进1"},
		{"rnbakabnr/9/1c7/p1p1p1p1p/7c1/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w", "i0h0", "It threatens to take the cannon with 车二进五"},
		{engine.Start().FEN(), "g0e2", ""},
	} {
		position := positionOf(t, c.fen)
		got := For(position, searched(t, engine.NewGame(position), lineOf(t, 0, c.move).Moves...)).Brief(english)
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s in %s is told %q", c.move, c.fen, got)
		}
	}
}

func TestAThreatIsToldThoughAPawnHangsAtTheEndOfItsLine(t *testing.T) {
	position := positionOf(t, "rnbakabnr/9/1c7/p1p1p1p1p/7c1/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w")
	line := lineOf(t, 236, "i0h0 h5a5 b0a2 h9g7 a3a4 a5f5 b2d2 b9c7 a0b0 a9b9 b0b6 d9e8")
	if got := For(position, line); got.Kind != Threatens {
		t.Errorf("it is told %q", got.Full(english))
	}
}

func TestThreatsOfMateAreMadeAndMet(t *testing.T) {
	made := For(positionOf(t, "4k4/R8/9/9/1R7/9/7r1/9/4A4/3K1A3 b"), lineOf(t, -500, "h3d3"))
	if made.Kind != "" {
		t.Errorf("a check, which only puts the mate off, is told %q", made.Full(english))
	}
	met := For(positionOf(t, "4k4/R8/9/9/1R7/9/9/7r1/4A4/4KA3 b"), lineOf(t, -500, "h2h9"))
	if met.Kind == StopsMate {
		t.Errorf("a move that leaves the mate on is told %q", met.Full(english))
	}
	for fen, c := range map[string]struct{ line, want string }{
		"4k4/R8/9/9/2R6/9/1r7/9/4A4/3K1A3 b": {"b3b9", "化解红方车七进四的杀着。"},
		"4k4/9/9/R8/2R6/9/7r1/9/4A4/3K1A3 w": {"a6a8", "叫杀，伏车七进四。"},
	} {
		if got := For(positionOf(t, fen), lineOf(t, 0, c.line)).Full(chinese); got != c.want {
			t.Errorf("%s in %s is told %q", c.line, fen, got)
		}
	}
}
