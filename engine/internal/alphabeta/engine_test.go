package alphabeta

import (
	"context"
	"slices"
	"testing"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/nnue"
)

func TestSearchAllocatesNothing(t *testing.T) {
	for _, network := range []*nnue.Network{nnue.Default(), nnue.Frozen()} {
		e, b := New(1, 1, network), board.Start()
		search := func() { e.Search(context.Background(), b, Limits{Nodes: 40_000, Lines: 2}) }
		if allocations := testing.AllocsPerRun(2, search); allocations != 0 {
			t.Errorf("%v allocations", allocations)
		}
	}
}

func TestForgetMakesASearchRepeatable(t *testing.T) {
	e := New(1, 1, nnue.Default())
	for _, depth := range []int{1, 2, 3, 4, 9} {
		first := e.Search(t.Context(), board.Start(), Limits{Depth: depth}).Nodes
		e.Forget()
		written := slices.ContainsFunc(e.table.buckets, func(b [4]uint64) bool { return b != [4]uint64{} })
		if written || e.workers[0].continuation != [pieceToSlots]pieceTo{} {
			t.Errorf("something of a search to depth %d is remembered", depth)
		}
		if again := e.Search(t.Context(), board.Start(), Limits{Depth: depth}).Nodes; again != first {
			t.Errorf("%d nodes, then %d", first, again)
		}
		e.Forget()
	}
}

func TestTableKeepsWhatIsStored(t *testing.T) {
	const key = 0xfedcba9876543210
	table, m := newTable(1), board.NewMove(89, 80)
	table.store(key, finding{m, -Mate + 5, MaxDepth, lowerBound, true})
	e := table.probe(key)
	if got := (finding{e.move(), e.score(), e.depth(), e.bound(), e.onPV()}); got != (finding{m, -Mate + 5, MaxDepth, lowerBound, true}) {
		t.Errorf("got %+v", got)
	}
	if table.probe(key+1) != 0 {
		t.Error("another key finds it")
	}
	if table.store(key, finding{m, forfeit - 3, MaxDepth, exact, true}); table.probe(key).bound() != noBound {
		t.Error("a score that depends on the path was kept")
	}
}

func BenchmarkSearch(b *testing.B) {
	e := New(16, 1, nnue.Default())
	var nodes int64
	for b.Loop() {
		e.Forget()
		nodes += e.Search(b.Context(), board.Start(), Limits{Depth: 15}).Nodes
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}

func TestASurveyIsNotKeptForTheSamePositionWithItsPiecesSwapped(t *testing.T) {
	played, setUp := board.Start(), new(board.Board)
	m, _ := board.ParseMove("b2b4")
	played.Make(m)
	setUp.Setup(played.Pieces(), played.Turn(), 0) // which numbers Red's cannons the other way round
	reply, _ := board.ParseMove("h9g7")
	w := New(1, 1, nnue.Default()).workers[0]
	for name, step := range map[string]func() int{
		"the root": func() int { return 0 },
		"a move":   func() int { w.make(reply, 0); return 1 },
		"a pass":   func() int { w.pass(0); return 1 },
	} {
		for _, b := range []*board.Board{played, setUp} {
			w.prepare(b)
			var want board.Survey
			ply := step()
			if w.board.Survey(&want); *w.survey(ply) != want {
				t.Errorf("%s keeps an old survey", name)
			}
		}
	}
}
