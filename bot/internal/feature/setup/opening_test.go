package setup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// readsAs returns the opening that each command takes some text for, typed and as a named option.
func readsAs(t *testing.T) func(typed string) (search.OpeningLine, bool) {
	commands := slices.DeleteFunc(command.CommandsOf(app.Features(&command.Services{})), func(cmd command.Command) bool {
		return !slices.Contains([]string{"board", "study", "play"}, cmd.Name)
	})
	return func(typed string) (search.OpeningLine, bool) {
		named, _ := commands[0].Read(map[string]string{"opening": typed}, "")
		for _, cmd := range commands {
			if args, _ := cmd.Read(nil, typed); args["opening"] != named["opening"] || len(args) > 1 {
				t.Errorf("/%s %s is read as %v, and the option as %v", cmd.Name, typed, args, named)
			}
		}
		return named.Opening()
	}
}

func TestEveryNameThatIsPrintedCanBeTyped(t *testing.T) {
	t.Parallel()
	read := readsAs(t)
	for _, line := range search.OpeningLines() {
		if played := view.PlayOut(engine.Start(), line.Moves).Plies(); played == 0 || played != len(line.Moves) {
			t.Errorf("the line of %v is not legal", line)
		}
		for _, language := range text.Languages {
			style := view.Style{Printer: text.Printer{Language: language}}
			printed := []string{style.OpeningTitle(line.Opening)}
			if line.First == line.Last {
				printed = append(printed, style.OpeningLabel(line.Opening))
			}
			if slices.Contains(search.Openings(), line.Opening) {
				printed = append(printed, text.Opening(line.Name).Say(style.Printer))
			}
			for _, name := range printed {
				if got, known := read(name); !known || got.Name != line.Name || strings.HasPrefix(name, line.First) && got.Opening != line.Opening {
					t.Errorf("%q is read as %v, want %v", name, got, line)
				}
			}
		}
	}
}

func TestEveryCodeIsReadAndLeadsToItsOpening(t *testing.T) {
	t.Parallel()
	const ecco = "A00-08 A10-16 A20-45 A50-54 A60-65 B00-07 B10-14 B20-25 B30-36 B40-45 B50-55 C00-06 C10-25 C30-56 C60-68 C70-86 C90-99 " +
		"D00-05 D10-15 D20-36 D40-43 D50-55 E00-17 E20-27 E30-38 E40-48"
	read := readsAs(t)
	for span := range strings.FieldsSeq(ecco) {
		for n := range 100 {
			code := fmt.Sprintf("%s%02d", span[:1], n)
			if code[1:] < span[1:3] || code[1:] > span[4:] {
				continue
			}
			line, known := read(strings.ToLower(code))
			// No master's game has these five, so each stands for the opening that holds it.
			exact := !slices.Contains([]string{"A21", "C25", "C46", "C79", "D31"}, code)
			if !known || line.First > code || line.Last < code || exact && line.First != line.Last {
				t.Errorf("%s is read as %v", code, line)
			}
			// The line is not classified as an opening that the code is no part of.
			if got := search.OpeningOf(view.PlayOut(engine.Start(), line.Moves)); got.Family != line.Family && (got.First > code || got.Last < code) {
				t.Errorf("the line of %s %s is classified as %v", code, line.Name, got)
			}
		}
	}
	for _, typed := range []string{"E99", "F10", "C450", "no such opening"} {
		if line, known := read(typed); known {
			t.Errorf("%q is read as %v", typed, line)
		}
	}
}

func TestAnOpeningIsShownStudiedAndPlayed(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := w.Alice.Types("/board opening=屏风马").HasPicture().Says("中炮对屏风马 (Central Cannon vs Screen Horses)", "炮二平五", "马2进3")
		w.Alice.PressesOn(card, "Study").Says("Screen Horses").Offers("Previous")
		w.Alice.PressesOn(card, "Analyze").Says("①")
		w.Bob.Types("/study opening=Phi tượng cuộc moves=象3进5").Says("列相局", "相三进五")
		w.Bob.Presses("Previous")
		taps(w.Bob, "More", "Play the bot").Says("⚫bob", "飞相局")
		w.Carol.Types("/play opening=Horse Opening side=black level=1").Says("⚫carol", "level 1", "起马局").Omits("gives")
		w.Dana.Types("/play opening=C45 fen=" + ending).Refuses("not both")
		w.Dana.Types("/board opening=Sicilian").Refuses("Sicilian")
	})
}

func TestOpeningsAreCompleted(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types("/board")
	for typed, first := range map[string]string{"": "A01", "反宫": "B30-B55", "sandwich 5-7": "B50-B55", "c4": "C40", "binh phong": "C00-C99", "當頭": "B00-D55"} {
		suggested := w.Suggest(w.Alice.Member, world.Club, "study", fake.Option("opening", typed))
		if len(suggested) == 0 || !strings.HasPrefix(suggested[0].Label, first+" ") {
			t.Fatalf("%q is completed as %v", typed, suggested)
		}
		// Some apps send the label in place of the value.
		last := suggested[len(suggested)-1]
		w.Alice.Types("/board", fake.Option("opening", last.Label)).Says(w.Alice.Types("/board", fake.Option("opening", last.Payload)).HasPicture().Text)
	}
}
