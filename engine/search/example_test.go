package search_test

import (
	"context"
	"fmt"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

func Example() {
	position, _ := engine.ParseFEN("3k5/R8/9/9/9/9/9/9/9/4K3R w")
	result, _ := search.New(search.Options{}).Search(context.Background(), engine.NewGame(position), search.Limits{Depth: 4})
	moves, _ := result.Score.MateIn()
	fmt.Println("mate in", moves)
	// Output: mate in 1
}

func ExampleBookMoves() {
	start := engine.Start()
	fmt.Println(start.Name(search.BookMoves(start)[0].Move, engine.Chinese))
	// Output: 炮二平五
}
