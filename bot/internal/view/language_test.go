package view

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

func speaking(language chat.Language) Style { return Style{Printer: text.Printer{Language: language}} }

func randomGame(start engine.Position, seed uint64, plies int) *engine.Game {
	game, random := engine.NewGame(start), rand.New(rand.NewPCG(seed, 0))
	for game.Plies() < plies && !game.Outcome().Over() {
		moves := game.Position().LegalMoves()
		_ = game.Play(moves[random.IntN(len(moves))])
	}
	return game
}

func TestAMoveIsWordedForItsReader(t *testing.T) {
	game := engine.NewGame(engine.Start())
	for _, move := range []string{"h2e2", "h9g7"} {
		if err := game.PlayText(move); err != nil {
			t.Fatal(err)
		}
	}
	for language, want := range map[chat.Language]string{
		chat.Simplified:  "炮二平五|炮二|炮二平五|炮二平五 马8进7",
		chat.Traditional: "炮二平五|炮二|炮二平五|炮二平五 馬8進7",
		chat.English:     "h2→e2 炮二平五|Cannon h2 炮二|→e2 炮二平五|炮二平五 (cannon h2→e2), 马8进7 (horse h9→g7)",
		"vi":             "P2-5 炮二平五|Pháo 2 炮二|Bình 5 炮二平五|炮二平五 (Pháo 2 bình 5), 马8进7 (Mã 8 tấn 7)",
	} {
		s, start, move := speaking(language), game.Start(), game.Moves()[0]
		if got := strings.Join([]string{s.MoveLabel(start, move), s.PieceLabel(start, move), s.goalLabel(start, move), s.Line(game, 0, 2)}, "|"); got != want {
			t.Errorf("%s has %s, want %s", language, got, want)
		}
	}
}

func TestEveryGlossReadsBackAsItsMove(t *testing.T) {
	for i, fen := range []string{
		engine.Start().FEN(), "4k4/9/P1P6/P1P6/P8/6p1p/6p1p/8p/9/3K5 w", "3k5/4a4/1P7/1P7/1P2C4/4C4/r8/r8/9/5K3 w",
	} {
		start, err := engine.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		game := randomGame(start, uint64(i), 30)
		for ply := range game.Plies() {
			position := game.PositionAt(ply)
			for _, move := range position.LegalMoves() {
				english, vietnamese := speaking(chat.English).gloss(position, move), speaking("vi").gloss(position, move)
				for _, written := range []string{english.full, english.brief, vietnamese.full} {
					if got, err := position.ReadMove(written); got != move {
						t.Fatalf("%s: %s is glossed %q, which reads as %s (%v)", position.FEN(), move, written, got, err)
					}
				}
			}
		}
	}
}

func TestALongLineKeepsItsGlossesAndItsRoom(t *testing.T) {
	game, s := randomGame(engine.Start(), 1, 60), speaking("vi")
	for plies, whole := range map[int]bool{10: true, 21: true, 60: false} {
		line := s.Line(game, 0, plies)
		if utf8.RuneCountInString(line) > longestLine || whole != (strings.Count(line, "(") == plies) || whole == strings.HasSuffix(line, "…") {
			t.Errorf("%d plies are %q", plies, line)
		}
	}
}

func TestEveryOpeningHasANameInEveryLanguage(t *testing.T) {
	isHan := func(r rune) bool { return unicode.Is(unicode.Han, r) }
	var all string
	for _, o := range search.Openings() {
		all += o.Name + " "
		for _, language := range text.Languages {
			p := text.Printer{Language: language}
			if name := text.Opening(o.Name).Say(p); strings.ContainsFunc(name, isHan) == p.Glossed() || language == chat.Simplified && name != o.Name {
				t.Errorf("%s is %q in %s", o.Name, name, language)
			}
		}
	}
	for _, part := range text.OpeningParts() {
		if !strings.Contains(all, string(part)) {
			t.Errorf("no opening has the part %s", part)
		}
	}
	for language, want := range map[chat.Language]string{
		chat.Traditional: "中炮過河車對屏風馬",
		chat.English:     "Central Cannon, Cross-River Chariot vs Screen Horses",
		"vi":             "Pháo đầu, Xe quá hà đối Bình phong mã",
	} {
		if got := text.Opening("中炮过河车对屏风马").Say(text.Printer{Language: language}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheEndingsAreCalledWhatTheEngineCallsThem(t *testing.T) {
	for _, l := range search.Lessons() {
		for language, want := range map[chat.Language]string{chat.Simplified: l.Simplified, chat.Traditional: l.Traditional, chat.English: l.English} {
			if got := speaking(language).LessonName(l.ID); got != want {
				t.Errorf("%s is %q, want %q", l.ID, got, want)
			}
		}
	}
}
