package puzzle

import (
	"strings"
	"testing"

	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

func TestWhyAMoveIsWrong(t *testing.T) {
	find := reason.Search(search.New(search.Options{HashMB: 1}).Search)
	for name, c := range map[string]struct{ fen, move, want string }{
		"it is mated":         {"4k4/R8/1R7/9/9/9/7r1/9/4A4/3K1A3 b", "h3i3", "Black allows mate in 1, by 车八进二 (chariot b7→b9)."},
		"it gives a piece":    {"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1CN1C4/9/R1BAKABNR w", "e2e6", "Red loses a cannon for a pawn to 马7进5 (horse g7→e6)."},
		"the piece gets away": {"2baka3/9/4b4/9/1R5r1/9/9/4B4/4A4/2BAK4 w", "b5b4", "Black escapes by "},
		"it wins too":         {"4k4/R8/1R7/9/9/9/9/9/9/3K5 w", "b7b6", ""},
	} {
		before, err := engine.ParseFEN(c.fen)
		game := engine.NewGame(before)
		if err != nil || game.PlayText(c.move) != nil {
			t.Fatalf("%s: %v", name, err)
		}
		reply, err := find.Line(t.Context(), game, whyLimits)
		got := whyWrong(view.Style{Printer: text.For("en")}, before, game.Moves()[0], reply)
		if err != nil || !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}
