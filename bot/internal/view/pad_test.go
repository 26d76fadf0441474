package view

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/engine"
)

func TestButtonsMarkCapturesAndChecks(t *testing.T) {
	position, err := engine.ParseFEN("1n2k4/9/9/9/9/9/9/9/1R5c1/3K5 w")
	if err != nil {
		t.Fatal(err)
	}
	for language, wanted := range map[chat.Language][]string{
		chat.Simplified:  {"车八进一", "车八平二 (吃炮)", "车八平五 (将军)", "车八进八 (吃马 将军)"},
		chat.Traditional: {"車八進八 (吃馬 將軍)"},
		chat.English:     {"→b2 车八进一", "→h1 ×cannon 车八平二", "→b9 ×horse check 车八进八"},
	} {
		var labels []string
		style := styleIn(language)
		draft := style.Illustrate("", style.Board(position, engine.Red))
		style.PickUp(&draft, engine.NewSquare(1, 1), button.Move.For(button.Subject{ID: 1}))
		for _, b := range slices.Concat(draft.Buttons...) {
			labels = append(labels, b.Label)
		}
		for _, want := range wanted {
			if !slices.Contains(labels, want) {
				t.Errorf("no %q among %q", want, labels)
			}
		}
	}
}

func TestPiecesFollowTheBoardAndKeepTheirRows(t *testing.T) {
	for moves, want := range map[string]string{
		"":     "兵九 兵七 兵五 兵三 兵一/车九 马八 炮八 炮二 马二 车一/相七 仕六 帅五 仕四 相三",
		"h2e2": "卒9 卒7 卒5 卒3 卒1/车9 马8 炮8 炮2 马2 车1/象7 士6 将5 士4 象3",
		// A lone horse takes the first place for one, and stays there wherever it goes.
		"h2e2 b7b0 a0b0 h9g7": "兵九 兵七 兵五 兵三 兵一/车八 马二 炮八 炮五 车一/相七 仕六 帅五 仕四 相三",
	} {
		game := engine.NewGame(engine.Start())
		for move := range strings.FieldsSeq(moves) {
			if err := game.PlayText(move); err != nil {
				t.Fatal(err)
			}
		}
		if got := strings.Join(rowsOfPieces(styleIn(chat.Simplified), game.Position()), "/"); got != want {
			t.Errorf("after %q the pieces are %s, want %s", moves, got, want)
		}
	}
}

func rowsOfPieces(s Style, position engine.Position) (rows []string) {
	menu := s.MoveMenu(position, button.On[*engine.Square]("pick").For(button.Subject{}), button.Move.For(button.Subject{}))
	for _, n := range menu.Rows {
		var labels []string
		for _, b := range menu.Choices[:n] {
			labels = append(labels, b.Label)
		}
		rows, menu.Choices = append(rows, strings.Join(labels, " ")), menu.Choices[n:]
	}
	return rows
}

func TestEveryPieceThatCanMoveIsOffered(t *testing.T) {
	game, s := randomGame(engine.Start(), 3, 150), styleIn(chat.English)
	for ply := range game.Plies() {
		position := game.PositionAt(ply)
		offered := strings.Join(rowsOfPieces(s, position), "/")
		for _, move := range position.LegalMoves() {
			if !position.InCheck() && !strings.Contains(offered, s.pieceName(position, move)) {
				t.Fatalf("%s: %s is not among %s", position.FEN(), move, offered)
			}
		}
	}
}

func TestAPieceThatDoesNotMoveThatWaySaysHowItDoes(t *testing.T) {
	for typed, want := range map[string]string{
		"马二平三": "A horse moves", "傌二進五": "A horse moves", "h2=3": "A horse moves", "h0h1": "A horse moves",
		"a0b1": "A chariot moves", "H2G3": "A cannon moves", "兵五进二": "A pawn moves", "帅五进二": "The general moves",
		"仕四平五": "An advisor moves", "E3=4": "An elephant moves",
		// In pinyin, p is a cannon.
		"p2p2": "that way.",
	} {
		_, err := engine.Start().ReadMove(typed)
		refusal, refused := errors.AsType[*engine.MoveError](err)
		if !refused {
			t.Fatalf("%s was not refused", typed)
		}
		got := styleIn(chat.English).MoveRefusal(engine.Start(), refusal).Error()
		if !strings.Contains(got, want) || strings.Contains(got, "pawn") != strings.Contains(want, "pawn") {
			t.Errorf("%s: got %q, want %q in it", typed, got, want)
		}
	}
}
