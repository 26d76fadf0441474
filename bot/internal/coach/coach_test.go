package coach

import (
	"context"
	"testing"

	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// endless reports one depth of a search that is watched, and goes on until it is stopped.
type endless struct{ began chan struct{} }

func (e endless) Search(ctx context.Context, _ *engine.Game, limits search.Limits) (search.Result, error) {
	if limits.Progress != nil {
		limits.Progress(search.Result{Depth: 7})
		close(e.began)
		<-ctx.Done()
	}
	return search.Result{Depth: 1}, nil
}

func TestASearchOnAnIdleCoreGivesWayWithWhatItHas(t *testing.T) {
	searcher, game := endless{make(chan struct{})}, engine.NewGame(engine.Start())
	pool := searchpool.NewPool(searchpool.Options{Workers: 1, NewSearcher: func(int) searchpool.Searcher { return searcher }})
	other := make(chan error)
	go func() {
		<-searcher.began
		_, err := (&Share{Pool: pool, MemberID: 2}).Search(t.Context(), game, search.Limits{})
		other <- err
	}()
	if found, err := (&Share{Pool: pool, MemberID: 1}).SearchWhileIdle(t.Context(), game, search.Limits{}); found.Depth != 7 || err != nil {
		t.Errorf("it gave depth %d and %v", found.Depth, err)
	}
	if err := <-other; err != nil {
		t.Error(err)
	}
}
