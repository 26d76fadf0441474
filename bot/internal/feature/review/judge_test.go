package review

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/engine/search"
)

func judged(t *testing.T, game *engine.Game, find reason.Search) *Review {
	review := &Review{Game: game}
	for !review.Done() {
		if err := review.JudgeNext(t.Context(), find); err != nil {
			t.Fatal(err)
		}
	}
	return review
}

func gameOf(t *testing.T, moves string) *engine.Game {
	game := engine.NewGame(engine.Start())
	for move := range strings.FieldsSeq(moves) {
		if err := game.PlayText(move); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func TestAGameGetsTheSameReviewWhateverElseHasBeenSearchedAndWhereverItWasInterrupted(t *testing.T) {
	game, used := gameOf(t, "b2b9 a9b9 h0g2 b7a7 i0i2 h7e7 c3c4 e6e5 a0a2 b9b0"), search.New(search.Options{HashMB: 1})
	first, second := judged(t, game, newSearch()), &Review{Game: game}
	for level := 0; !second.Done(); level = (level + 1) % 3 {
		if _, err := used.Search(t.Context(), game.Truncated(game.Plies()-len(second.Verdicts)), search.Limits{Level: level, Nodes: 5000}); err != nil {
			t.Fatal(err)
		}
		second = &Review{Game: game, Verdicts: second.Verdicts, notes: second.notes}
		if err := second.JudgeNext(t.Context(), used.Search); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(first.Verdicts, second.Verdicts) || !slices.Equal(first.notes, second.notes) {
		t.Errorf("the verdicts are %v, and then %v", first.Verdicts, second.Verdicts)
	}
}

func TestAReviewOfAWildGameSearchesLessThanACloseLookAtEveryPosition(t *testing.T) {
	var nodes int64
	find := newSearch()
	for game := range (referee{T: t}).weakGames {
		judged(t, game, func(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
			if limits.Time != 0 || !limits.Repeatable {
				t.Fatalf("a search has the limits %+v", limits)
			}
			found, err := find(ctx, game, limits)
			// What lengthens a line does not shrink with the tests' small searches.
			if slices.Contains([]int{Nodes, Nodes / firstShare, Nodes / othersShare}, int(limits.Nodes)) {
				nodes += found.Nodes
			}
			return found, err
		})
		if most := int64(Nodes * (game.Plies() + 1)); nodes == 0 || nodes > most {
			t.Errorf("it took %d nodes, and may take %d", nodes, most)
		}
		break
	}
}

func TestSwingsWithinAWonPositionAreNoTurningPoints(t *testing.T) {
	game := engine.NewGame(engine.Start())
	for _, move := range []string{"h2e2", "h9g7", "h0g2"} {
		if err := game.PlayText(move); err != nil {
			t.Fatal(err)
		}
	}
	// Last position first. Red gives back a whole chariot, and is still two up.
	verdicts := coach.Verdicts{{ICCS: "a9a8", Score: -2000}, {ICCS: "a0a1", Score: 3000}, {ICCS: "a9a8", Score: -3000}, {ICCS: "a0a1", Score: 3000}}
	review := Review{Verdicts: verdicts, Game: game}
	if accuracy, _ := review.Accuracy(engine.Red); len(review.TurningPoints(engine.Red, engine.Black)) > 0 || accuracy < 90 {
		t.Errorf("got %v, at an accuracy of %v", review.TurningPoints(engine.Red, engine.Black), accuracy)
	}
}

// plantBlunder plays sound moves but for one, at a ply, that drops at least a horse.
func plantBlunder(t *testing.T, seed uint64, ply int) *engine.Game {
	searcher, game := search.New(search.Options{HashMB: 1}), engine.NewGame(engine.Start())
	best := func(g *engine.Game) search.Result {
		found, err := searcher.Search(t.Context(), g, search.Limits{Nodes: 8000, Book: g.Plies() < 6, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
	for game.Plies() < ply+3 {
		found := best(game)
		if game.Plies() == ply {
			moves := game.Position().LegalMoves()
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
			found.Move = moves[slices.IndexFunc(moves, func(m engine.Move) bool {
				after := game.Truncated(ply)
				return after.Play(m) == nil && best(after).Score+found.Score > 450
			})]
		}
		if err := game.Play(found.Move); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func TestAReviewNamesAPlantedBlunder(t *testing.T) {
	for seed, ply := range []int{8, 11} {
		review := judged(t, plantBlunder(t, uint64(seed), ply), newSearch())
		if turns := review.TurningPoints(engine.Red, engine.Black); !slices.ContainsFunc(turns, func(e Error) bool { return e.Ply == ply }) {
			t.Errorf("the blunder at ply %d of %v is not among %+v", ply, review.Game.Moves(), turns)
		}
	}
}

func TestOnlyAMoveThatStandsAloneAndTakesFindingEarnsItsMark(t *testing.T) {
	for _, c := range []struct {
		fen, move string
		want      record.Mark
	}{
		// The horse begins a mate in three, and nothing else wins.
		{"1C2ka3/4a4/bN2b4/p3p3p/2p3p2/P3c4/2r6/4B4/4A4/4KA1R1 w", "b7c9", record.Good},
		// The chariot is there for the taking.
		{"2bakab2/9/9/9/R3r4/9/9/9/4A4/2BAK1B2 w", "a5e5", 0},
		{engine.Start().FEN(), "h2e2", 0},
	} {
		start, err := engine.ParseFEN(c.fen)
		if err != nil {
			t.Fatal(err)
		}
		game := engine.NewGame(start)
		if err := game.PlayText(c.move); err != nil {
			t.Fatal(err)
		}
		review := judged(t, game, newSearch())
		if got := review.Marks()[0]; got != c.want {
			t.Errorf("%s in %s is marked %d, and the best is %v", c.move, c.fen, got, review.line(0))
		}
	}
}

func TestAMateIsNoMistakeThoughTheEngineWouldGiveAnother(t *testing.T) {
	game := gameOf(t, "e0e1 b9c7 e1e2 h7e7 e3e4 h9g7 e4e5 e6e5 e2d2 e5e4 a3a4 c7e6 a4a5 a6a5 c3c4 b7d7 c4c5 c6c5 g3g4")
	find, mates := search.New(search.Options{HashMB: 1}).Search, 0
	for _, move := range game.Position().LegalMoves() {
		ended := game.Truncated(game.Plies())
		if err := ended.Play(move); err != nil || !ended.Outcome().Over() {
			continue
		}
		mates++
		r := &Review{Game: ended}
		if err := errors.Join(r.JudgeNext(t.Context(), find), r.JudgeNext(t.Context(), find)); err != nil {
			t.Fatal(err)
		}
		if j := r.Judge(game.Plies()); j.IsFaulty() || j.Loss > 0 {
			t.Errorf("%v is judged %+v", move, j)
		}
	}
	if mates < 2 {
		t.Errorf("the position has %d mates in one", mates)
	}
}
