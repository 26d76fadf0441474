// Package coach rations the work that helps members study: the searches behind
// hints, analyses and reviews, and the reading and writing of files.
package coach

import (
	"context"
	"sync"
	"time"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// A Share is one member's use of the search pool. Its work waits behind the bot's moves in games.
type Share struct {
	Pool               *searchpool.Pool
	ServerID, MemberID int64
	// Used is how long the member's work has taken, not counting its waits.
	Used time.Duration
}

func (s *Share) request() searchpool.Request {
	return searchpool.Request{ServerID: s.ServerID, MemberID: s.MemberID, Coaching: true, Took: func(d time.Duration) { s.Used += d }}
}

// Admit comes before any search: it refuses positions behind the fair-play gate, and a member who has too much waiting.
func (s *Share) Admit(tx *store.Tx, positions ...engine.Position) error {
	if err := fairplay.CheckFor(tx, s.MemberID, positions...); err != nil {
		return err
	}
	if s.Pool.Busy(s.request()) {
		return text.Refuse("busy")
	}
	return nil
}

// Search waits for the member's turn, and searches.
func (s *Share) Search(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
	r := s.request()
	r.Game, r.Limits = game, limits
	return s.Pool.Search(ctx, r)
}

// idleCheck is how soon a search on an idle core sees that the core is wanted.
const idleCheck = 100 * time.Millisecond

// SearchWhileIdle is [Share.Search], but stops with its last finished depth as soon as the pool is crowded.
func (s *Share) SearchWhileIdle(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
	idle, giveWay := context.WithCancel(ctx)
	defer giveWay()
	watch := sync.OnceFunc(func() {
		go func() {
			for tick := time.Tick(idleCheck); idle.Err() == nil; {
				select {
				case <-idle.Done():
				case <-tick:
					if s.Pool.Crowded() {
						giveWay()
					}
				}
			}
		}()
	})
	// The watch begins with the search, which would otherwise give way to its own place in the queue.
	var latest search.Result
	limits.Progress = func(found search.Result) {
		latest = found
		watch()
	}
	found, err := s.Search(idle, game, limits)
	if err != nil && idle.Err() != nil {
		return latest, ctx.Err()
	}
	return found, err
}

// Do waits for the member's turn, and runs work that takes seconds or megabytes.
func (s *Share) Do(ctx context.Context, work func() error) error {
	return s.Pool.Do(ctx, s.request(), work)
}
