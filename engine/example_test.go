package engine_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"xiangqibot/engine"
)

func Example() {
	game := engine.NewGame(engine.Start())
	for _, text := range []string{"炮二平五", "H8+7", "h0g2"} {
		if err := game.PlayText(text); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Names(engine.Chinese), game.Outcome().Verdict)

	_, err := game.Position().ReadMove("炮2进8")
	fmt.Println(err)
	// Output:
	// [炮二平五 马8进7 马二进三] ongoing
	// "炮2进8" is illegal: it leaves the board
}

func ExampleParseFEN() {
	position, err := engine.ParseFEN("3k5/9/9/9/9/9/9/9/9/5K3 w")
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range position.LegalMoves() {
		fmt.Println(move, position.Name(move, engine.Chinese), position.Name(move, engine.WXF))
	}

	_, err = engine.ParseFEN("4k4/9/9/9/9/9/9/9/9/4K4 w")
	fmt.Println(err)
	// Unordered output:
	// f0e0 帅四平五 K4=5
	// f0f1 帅四进一 K4+1
	// bad FEN: the generals face each other
}

func ExampleMoveError() {
	for _, text := range []string{"hello", "马二进四", "炮平五"} {
		_, err := engine.Start().ReadMove(text)
		if refusal, ok := errors.AsType[*engine.MoveError](err); ok {
			fmt.Printf("%s %q %v\n", refusal.Problem, refusal.Reason, refusal.Candidates)
		}
	}
	// Output:
	// unreadable "" []
	// illegal "horse-leg" []
	// ambiguous "" [b2e2 h2e2]
}

// Red checks with every move, and loses when the position stands a third time.
func ExampleGame_Outcome() {
	start, err := engine.ParseFEN("3k5/9/9/9/9/9/9/9/R8/4K4 w")
	if err != nil {
		log.Fatal(err)
	}
	game := engine.NewGame(start)
	for text := range strings.FieldsSeq("a1a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9 a8a9") {
		if err := game.PlayText(text); err != nil {
			log.Fatal(err)
		}
	}
	if outcome := game.Outcome(); outcome.Decisive {
		fmt.Println(outcome.Loser, "loses by", outcome.Verdict)
	}
	// Output: red loses by perpetual-check
}
