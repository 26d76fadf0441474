package review_test

import (
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

const day = 24 * time.Hour

// missedMate has Alice, as Red, pass over a mate in one and resign.
func missedMate(w *world.World) {
	w.StartGame(w.Alice, w.Bob, "fen=4k4/R8/1R7/9/9/9/2r4r1/9/4A4/3K1A3 w")
	w.Alice.Moves("b7b2")
	w.Alice.Types("/resign")
	reviewed(w, w.Bob)
}

func TestAMistakeComesBackAtGrowingIntervalsUntilItIsLearnt(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		missedMate(w)
		w.Bob.Types("/puzzle kind=notebook").Says("It is empty")
		w.Alice.Types("/puzzle kind=notebook").Says("1 entry", "None is due")
		w.Alice.Types("/puzzle").Says("🧩")

		set := func(wait time.Duration) {
			w.Pass(wait)
			w.Alice.Types("/puzzle").IsPrivate().Says("Notebook", "车八退五??", "Find a better move")
		}
		set(day)
		w.Alice.Moves("车八进二").Says("✅", "comes back in 3 days").Offers("Next")
		w.Pass(2 * day)
		w.Alice.Types("/puzzle kind=notebook").Says("None is due")

		// A miss starts it again, and what is solved after a miss does not count.
		set(day)
		w.Alice.Moves("车八退五").Says("❌", "Notebook")
		w.Alice.Moves("车八进二").Says("✅").Omits("comes back")
		set(day)
		w.Alice.Moves("车八进二").Says("3 days")
		set(3 * day)
		w.Alice.Moves("车八进二").Says("7 days")
		set(7 * day)
		w.Alice.Moves("车八进二").Says("learnt")
		w.Alice.Types("/puzzle kind=notebook").Says("It is empty")
	})
}

func TestAMistakeIsSetOnlyWhereItsGameShowsAndGoesWithItsMember(t *testing.T) {
	w := world.New(t, "discord")
	missedMate(w)
	w.Pass(day)
	elsewhere := w.Alice.In(fake.Room{Server: "elsewhere"})
	elsewhere.Types("/settings setting=language value=en")
	elsewhere.Types("/puzzle").Says("🧩").Omits("车八退五")
	elsewhere.PressesOn(elsewhere.Types("/puzzle kind=notebook").Says("One is due"), "Practise").Refuses("cannot be set here")
	w.Alice.InPrivate().Types("/puzzle").Says("车八退五")

	w.Alice.PressesOn(w.Alice.Types("/forget"), "Forget")
	w.Write(func(tx *store.Tx) error { return tx.Exec("DELETE FROM reviews") })
	w.Bob.Send("/review game=#1").Await(fake.HasText("Accuracy"))
	w.Read(func(tx *store.Tx) error {
		left, err := store.Value[int](tx, "SELECT COUNT(*) FROM notebook")
		if left != 0 {
			t.Errorf("a member who is forgotten has %d entries", left)
		}
		return err
	})
}

func TestAnImportedGamesMistakeIsNotedOnceItsImporterHasRetriedIt(t *testing.T) {
	w := world.New(t, "discord")
	const game = "[Red \"Li\"]\n[Black \"Wang\"]\n[FEN \"4k4/R8/1R7/9/9/9/2r4r1/9/4A4/3K1A3 w\"]\nb7b2 *\n"
	w.Alice.Types("/import", fake.Attach("file", "game.pgn", []byte(game)))
	summary := reviewed(w, w.Alice)
	w.Alice.Types("/puzzle kind=notebook").Says("It is empty")
	for _, p := range []world.Person{w.Alice, w.Bob} {
		p.PressesOn(summary, "Retry")
		p.Moves("车八进二").Says("✅")
	}
	w.Alice.Types("/puzzle kind=notebook").Says("1 entry")
	w.Bob.Types("/puzzle kind=notebook").Says("It is empty")
}
