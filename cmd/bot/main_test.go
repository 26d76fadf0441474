package main

import (
	"bytes"
	"image/png"
	"os"
	"strings"
	"testing"
)

// inEmptyFolder leaves the program no configuration and no token.
func inEmptyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DISCORD_TOKEN", "")
	t.Setenv("TELEGRAM_TOKEN", "")
	t.Setenv("LC_ALL", "en_GB.UTF-8")
}

func runBot(input string, args ...string) (status int, stdout, stderr string) {
	var out, err strings.Builder
	status = run(args, &streams{strings.NewReader(input), &out, &err})
	return status, out.String(), err.String()
}

func TestExitStatusesAndMessages(t *testing.T) {
	for _, c := range []struct {
		args, input string
		status      int
		// want is on standard output after success, and else on standard error.
		want string
	}{
		{"--help", "", 0, "Connect to every platform"},
		{"backup --help", "", 0, "The file to make"},
		{"--version", "", 0, "xiangqibot"},
		{"help", "", 0, "Connect to every platform"},
		{"help backup", "", 0, "The file to make"},
		{"dance", "", 2, "--help lists"},
		{"docter", "", 2, `did you mean "doctor"`},
		{"serve --port 80", "", 2, "--port"},
		{"board", "", 2, "--output"},
		{"backup", "", 2, "<file>"},

		{"", "", 1, "a token is missing"},
		{"serve", "", 1, "a token is missing"},
		{"", "/level\n", 0, "3"},
		{"chat --db games.db", "/play 1\n炮二平五\n", 0, "h2→e2"},
		{"chat --db absent/games.db", "", 1, "a folder that exists"},
		{"serve --config absent.toml", "", 1, "absent.toml"},
		{"--config absent.toml doctor", "", 1, "absent.toml"},
		{"--config absent.toml", "", 1, "absent.toml"},
		{"uci", "uci\nquit\n", 0, "uciok"},

		{"worker", "", 1, "needs PostgreSQL"},
		{"transfer games.db", "", 1, "postgres://"},
		{"backup copy.db", "", 1, "xiangqi.db"},
		{"library list", "", 1, "no database at xiangqi.db"},
		{"library remove masters --db gmaes.db", "", 1, "no database at gmaes.db"},
		{"doctor", "", 1, "MEND"},

		{"board --fen 9/9 -o board.png", "", 1, "--fen"},
		{"board --moves e0e5 -o board.png", "", 1, "illegal"},
		{"board -o absent/board.png", "", 1, "absent"},
		{"scan absent.png", "", 1, "absent.png"},
		{"scan -", "%PDF-1.7", 1, "the file is PDF"},
	} {
		t.Run(c.args, func(t *testing.T) {
			inEmptyFolder(t)
			status, said, complaint := runBot(c.input, strings.Fields(c.args)...)
			if c.status != 0 {
				said = complaint
			}
			if status != c.status || !strings.Contains(said, c.want) || strings.Count(complaint, "\n") != min(c.status, 1) {
				t.Errorf("status %d, want %d with %q:\n%s%s", status, c.status, c.want, said, complaint)
			}
		})
	}
}

func TestAScriptIsNeverTooFastForTheTerminal(t *testing.T) {
	inEmptyFolder(t)
	_, once, _ := runBot("/level\n", "chat")
	if _, said, _ := runBot(strings.Repeat("/level\n", 200), "chat"); once == "" || said != strings.Repeat(once, 200) {
		t.Errorf("the last answers are:\n%s", said[max(len(said)-300, 0):])
	}
}

func TestBoardDrawsWhatItIsAskedFor(t *testing.T) {
	inEmptyFolder(t)
	drawnBy := map[string]string{}
	for _, flags := range []string{"", "--flip", "--iccs", "--pieces=letters", "--moves=h2e2", "--moves=炮二平五"} {
		status, _, complaint := runBot("", strings.Fields("board -o board.png "+flags)...)
		picture, _ := os.ReadFile("board.png")
		if _, err := png.Decode(bytes.NewReader(picture)); status != 0 || err != nil {
			t.Fatalf("%s: status %d, %v: %s", flags, status, err, complaint)
		}
		if like, seen := drawnBy[string(picture)]; seen != (flags == "--moves=炮二平五") {
			t.Errorf("%q and %q draw the same picture: %v", flags, like, seen)
		}
		drawnBy[string(picture)] = flags
	}
}

func TestABackupHoldsTheGame(t *testing.T) {
	inEmptyFolder(t)
	runBot("/play 1\nh2e2\n", "chat")
	if status, said, complaint := runBot("", "backup", "copy.db"); status != 0 || said != "saved copy.db\n" {
		t.Fatal(said, complaint)
	}
	if status, _, complaint := runBot("", "backup", "xiangqi.db"); status != 1 || !strings.Contains(complaint, "there already") {
		t.Errorf("over a file: status %d: %s", status, complaint)
	}
	if _, said, _ := runBot("/board\n", "chat", "--db", "copy.db"); !strings.Contains(said, "h2→e2") {
		t.Errorf("the copy shows:\n%s", said)
	}
	if _, said, _ := runBot("", "doctor"); !strings.Contains(said, "games: 1") || !strings.Contains(said, "MEND  tokens") {
		t.Errorf("the doctor says:\n%s", said)
	}
}
