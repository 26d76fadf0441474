package main

import (
	"fmt"
	"math"
	"time"
)

// tally is A's results. The two games of an opening are one sample, since the
// opening's bias cancels between them.
type tally struct {
	games   [3]int // by points
	pairs   [5]int // likewise
	reasons map[string]int
	moves   [2]int
	spent   [2]time.Duration
}

func (t *tally) add(pair [2]report) {
	if t.reasons == nil {
		t.reasons = map[string]int{}
	}
	t.pairs[pair[0].points+pair[1].points]++
	for _, game := range pair {
		t.games[game.points]++
		t.reasons[[]string{"lost: ", "drawn: ", "won: "}[game.points]+game.reason]++
		for i := range t.moves {
			t.moves[i] += game.moves[i]
			t.spent[i] += game.spent[i]
		}
	}
}

func (t *tally) pairCount() int { return (t.games[0] + t.games[1] + t.games[2]) / 2 }

// score returns A's mean score and the variance of that mean.
func (t *tally) score() (mean, variance float64) {
	n := float64(t.pairCount())
	for points, count := range t.pairs {
		mean += float64(points) / 4 * float64(count) / n
	}
	for points, count := range t.pairs {
		variance += math.Pow(float64(points)/4-mean, 2) * float64(count) / n
	}
	return mean, variance / n
}

func elo(score float64) float64 { return 400 * math.Log10(max(score, 0)/max(1-score, 0)) }

func expectedScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

func (t *tally) String() string {
	mean, variance := t.score()
	margin := 1.96 * math.Sqrt(variance)
	return fmt.Sprintf("W/D/L %d/%d/%d score %.1f%% Elo %+.0f [%+.0f, %+.0f]",
		t.games[2], t.games[1], t.games[0], 100*mean, elo(mean), elo(mean-margin), elo(mean+margin))
}

func (t *tally) details() string {
	each := func(i int) time.Duration {
		return (t.spent[i] / time.Duration(max(t.moves[i], 1))).Round(10 * time.Microsecond)
	}
	return fmt.Sprintf("%v\ntime a move: A %v, B %v", t.reasons, each(0), each(1))
}

// sequentialTest decides between A being elo0 and elo1 stronger than B.
type sequentialTest struct{ elo0, elo1 float64 }

const (
	undecided = "undecided"
	passed    = "passed"
	failed    = "failed"
)

// logLikelihoodRatio is the usual normal approximation, which needs some
// pairs, and some spread among them, before it means anything.
func (s *sequentialTest) logLikelihoodRatio(t *tally) float64 {
	const fewestPairs = 20
	mean, variance := t.score()
	if t.pairCount() < fewestPairs || variance == 0 {
		return 0
	}
	low, high := expectedScore(s.elo0), expectedScore(s.elo1)
	return (high - low) * (2*mean - low - high) / (2 * variance)
}

func (s *sequentialTest) verdict(t *tally) string {
	const errorRate = 0.05
	switch ratio, bound := s.logLikelihoodRatio(t), math.Log((1-errorRate)/errorRate); {
	case ratio >= bound:
		return passed
	case ratio <= -bound:
		return failed
	}
	return undecided
}
