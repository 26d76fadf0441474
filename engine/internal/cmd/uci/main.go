// Command uci is "bot uci" without the rest of the bot. It builds in a moment
// and needs no C compiler, which suits keeping old versions as opponents.
package main

import (
	"context"
	"log"
	"os"

	"xiangqibot/engine/uci"
)

func main() {
	if err := uci.Serve(context.Background(), os.Stdin, os.Stdout, uci.Options{}); err != nil {
		log.Fatal(err)
	}
}
