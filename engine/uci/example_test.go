package uci_test

import (
	"context"
	"log"
	"os"
	"strings"

	"xiangqibot/engine/uci"
)

func Example() {
	commands := "position fen 3k5/9/9/9/9/9/9/9/9/5K3 w\ngo perft 1\n"
	if err := uci.Serve(context.Background(), strings.NewReader(commands), os.Stdout, uci.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// f0e0: 1
	// f0f1: 1
	//
	// Nodes searched: 2
}
