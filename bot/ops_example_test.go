package bot_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"xiangqibot/bot"
)

func ExampleChat() {
	folder, err := os.MkdirTemp("", "xiangqi")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)

	var screen strings.Builder
	err = bot.Chat(context.Background(), bot.Config{Database: filepath.Join(folder, "xiangqi.db")}, bot.ChatOptions{
		In: strings.NewReader("/play 1\n/move 炮二平五\n"), Out: &screen, Member: "alice", Locale: "en",
	})
	if err != nil {
		panic(err)
	}
	for line := range strings.Lines(screen.String()) {
		if strings.HasPrefix(line, "alice:") {
			fmt.Print(line)
		}
	}
	// Output: alice: 炮二平五 (cannon h2→e2)
}
