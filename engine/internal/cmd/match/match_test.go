package main

import "testing"

func tallyOf(pairs map[[2]int]int) *tally {
	t := new(tally)
	for points, count := range pairs {
		for range count {
			t.add([2]report{{points: points[0]}, {points: points[1]}})
		}
	}
	return t
}

func TestEloAndItsInterval(t *testing.T) {
	// Half the pairs score 1 and half 0.5: 75% ± 1.96 × 0.25/√100.
	want := "W/D/L 150/0/50 score 75.0% Elo +191 [+148, +240]"
	if got := tallyOf(map[[2]int]int{{2, 2}: 50, {2, 0}: 50}).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSequentialTest(t *testing.T) {
	test := sequentialTest{0, 20}
	for want, pairs := range map[string]map[[2]int]int{
		passed:    {{2, 1}: 200, {1, 1}: 200, {0, 1}: 100},
		failed:    {{2, 1}: 150, {1, 1}: 200, {0, 1}: 150},
		undecided: {{2, 1}: 12, {1, 1}: 10, {0, 1}: 10},
	} {
		if got := test.verdict(tallyOf(pairs)); got != want {
			t.Errorf("%v: %s, want %s", pairs, got, want)
		}
	}
}

func TestLookingAheadBeatsRandomMovesWithEitherColour(t *testing.T) {
	m := match{entrants: [2]entrant{{command: "one-reply"}, {command: "random"}}, games: 20, openingPlies: 4}
	if err := m.run("", 2); err != nil {
		t.Fatal(err)
	}
	if score, _ := m.tally.score(); m.tally.pairCount() != 10 || score < 0.75 {
		t.Error(&m.tally)
	}
}
