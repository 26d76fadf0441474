package bot_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"xiangqibot/bot"
)

func ExampleServe() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	config, err := bot.LoadConfig("bot.toml")
	if err == nil {
		err = bot.Serve(ctx, config, bot.ServeOptions{})
	}
	if err != nil {
		log.Print(err)
	}
}

func ExampleChat() {
	folder, err := os.MkdirTemp("", "xiangqi")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)

	var screen strings.Builder
	config := bot.Config{Database: filepath.Join(folder, "xiangqi.db")}
	options := bot.ChatOptions{In: strings.NewReader("/play 1\nh2e2\n"), Out: &screen, Member: "小明"}
	if err := bot.Chat(context.Background(), config, options); err != nil {
		panic(err)
	}
	for line := range strings.Lines(screen.String()) {
		if strings.HasPrefix(line, "小明：") {
			fmt.Print(line)
		}
	}
	// Output: 小明：炮二平五
}
