package main

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// Add a line for each new flag as it is released, and never change one.
var releasedCommandLines = []string{
	"",
	"serve --config bot.toml",
	"chat --config bot.toml --db games.db --images pictures",
	"doctor --config bot.toml",
	"backup copy.db --config bot.toml",
	"transfer games.db --config bot.toml",
	"worker --config bot.toml",
	"uci",
	"board --fen FEN --moves h2e2 --flip --iccs --pieces simplified -o board.png",
	"board --pieces traditional --output -",
	"board --pieces letters -o -",
	"convert games.xqf --to pgn --gbk --fen FEN",
	"convert - --to json", "convert - --to chinese", "convert - --to wxf", "convert - --to iccs", "convert - --to fen",
	"board --pieces silhouettes -o -",
	"convert games.zip --encoding big5 --main-line",
	"doctor --post 123",
	"library add games.zip more --name masters --encoding gbk --db games.db --config bot.toml",
	"library list --db games.db",
	"library remove masters",
	"chat --web 127.0.0.1:8080",
	"scan board.png",
	"restore copy.db --config bot.toml",
}

func TestEveryReleasedCommandLineIsStillUnderstood(t *testing.T) {
	for _, typed := range releasedCommandLines {
		if _, err := kong.Must(&commandLine{}).Parse(strings.Fields(typed)); err != nil {
			t.Errorf("bot %s: %v", typed, err)
		}
	}
}
