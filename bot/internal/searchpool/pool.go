// Package searchpool runs every search. It bounds how many run at once,
// and shares them fairly between servers and members.
package searchpool

import (
	"context"
	"math"
	"sync"
	"time"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

const (
	// quickSearch is the longest search that goes in the quick lane.
	quickSearch = 200 * time.Millisecond
	quickHashMB = 1
	// longestBacklog is the longest wait that [Pool.Busy] accepts.
	longestBacklog = 2 * time.Minute
)

// A Searcher runs one search at a time. [search.Searcher] is one.
type Searcher interface {
	Search(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error)
}

// A Remote runs searches on other machines, any number at a time.
type Remote interface {
	Searcher
	// Seats is how many searches it can run at once just now. It is 0 for a
	// while after one has failed, so that the next try is made here.
	Seats() int
}

// Options size a [Pool].
type Options struct {
	// Workers is how many deep searches run at once.
	Workers int
	// HashMB is each deep search's hash table.
	HashMB int
	// NewSearcher is called when a search finds no idle searcher.
	NewSearcher func(hashMB int) Searcher
	// Remote, if set, takes the long searches first, and the quick ones that would wait.
	Remote Remote
}

// A Request is a search, and whose turn in the queue it uses.
type Request struct {
	Game               *engine.Game
	Limits             search.Limits
	ServerID, MemberID int64
	// Coaching gives way for a moment to games that are waiting.
	Coaching bool
	// Here keeps a short search on this machine, since the remote has other endgame tables.
	Here bool
	// Took, if set, is told how long the work itself has taken.
	Took func(time.Duration)
}

// A Pool runs searches. It is safe for concurrent use.
type Pool struct {
	newSearcher func(hashMB int) Searcher
	remote      Remote

	mu                                  sync.Mutex
	quick, deep, local, coaching, files lane
	// remoteTaken counts the remote seats that are taken.
	remoteTaken int
	// seated holds the members who have a seat in a long lane.
	seated map[int64]bool
}

// NewPool returns a pool that takes no memory until it searches.
func NewPool(options Options) *Pool {
	return &Pool{
		newSearcher: options.NewSearcher,
		remote:      options.Remote,
		seated:      map[int64]bool{},
		quick:       lane{seats: options.Workers, hashMB: quickHashMB},
		deep:        lane{seats: options.Workers, hashMB: options.HashMB, long: true},
		files:       lane{seats: 2, long: true},
		local:       lane{seats: 1, hashMB: quickHashMB},
		coaching:    lane{seats: max(1, options.Workers/2), hashMB: options.HashMB, long: true},
	}
}

// Search waits for the request's turn and runs it. A search that ctx cut short
// is an error, since it would be weaker than was asked for.
func (p *Pool) Search(ctx context.Context, r Request) (search.Result, error) {
	lane := p.laneFor(r)
	for {
		taken, err := p.takeSeat(ctx, lane, r)
		if err != nil {
			return search.Result{}, err
		}
		result, err := p.searchIn(ctx, taken, r)
		if ctx.Err() != nil {
			return search.Result{}, ctx.Err()
		}
		if err == nil || !taken.remote {
			return result, err
		}
	}
}

func (p *Pool) searchIn(ctx context.Context, taken seat, r Request) (search.Result, error) {
	// A searcher that panicked is not used again.
	searcher := taken.searcher
	taken.searcher = nil
	defer func() { p.leaveSeat(taken, r) }()
	if taken.remote {
		return p.remote.Search(ctx, r.Game, r.Limits)
	}
	if searcher == nil {
		searcher = p.newSearcher(taken.lane.hashMB)
	}
	result, err := searcher.Search(ctx, r.Game, r.Limits)
	taken.searcher = searcher
	return result, err
}

// Do waits for the request's turn at other work that takes seconds or megabytes, and runs it.
func (p *Pool) Do(ctx context.Context, r Request, work func() error) error {
	taken, err := p.takeSeat(ctx, &p.files, r)
	if err != nil {
		return err
	}
	defer p.leaveSeat(taken, r)
	return work()
}

// Busy reports whether a request like r would wait for minutes. That goes by the
// asker's own share, so one member's backlog makes the pool busy for nobody else.
func (p *Pool) Busy(r Request) bool {
	lane := p.laneFor(r)
	p.mu.Lock()
	defer p.mu.Unlock()
	own, others := lane.queue.ahead(r)
	return own/time.Duration(1+p.remoteSeats())+others/time.Duration(lane.seats+p.remoteSeats()) > longestBacklog
}

// Waiting returns the number of searches that have not started.
func (p *Pool) Waiting() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.gamesWaiting() + len(p.coaching.queue.tickets)
}

// Crowded reports whether any search is waiting, or games have every seat for deep ones.
func (p *Pool) Crowded() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.gamesWaiting()+len(p.coaching.queue.tickets) > 0 || p.deep.taken >= p.deep.seats
}

func (p *Pool) gamesWaiting() int {
	return len(p.quick.queue.tickets) + len(p.deep.queue.tickets) + len(p.local.queue.tickets)
}

func (p *Pool) laneFor(r Request) *lane {
	switch {
	case r.Coaching:
		return &p.coaching
	case r.Here:
		return &p.local
	case r.cost() <= quickSearch:
		return &p.quick
	}
	return &p.deep
}

// cost is how long the search is expected to take.
func (r Request) cost() time.Duration {
	if r.Limits.Level > 0 {
		this, next := search.ThinkingTime(r.Limits.Level), search.ThinkingTime(r.Limits.Level+1)
		// Levels are spaced by ratio.
		return max(time.Duration(float64(this)*math.Pow(float64(next)/float64(max(this, 1)), r.Limits.Fraction)), time.Millisecond)
	}
	return max(r.Limits.Time, quickSearch)
}
