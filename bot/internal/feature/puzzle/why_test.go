package puzzle_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// A heldSearcher tells of each search, and makes it only once it is let go.
type heldSearcher struct {
	asked chan context.Context
	letGo chan struct{}
}

func withHeldSearcher(t *testing.T, platform string, quota time.Duration) (*world.World, heldSearcher) {
	s := heldSearcher{make(chan context.Context, 10), make(chan struct{})}
	w := world.New(t, platform, func(o *app.Options) {
		o.Quota, o.Search.NewSearcher = quota, func(int) searchpool.Searcher { return s }
	})
	w.Hasty = true
	return w, s
}

func (s heldSearcher) Search(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
	s.asked <- ctx
	select {
	case <-s.letGo:
	case <-ctx.Done():
	}
	return search.New(search.Options{HashMB: 1}).Search(ctx, game, limits)
}

// aPuzzle is one in which the move allowsMate is answered by mate.
var aPuzzle, allowsMate = func() (string, string) {
	for _, p := range collection.All() {
		for _, move := range p.Start.LegalMoves() {
			after, _ := p.Start.Play(move)
			if slices.ContainsFunc(after.LegalMoves(), func(reply engine.Move) bool {
				end, _ := after.Play(reply)
				return len(end.LegalMoves()) == 0
			}) {
				return p.ID, move.String()
			}
		}
	}
	return "", ""
}()

func TestTheVerdictWaitsForNoSearchAndTheReasonJoinsIt(t *testing.T) {
	for _, platform := range []string{"discord", "telegram"} {
		t.Run(platform, func(t *testing.T) {
			w, searcher := withHeldSearcher(t, platform, time.Minute)
			opens(w.Alice.InPrivate(), aPuzzle)
			verdict := w.Alice.InPrivate().Moves(allowsMate).Says("not it", "(-").Omits("allows")
			close(searcher.letGo)
			told := w.Reply(w.Await(fake.HasText("(Red|Black) allows mate in 1, by .+→"))).Says("not it", "(-").Offers("Hint")
			told.Want(told.ID == verdict.ID, "the verdict to be edited")
		})
	}
}

func TestAReasonInAGroupIsAsPrivateAsItsVerdict(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		shown := w.Alice.Types("/puzzle kind=daily")
		wrong := wrongMove(storedAttempt(w, 1))
		name := storedAttempt(w, 1).Position().Name(wrong, engine.Chinese)
		if _, offered := shown.Button(name); !offered {
			shown = w.Alice.PressesOn(shown, string([]rune(name)[:2]))
		}
		w.Alice.PressesOn(shown, name)
		told := w.Reply(w.Await(fake.HasText("not it"), func(m fake.Message) bool { return strings.Count(m.Text, "\n") == 3 }))
		told.Want(told.Private(), "a hidden message")
	})
}

func TestAReasonIsCalledOffByTheMembersNextStep(t *testing.T) {
	w, searcher := withHeldSearcher(t, "discord", time.Minute)
	opens(w.Alice, aPuzzle)
	verdict := w.Alice.Moves(allowsMate)
	searching := <-searcher.asked
	if w.Alice.PressesOn(verdict, "Hint").Says("piece to play"); searching.Err() == nil {
		t.Error("the search goes on")
	}
}

func TestPastTheGateOrTheQuotaTheVerdictComesWithNoSearch(t *testing.T) {
	w, searcher := withHeldSearcher(t, "discord", 150*time.Millisecond)
	opens(w.Alice, aPuzzle)
	w.StartGame(w.Bob, w.Carol)
	position := storedAttempt(w, 1).Position()
	debt := func() (until time.Time) {
		memberID := storedAttempt(w, 1).MemberID
		w.Read(func(tx *store.Tx) (err error) {
			until, err = store.Value[time.Time](tx, "SELECT busy_until FROM coaching_debts WHERE member_id = $1", memberID)
			return store.UnlessMissing(err)
		})
		return until
	}
	w.Write(func(tx *store.Tx) error { return fairplay.Guard(tx, 1, position) })
	if w.Alice.Moves(allowsMate).Says("not it", "(-"); debt().After(w.Now()) {
		t.Error("a guarded position is paid for")
	}
	w.Write(func(tx *store.Tx) error { return fairplay.Release(tx, 1) })
	w.Alice.Moves(allowsMate).Says("not it")
	<-searcher.asked
	w.Alice.Moves(allowsMate).Says("not it")
	if w.Stop(); len(searcher.asked) > 0 {
		t.Errorf("%d more searches than the one that the quota allows", len(searcher.asked))
	}
}
