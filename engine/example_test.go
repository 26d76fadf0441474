package engine_test

import (
	"fmt"
	"log"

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
