package search_test

import (
	"context"
	"fmt"
	"log"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

func Example() {
	position, err := engine.ParseFEN("4k4/R8/9/9/9/9/9/9/9/1R1K5 w")
	if err != nil {
		log.Fatal(err)
	}
	searcher := search.New(search.Options{})
	result, err := searcher.Search(context.Background(), engine.NewGame(position), search.Limits{Depth: 4})
	if err != nil {
		log.Fatal(err)
	}
	if moves, ok := result.Score.MateIn(); ok {
		fmt.Println("mate in", moves)
	}
	// Output: mate in 1
}

// One Searcher plays both sides of a game, at different levels.
func Example_levels() {
	levels := map[engine.Side]int{engine.Red: search.MinLevel, engine.Black: 6}
	searcher, game := search.New(search.Options{}), engine.NewGame(engine.Start())
	for !game.Outcome().Over() {
		limits := search.Limits{Level: levels[game.Position().Turn()], Seed: 7, Book: true}
		result, err := searcher.Search(context.Background(), game, limits)
		if err != nil {
			log.Fatal(err)
		}
		if err := game.Play(result.Move); err != nil {
			log.Fatal(err)
		}
	}
	if outcome := game.Outcome(); outcome.Decisive {
		fmt.Println(outcome.Loser, "loses")
	}
	// Output: red loses
}

func ExampleBookMoves() {
	start := engine.Start()
	fmt.Println(start.Name(search.BookMoves(start)[0].Move, engine.Chinese))
	// Output: 炮二平五
}

// A horse beats a lone advisor.
func ExampleTables() {
	position, err := engine.ParseFEN("3ak4/9/9/9/9/9/9/9/N8/3K5 w")
	if err != nil {
		log.Fatal(err)
	}
	tables := search.NewTables(search.TablesOptions{})
	defer tables.Close()
	if err := tables.Wait(context.Background(), position); err != nil {
		fmt.Println(err)
		return
	}
	score, _ := tables.Probe(position)
	fmt.Println(score.MateIn())
	// Output: 17 true
}
