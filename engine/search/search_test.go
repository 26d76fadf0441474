package search_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

const startFEN = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"

func gameOf(t *testing.T, fen, moves string) *engine.Game {
	t.Helper()
	start, err := engine.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	game := engine.NewGame(start)
	for move := range strings.FieldsSeq(moves) {
		if err := game.PlayText(move); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func mustSearch(t *testing.T, s *search.Searcher, game *engine.Game, limits search.Limits) search.Result {
	t.Helper()
	result, err := s.Search(t.Context(), game, limits)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range result.Lines {
		replay := game.Truncated(game.Plies())
		for _, m := range line.Moves {
			if err := replay.Play(m); err != nil {
				t.Fatalf("the line %v: %v", line.Moves, err)
			}
		}
	}
	return result
}

func small() *search.Searcher { return search.New(search.Options{HashMB: 1}) }

// playOut lets each side move within its limits until the game ends.
func playOut(t *testing.T, s *search.Searcher, game *engine.Game, red, black search.Limits) engine.Outcome {
	t.Helper()
	for !game.Outcome().Over() {
		limits := []search.Limits{red, black}[game.Position().Turn()]
		if err := game.Play(mustSearch(t, s, game, limits).Move); err != nil {
			t.Fatal(err)
		}
	}
	return game.Outcome()
}

func TestMatesAreFoundAndCounted(t *testing.T) {
	for _, c := range []struct {
		name, fen string
		mateIn    int
	}{
		{"stalemate wins", "3k5/9/2P6/9/9/9/9/9/9/4K4 w", 1},
		{"two chariots", "4k4/9/9/9/9/9/9/9/R8/1R1K5 w", 2},
		{"being mated", "4k4/R8/9/9/9/9/9/9/9/1R1K5 b", -1},
		{"mate on the last ply beats the move limit", "4k4/R8/9/9/9/9/9/9/9/1R1K5 w - - 119 99", 1},
	} {
		if got, ok := mustSearch(t, small(), gameOf(t, c.fen, ""), search.Limits{Depth: 10}).Score.MateIn(); !ok || got != c.mateIn {
			t.Errorf("%s: mate in %d (%v), want %d", c.name, got, ok, c.mateIn)
		}
	}
}

func TestMoveLimitSavesALostGame(t *testing.T) {
	game := gameOf(t, "4k4/9/9/9/9/9/9/9/R8/1R1K5 w - - 118 99", "")
	if score := mustSearch(t, small(), game, search.Limits{Depth: 6}).Score; score != 0 {
		t.Errorf("score %d, want a draw", score)
	}
}

func TestNoLevelRepeatsIntoALoss(t *testing.T) {
	for name, c := range map[string]struct{ fen, moves, losing string }{
		"perpetual check": {"3k5/R8/9/9/9/9/9/2r6/1r7/4K4 b", "b1b2 a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9", "a8a9"},
		"perpetual chase": {"3k5/9/1c7/9/9/9/9/9/R8/4K4 w", "a1b1 b7a7 b1a1 a7b7 a1b1 b7a7 b1a1 a7b7", "a1b1"},
	} {
		game, s := gameOf(t, c.fen, c.moves), small()
		if outcome := gameOf(t, c.fen, c.moves+" "+c.losing).Outcome(); !outcome.Decisive || outcome.Loser != engine.Red {
			t.Fatalf("%s: the case is wrong: %+v", name, outcome)
		}
		for level := range search.MaxLevel + 1 {
			if got := mustSearch(t, s, game, search.Limits{Level: level, Depth: 2}); got.Move.String() == c.losing {
				t.Errorf("%s: level %d plays %v", name, level, got.Move)
			}
		}
		losing, _ := engine.ParseICCS(c.losing)
		if got := mustSearch(t, s, game, search.Limits{Depth: 2, Moves: []engine.Move{losing}}); got.Score.WinChance() > 1e-9 {
			t.Errorf("%s scores %d", name, got.Score)
		}
	}
}

func TestBeingMatedIsNoReasonToCheckPerpetually(t *testing.T) {
	const fen = "3k5/R8/9/9/9/9/9/7r1/2p3p1r/4K4 w"
	for moves, losing := range map[string]string{
		"a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9": "a8a9",
		"a8a9 d9d8 a9a8 d8d9 a8a9 d9d8":           "a9a8", // the reply makes the third occurrence
	} {
		if got := mustSearch(t, small(), gameOf(t, fen, moves), search.Limits{Depth: 8}); got.Move.String() == losing {
			t.Errorf("after %s it plays %v", moves, got.Move)
		}
	}
}

func TestSeveralLinesAreDistinctAndInOrder(t *testing.T) {
	s := search.New(search.Options{HashMB: 1, Threads: 2})
	lines := mustSearch(t, s, gameOf(t, startFEN, "h2e2"), search.Limits{Nodes: 30_000, Lines: 4}).Lines
	firsts := map[engine.Move]bool{}
	for _, line := range lines {
		firsts[line.Moves[0]] = true
	}
	if len(firsts) != 4 || !slices.IsSortedFunc(lines, func(a, b search.Line) int { return int(b.Score - a.Score) }) {
		t.Error(lines)
	}
}

func TestCancelledSearchStillTakesTheChariot(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := small().Search(ctx, gameOf(t, "3aka3/9/9/9/r8/9/9/9/9/R2K5 w", ""), search.Limits{})
	if err != nil || result.Move.String() != "a0a5" {
		t.Errorf("%v, %v", result.Move, err)
	}
}

func TestALimitBelowZeroIsSpent(t *testing.T) {
	for _, limits := range []search.Limits{{Time: -time.Second}, {Clock: search.Clock{Remaining: -time.Second}}, {Nodes: -1}, {Depth: -1}} {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		if _, err := small().Search(ctx, gameOf(t, startFEN, ""), limits); err != nil || ctx.Err() != nil {
			t.Errorf("%+v: the search gives %v, and its context %v", limits, err, ctx.Err())
		}
		cancel()
	}
}

func TestNodesCanStandInForTheClock(t *testing.T) {
	game := gameOf(t, startFEN, "")
	for _, c := range []struct {
		rate   int64
		limits search.Limits
		nodes  int64
	}{
		{1e12, search.Limits{Time: 20 * time.Nanosecond}, 20_000},
		{1, search.Limits{Time: time.Hour}, 3600},
		{1000, search.Limits{Time: time.Hour, Nodes: 2000}, 2000},
		{1000, search.Limits{Level: search.MaxLevel}, 6000},
	} {
		s := search.New(search.Options{HashMB: 1, NodesPerSecond: c.rate})
		if got := mustSearch(t, s, game, c.limits).Nodes; got < c.nodes || got > c.nodes+600 {
			t.Errorf("%+v at %d a second: %d nodes, want %d", c.limits, c.rate, got, c.nodes)
		}
	}
}

func TestWithoutAClockASearchWaitsForItsTable(t *testing.T) {
	tables := search.NewTables(search.TablesOptions{})
	defer tables.Close()
	s := search.New(search.Options{HashMB: 1, Tables: tables, NodesPerSecond: 1})
	found := mustSearch(t, s, gameOf(t, "3ak4/9/9/9/9/9/9/9/N8/3K5 w", ""), search.Limits{Time: time.Microsecond})
	if moves, _ := found.Score.MateIn(); moves != 17 {
		t.Errorf("score %d, want mate in 17", found.Score)
	}
}

func TestNoMoveIsAnError(t *testing.T) {
	if _, err := small().Search(t.Context(), gameOf(t, "R3k4/R8/9/9/9/9/9/9/9/3K5 b", ""), search.Limits{}); !errors.Is(err, search.ErrNoMove) {
		t.Error(err)
	}
}

func TestSeedVariesTheGameAndRepeatsIt(t *testing.T) {
	s, game := small(), gameOf(t, startFEN, "")
	for _, book := range []bool{false, true} {
		moves := map[engine.Move]bool{}
		for seed := range uint64(12) {
			limits := search.Limits{Level: 3, Seed: seed, Book: book}
			m := mustSearch(t, s, game, limits).Move
			if again := mustSearch(t, s, game, limits).Move; again != m {
				t.Errorf("seed %d plays %v, then %v", seed, m, again)
			}
			if book && !slices.ContainsFunc(search.BookMoves(game.Position()), func(b search.BookMove) bool { return b.Move == m }) {
				t.Errorf("%v is not in the book", m)
			}
			moves[m] = true
		}
		if len(moves) < 3 {
			t.Errorf("book %v: only %v", book, moves)
		}
	}
}

func TestEveryLevelRecaptures(t *testing.T) {
	s, game := small(), gameOf(t, startFEN, "h2e2 h9g7 h0g2 h7i7 i0h0 i9h9 h0h9")
	for level := search.MinLevel; level <= 6; level++ {
		for seed := range uint64(10) {
			if m := mustSearch(t, s, game, search.Limits{Level: level, Seed: seed}).Move; m.String() != "g7h9" {
				t.Errorf("level %d, seed %d plays %v", level, seed, m)
			}
		}
	}
}

func TestLevelOneFinishesAWonGame(t *testing.T) {
	for _, defence := range []search.Limits{{Depth: 4}, {Level: 7}} {
		for seed := range uint64(6) {
			game := gameOf(t, "2bakab2/9/9/9/9/9/9/9/9/RN1K1A3 w", "")
			if outcome := playOut(t, small(), game, search.Limits{Level: 1, Seed: seed}, defence); !outcome.Decisive || outcome.Loser != engine.Black {
				t.Errorf("seed %d, against level %d: %+v after %d plies", seed, defence.Level, outcome, game.Plies())
			}
		}
	}
}

func TestTablesWinAnExerciseInTheMovesPromised(t *testing.T) {
	tables := search.NewTables(search.TablesOptions{})
	defer tables.Close()
	exercise, err := tables.Exercise(t.Context(), search.Lessons()[1].ID, 1)
	if err != nil {
		t.Fatal(err)
	}
	score, known := tables.Probe(exercise.Position)
	if moves, _ := score.MateIn(); !known || moves != exercise.MateIn {
		t.Errorf("Probe gives mate in %d, want %d", moves, exercise.MateIn)
	}
	game, s := engine.NewGame(exercise.Position), search.New(search.Options{HashMB: 1, Tables: tables})
	outcome := playOut(t, s, game, search.Limits{Depth: 1, Lines: 2}, search.Limits{Depth: 1})
	if !outcome.Decisive || game.Plies() != 2*exercise.MateIn-1 {
		t.Errorf("%+v after %d plies, want mate in %d", outcome, game.Plies(), exercise.MateIn)
	}
}

func TestOpeningNameNeedsTheUsualStart(t *testing.T) {
	if name := search.OpeningName(gameOf(t, startFEN, "h2e2 h7e7")); name != "顺炮" {
		t.Errorf("%q", name)
	}
	if name := search.OpeningName(gameOf(t, strings.Replace(startFEN, "RNB", "R1B", 1), "h2e2 h7e7")); name != "" {
		t.Errorf("a handicap game is named %q", name)
	}
}

func TestPlayingToWinTakesADrawOnlyWhenClearlyWorse(t *testing.T) {
	game := gameOf(t, startFEN, "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0")
	moves := game.Position().LegalMoves()
	repeat := moves[slices.IndexFunc(moves, func(m engine.Move) bool { return m.String() == "g7h9" })]
	// preferred returns the scores of the moves that it would rather play than repeat.
	preferred := func(toWin bool) (scores []search.Score) {
		for _, rival := range moves {
			found := mustSearch(t, small(), game, search.Limits{Depth: 5, Moves: []engine.Move{repeat, rival}, PlayToWin: toWin})
			if found.Move != repeat {
				scores = append(scores, found.Score)
			} else if found.Score != 0 {
				t.Errorf("the draw scores %d", found.Score)
			}
		}
		return scores
	}
	if worst := slices.Min(preferred(false)); worst < 0 {
		t.Errorf("analysis prefers %d to a draw", worst)
	}
	if worst := slices.Min(preferred(true)); worst >= 0 || worst < -60 {
		t.Errorf("the worst that it prefers to a draw is %d", worst)
	}
}
