package outbox

import (
	"context"
	"sync"
	"time"
)

// longestRush is how long a card gives way, so that a flood of requests stops no game.
const longestRush = 2 * time.Second

// A rush is on while more than a crowd of requests have had no response. Those
// have three seconds and a card has minutes, so cards give way to them.
type rush struct {
	mu      sync.Mutex
	unheard int
	// over is closed when the rush ends, and nil while there is none.
	over chan struct{}
}

// join counts a request until the returned function is first called.
func (r *rush) join() (heard func()) {
	r.add(1)
	return sync.OnceFunc(func() { r.add(-1) })
}

func (r *rush) add(requests int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch r.unheard += requests; {
	case r.unheard > crowd && r.over == nil:
		r.over = make(chan struct{})
	case r.unheard <= crowd && r.over != nil:
		close(r.over)
		r.over = nil
	}
}

// end returns a channel that closes when the rush ends, or nil if there is none.
func (r *rush) end() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.over
}

// giveWay returns when there is no rush, or it has gone on too long.
func (r *rush) giveWay(ctx context.Context) {
	over := r.end()
	if over == nil {
		return
	}
	select {
	case <-over:
	case <-time.After(longestRush):
	case <-ctx.Done():
	}
}
