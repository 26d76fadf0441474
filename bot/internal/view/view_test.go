package view

import (
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/render"
	"xiangqibot/store"
)

func styleIn(language chat.Language) Style {
	return ServerStyle(store.Server{Language: string(language)})
}

func TestEachSideFindsItsPiecesFromItsOwnLeft(t *testing.T) {
	for position, want := range map[engine.Position]string{
		engine.Start():                  "车九 车一 马八 马二 炮八 炮二 兵九 兵七 兵五 兵三 兵一 相七 相三 仕六 仕四 帅五",
		engine.Start().ColoursSwapped(): "车9 车1 马8 马2 炮8 炮2 卒9 卒7 卒5 卒3 卒1 象7 象3 士6 士4 将5",
	} {
		var names []string
		for _, move := range InMenuOrder(position) {
			names = append(names, styleIn(chat.Simplified).pieceName(position, move))
		}
		if got := strings.Join(slices.Compact(names), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStepsStayWithinTheGameAndNoTwoAreAlike(t *testing.T) {
	const last = 11
	for ply := range last + 1 {
		seen := map[string]bool{}
		stepper(styleIn(chat.English), ply, last, func(_ string, step button.Step) chat.Button {
			argument := button.ReplayStep.New("", button.Subject{}, step).Payload
			if to := step.Ply; seen[argument] || to == ply || to < 0 || to > last {
				t.Errorf("at ply %d there is a step %q", ply, argument)
			}
			seen[argument] = true
			return chat.Button{}
		})
		if len(seen) < 2 {
			t.Errorf("at ply %d there are %d steps", ply, len(seen))
		}
	}
}

func TestADiagramTurnsWithItsFileNumbers(t *testing.T) {
	for flipped, want := range map[bool]string{false: "1 车 九 帅", true: "一 俥 9 将"} {
		d := diagram(render.Board{Position: engine.Start(), Flipped: flipped})
		if got := strings.Join([]string{d.Top[0], d.Points[0][0].Glyph, d.Bottom[0], d.Points[9][4].Glyph}, " "); got != want {
			t.Errorf("flipped %t: got %s, want %s", flipped, got, want)
		}
	}
}

func TestALongCaptionLeavesRoomForItsPing(t *testing.T) {
	ping := &chat.Ping{User: chat.User{Name: "alice"}, Line: ", your move"}
	message, err := Draft{Message: chat.Message{Text: strings.Repeat("炮", 2*chat.MaxText), Ping: ping, File: &chat.File{}}}.Finish()
	if got := chat.Length(message.Text + ping.User.Name + ping.Line); err != nil || got != chat.MaxCaption {
		t.Errorf("the caption has %d characters: %v", got, err)
	}
}

func TestAnExampleMoveGivesNoPieceAway(t *testing.T) {
	// The chariot's first step forward is into the horse's reach.
	position, err := engine.ParseFEN("3k5/9/9/9/9/9/1n7/9/9/R3K4 w")
	if err != nil {
		t.Fatal(err)
	}
	if got := Example(styleIn(chat.English), position); !strings.Contains(got, "a0a2") {
		t.Errorf("the example is %s", got)
	}
}

func TestAnAdvantageBelongsToWhoeverIsAhead(t *testing.T) {
	for score, want := range map[search.Score]Advantage{
		5:     {Side: engine.Black, Margin: Level},
		-2000: {Side: engine.Red, Margin: Winning},
		2000:  {Side: engine.Black, Margin: Winning},
	} {
		if got := AdvantageOf(score, engine.Black); got != want {
			t.Errorf("Black's score of %d is %+v, want %+v", score, got, want)
		}
	}
}

func TestOnePercentageHasOneName(t *testing.T) {
	names := map[string]Margin{}
	for score := search.Score(-1500); score <= 1500; score++ {
		shown, margin := percent(score.WinChance()), AdvantageOf(score, engine.Red).Margin
		if earlier, seen := names[shown]; seen && earlier != margin {
			t.Errorf("%s%% is both %s and %s", shown, earlier, margin)
		}
		names[shown] = margin
	}
}
