package alphabeta

import (
	"context"
	"testing"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/nnue"
)

func TestSearchAllocatesNothing(t *testing.T) {
	for _, network := range []*nnue.Network{nnue.Default(), nil} {
		e, b := New(1, 1, network), board.Start()
		search := func() { e.Search(context.Background(), b, Limits{Nodes: 40_000, Lines: 2}) }
		if allocations := testing.AllocsPerRun(2, search); allocations != 0 {
			t.Errorf("%v allocations", allocations)
		}
	}
}

func TestForgetMakesASearchRepeatable(t *testing.T) {
	e := New(1, 1, nnue.Default())
	first := e.Search(t.Context(), board.Start(), Limits{Depth: 9}).Nodes
	e.Forget()
	if again := e.Search(t.Context(), board.Start(), Limits{Depth: 9}).Nodes; again != first {
		t.Errorf("%d nodes, then %d", first, again)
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
