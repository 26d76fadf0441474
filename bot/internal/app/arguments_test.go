package app_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
)

const sampleBoard = "3k5/9/9/9/9/9/9/9/R8/4K4"

func commandNamed(name string) command.Command {
	return commands()[slices.IndexFunc(commands(), func(cmd command.Command) bool { return cmd.Name == name })]
}

// readAs writes what was read as "name=value; ...", or the id of the refusal.
func readAs(args command.Args, err error) string {
	if refusal, ok := errors.AsType[*text.Refusal](err); ok {
		return refusal.ID
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(args)) {
		pairs = append(pairs, name+"="+args[name])
	}
	return strings.ReplaceAll(strings.Join(pairs, "; "), sampleBoard, "BOARD")
}

var typedLines = map[string]string{
	"play":                                             "",
	"play black 1":                                     "level=1; side=black",
	"play 10 BLACK":                                    "level=10; side=black",
	"play 执黑　５级":                                       "level=5; side=black",
	"play lv3 讓雙馬":                                     "handicap=two-horses; level=3",
	"play level=2 side=r":                              "level=2; side=red",
	"play level 5 as black":                            "level=5; side=black",
	"play level:5 side: black":                         "level=5; side=black",
	"play 级别：５ 執子 黑":                                   "level=5; side=black",
	"play fen BOARD":                                   "fen=BOARD",
	"play 1 10+5":                                      "level=1; time=10m+5s",
	"play 3 十分钟":                                       "level=3; time=10m0s+0s",
	"play 10 minutes 2":                                "level=2; time=10m0s+0s",
	"play 每步1分钟":                                       "time=1m0s",
	"challenge 20分钟包干让先":                               "side=black; time=20m0s+0s",
	"play 执黑五级快棋":                                      "level=5; side=black; time=10m+5s",
	"play 红烧肉":                                         "unknown-argument",
	"play blitz":                                       "time=5m+3s",
	"challenge 20分钟包干":                                 "time=20m0s+0s",
	"challenge 包乾二十分鐘":                                 "time=20m0s+0s",
	"challenge 10分钟":                                   "time=10m0s",
	"challenge 三天一步":                                   "time=72h0m0s",
	"challenge 快棋 让先":                                  "side=black; time=10m+5s",
	"challenge 每方10分钟，每步加5秒":                           "time=10m+5s",
	"challenge 20 min per game go second":              "side=black; time=20m0s+0s",
	"challenge 10 minutes each, plus 5 seconds a move": "time=10m+5s",
	"challenge 1 day a move rated":                     "rated=true; time=24h0m0s",
	"challenge 20 phút cả ván nhường tiên":             "side=black; time=20m0s+0s",
	"challenge mỗi bên 10 phút, cộng 5 giây mỗi nước": "time=10m+5s",
	"challenge cờ nhanh":                "time=10m+5s",
	"tournament swiss 5 10+5 Blitz cup": "format=swiss; name=Blitz cup; rounds=5; time=10m+5s",
	"play level":                        "unknown-argument",
	"challenge time 2 days":             "time=48h0m0s",
	"settings 語言 繁体":                    "setting=language; value=繁体",
	"play level=high":                   "bad-option",
	"play red black":                    "unknown-argument",
	"play BOARD":                        "fen=BOARD",
	"play BOARD b":                      "fen=BOARD b",
	"play BOARD black":                  "fen=BOARD; side=black",
	"play BOARD w 3":                    "fen=BOARD w; level=3",
	"play BOARD w 0 1":                  "fen=BOARD w 0 1",
	"play BOARD b - - 0 1 5":            "fen=BOARD b - - 0 1; level=5",
	"play 5 BOARD b - - red":            "fen=BOARD b - -; level=5; side=red",
	"play “BOARD w” b":                  "fen=BOARD w; side=black",
	"play fen=BOARD":                    "fen=BOARD",
	"play BOARD　b　５":                    "fen=BOARD b; level=5",
	"play BOARD\u00a0w\n2":              "fen=BOARD w; level=2",
	"board not/a/fen x":                 "fen=not/a/fen x",
	"board ３ｋ５／９":                       "fen=3k5/9",

	"board #12":                   "game=12",
	"resign 12":                   "game=12",
	"resign ＃１２":                  "game=12",
	"resign 99999999999999999999": "unknown-argument",
	"resign #1 #2":                "unknown-argument",

	"challenge 1d rated black":  "rated=true; side=black; time=24h0m0s",
	"challenge 计分 １天":           "rated=true; time=24h0m0s",
	"challenge 10 min casual":   "rated=false; time=10m0s",
	"challenge 1d12h":           "time=36h0m0s",
	"challenge 1.5小時":           "time=1h30m0s",
	"challenge 99999w99999w":    "time=48000h0m0s",
	"challenge 10+5 rated":      "rated=true; time=10m+5s",
	"challenge １０ ＋ ５":          "time=10m+5s",
	"challenge 十五分钟加十秒":         "time=15m+10s",
	"challenge 0+0":             "unknown-argument",
	"play adaptive":             "adaptive=true",
	"play true black":           "adaptive=true; side=black",
	"challenge 0m":              "unknown-argument",
	"challenge 10":              "unknown-argument",
	"challenge bob":             "unknown-argument",
	"challenge opponent=bob 1d": "unknown-argument",

	"move 炮二平五":                "move=炮二平五",
	"move C2=5":                "move=C2=5",
	"move h2 e2":               "move=h2 e2",
	"move 炮 2 平 5":             "move=炮 2 平 5",
	"move #12 h2e2":            "game=12; move=h2e2",
	"move h2 e2 #12":           "game=12; move=h2 e2",
	"move 12 炮二平五":             "game=12; move=炮二平五",
	"move 炮二平五＃１２":             "game=12; move=炮二平五",
	"move #12炮二平五":             "game=12; move=炮二平五",
	"move h2 e2 game=12":       "game=12; move=h2 e2",
	"move h2e2 game=#12":       "game=12; move=h2e2",
	"move game=12 move=C2=5":   "game=12; move=C2=5",
	"move #12":                 "game=12; move=",
	"move 炮二平五 (cannon h2→e2)": "move=炮二平五",
	"move 炮二平五 →e2":            "move=炮二平五",

	"settings language zh-Hant": "setting=language; value=zh-Hant",
}

func TestTypedArgumentsAreKnownByTheirShape(t *testing.T) {
	for line, want := range typedLines {
		name, typed, _ := strings.Cut(strings.ReplaceAll(line, "BOARD", sampleBoard), " ")
		if got := readAs(commandNamed(name).Read(nil, typed)); got != want {
			t.Errorf("/%s reads as %q, want %q", line, got, want)
		}
	}
}

func TestNamedOptionsAreReadAsTypedOnesAre(t *testing.T) {
	for _, c := range []struct{ command, option, given, want string }{
		{"board", "game", "#12 vs bob", "game=12"},
		{"board", "game", "bob", "bad-option"},
		{"board", "game", "  ", ""},
		{"board", "fen", " " + sampleBoard + " w ", "fen=BOARD w"},
		{"challenge", "time", "2 days", "time=48h0m0s"},
		{"challenge", "time", "12h · 12 hours a move", "time=12h0m0s"},
		{"challenge", "rated", "false", "rated=false"},
		{"move", "move", "#3 炮二平五 (C2=5)", "game=3; move=炮二平五"},
	} {
		if got := readAs(commandNamed(c.command).Read(map[string]string{c.option: c.given}, "")); got != c.want {
			t.Errorf("%s=%q reads as %q, want %q", c.option, c.given, got, c.want)
		}
	}
}

// Whatever is typed is read or refused, and what is read keeps to its option's values.
func FuzzArguments(f *testing.F) {
	for line := range typedLines {
		_, typed, _ := strings.Cut(strings.ReplaceAll(line, "BOARD", sampleBoard), " ")
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		for _, cmd := range commands() {
			checkReading(t, cmd, nil, typed)
			for _, opt := range cmd.Options {
				checkReading(t, cmd, map[string]string{opt.Name: typed}, "")
			}
		}
	})
}

func checkReading(t *testing.T, cmd command.Command, named map[string]string, typed string) {
	args, err := cmd.Read(named, typed)
	if _, refused := errors.AsType[*text.Refusal](err); err != nil && (!refused || strings.Contains(err.Error(), "typed-")) {
		t.Fatalf("/%s %q %v fails with %v", cmd.Name, typed, named, err)
	}
	for _, opt := range cmd.Options {
		got, given := args[opt.Name]
		known := slices.ContainsFunc(opt.Choices, func(v command.Choice) bool { return v.Name == got })
		if given && opt.Choices != nil && !known {
			t.Fatalf("/%s %q %v gives %s the value %q", cmd.Name, typed, named, opt.Name, got)
		}
	}
	if number, given := args[command.GameOption.Name]; given && strings.TrimLeft(number, "0") != strings.TrimLeft(fmt.Sprint(args.Number(command.GameOption.Name)), "0") {
		t.Fatalf("/%s %q %v names the game %q", cmd.Name, typed, named, number)
	}
}
