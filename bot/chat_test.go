package bot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/bot/internal/testkit/world"
)

// A terminalSession is [Chat] on one database, as often as a test runs it.
type terminalSession struct {
	t       *testing.T
	config  Config
	options ChatOptions
}

func newTerminalSession(t *testing.T, locale string) *terminalSession {
	t.Parallel()
	config := Config{Database: testdb.New(t), Engine: EngineConfig{Workers: 1, HashMB: 1, TablesMB: -1}}
	return &terminalSession{t, config, ChatOptions{Locale: locale, Log: world.FaultLog{T: t}}}
}

// run types lines, and wants some texts printed in order.
func (s *terminalSession) run(lines []string, wanted ...string) string {
	s.t.Helper()
	var out strings.Builder
	s.options.In, s.options.Out = strings.NewReader(strings.Join(lines, "\n")), &out
	if err := Chat(s.t.Context(), s.config, s.options); err != nil {
		s.t.Fatal(err)
	}
	rest := out.String()
	for _, want := range wanted {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			s.t.Fatalf("want %q next in:\n%s", want, out.String())
		}
	}
	return out.String()
}

func TestInTheTerminalTheBotAnswersEachLineAndKeepsTheGame(t *testing.T) {
	s := newTerminalSession(t, "zh-CN")
	s.run([]string{"／play　１", "炮二平五", "马二进四", "/悔棋"}, "#1 🔴player 对 ⚫电脑（1级", "player：炮二平五", "电脑：", "不能走", "已悔棋")
	s.run([]string{"/redo", "/nonsense", "hello", "/resign"}, "player：炮二平五", "没有 /nonsense", "看不懂“hello”", "电脑胜")
}

func TestInTheTerminalANumberPressesAButton(t *testing.T) {
	newTerminalSession(t, "en").run([]string{"/play 1", "1", "[1]"}, "[1] Pawn a3 兵九", "where to?", "[1] →a4 兵九进一", "player: 兵九进一", "Bot: ")
}

func TestInTheTerminalAFENIsShownAndMated(t *testing.T) {
	newTerminalSession(t, "zh-TW").run([]string{mateInOne, "/play " + mateInOne + " 1", "車九平六"}, "紅方走棋", "將", "1級", "player勝：將死")
}

func TestInTheTerminalTwoMembersPlayToMate(t *testing.T) {
	lines := []string{"/as Ann", "/challenge @Ben rated 1d", "/as Ben", "/accept", "h9g7"}
	for ply, move := range strings.Fields(doubleCannonMate) {
		lines = append(lines, []string{"/as Ann", "/as Ben"}[ply%2], move)
	}
	s := newTerminalSession(t, "en")
	s.options.Images = filepath.Join(t.TempDir(), "pictures")
	s.run(append(lines, "/export", "/rank @ben", "/void #1"),
		"@Ben, do you accept?", "@Ann, your move · due in 1 day", "not your turn", "Ann wins: checkmate", "Ann 1662", "xiangqi-1.pgn",
		"Ben's record", "voided")
	// A picture for the start, each ply, the rating chart and the voiding, and the record.
	if saved, err := os.ReadDir(s.options.Images); err != nil || len(saved) != 1+7+1+1+1 {
		t.Errorf("saved %v, %v", saved, err)
	}
}

func TestInTheTerminalAPersonIsGreetedAndPrompted(t *testing.T) {
	s := newTerminalSession(t, "en")
	s.options.Interactive = true
	if out := s.run([]string{"/as Ann", "/play 1"}, "Let's play", "player> ", "Ann> ", "#1"); strings.Contains(out, "\x1b") {
		t.Error("colour was not asked for")
	}
}

const (
	mateInOne        = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1"
	doubleCannonMate = "h2e2 a6a5 e2e6 i6i5 b2b4 a9a8 b4e4"
)
