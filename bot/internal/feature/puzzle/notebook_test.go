package puzzle_test

import (
	"testing"
	"time"

	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

func TestAMissedPuzzleComesBackAndDoesNotCountAgain(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		alice := w.Alice.InPrivate()
		alice.Types("/settings setting=language value=en")
		alice.PressesOn(alice.Types("/puzzle"), "Solution")
		missed := storedAttempt(w, 1)
		alice.Types("/puzzle").Omits("Notebook")

		// By then it is no daily puzzle either.
		w.Pass(4 * 24 * time.Hour)
		solveByTaps(alice, 1, alice.Types("/puzzle").Says("📓 Notebook")).Says("comes back in 3 days")
		if again := storedAttempt(w, 1); again.Solver != missed.Solver {
			t.Errorf("the solver was %+v, and is %+v", missed.Solver, again.Solver)
		}
		alice.Types("/puzzle").Omits("Notebook")

		asked := alice.PressesOn(alice.Types("/puzzle kind=notebook").Says("1 entry"), "Empty it")
		alice.PressesOn(asked.Says("cannot be undone"), "Empty it").Says("It is empty")
	})
}

func TestANotebookHasItsLimits(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types("/puzzle")
	member := storedAttempt(w, 1).MemberID
	w.Write(func(tx *store.Tx) (err error) {
		seen := map[string]bool{}
		for len(seen) < notebook.Room+3 && err == nil {
			next := collection.Near(collection.Any, 1000, 1, func(p *collection.Puzzle) bool { return seen[p.ID] })
			seen[next.ID] = true
			err = notebook.Notebook{Tx: tx, MemberID: member, Now: w.Now()}.Add(notebook.Entry{Puzzle: next.ID})
		}
		return err
	})
	w.Pass(24 * time.Hour)
	for range notebook.PerDay {
		w.Alice.Types("/puzzle").Says("Notebook")
	}
	w.Alice.Types("/puzzle").Omits("Notebook")
	w.Alice.PressesOn(w.Alice.Types("/puzzle kind=notebook").Says("200 entries", "195 are due"), "Practise").Says("🧩", "Notebook")
}
