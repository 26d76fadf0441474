package search_test

import (
	"fmt"
	"testing"
	"time"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// BenchmarkLevel has each level play whole games against itself, and reports its mean and its slowest move.
func BenchmarkLevel(b *testing.B) {
	for level := search.MinLevel; level <= search.MaxLevel; level++ {
		b.Run(fmt.Sprint(level), func(b *testing.B) {
			var (
				slowest time.Duration
				moves   int
			)
			s := search.New(search.Options{})
			for seed := uint64(1); b.Loop(); seed++ {
				for game := engine.NewGame(engine.Start()); !game.Outcome().Over(); moves++ {
					started := time.Now()
					found, err := s.Search(b.Context(), game, search.Limits{Level: level, Seed: seed, Book: true})
					slowest = max(slowest, time.Since(started))
					if err != nil || game.Play(found.Move) != nil {
						b.Fatal(found.Move, err)
					}
				}
			}
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(moves), "mean-ms")
			b.ReportMetric(1000*slowest.Seconds(), "slowest-ms")
		})
	}
}
