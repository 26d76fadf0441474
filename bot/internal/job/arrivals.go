package job

import (
	"sync"
	"time"

	"xiangqibot/bot/internal/chat"
)

// Arrivals are the requests that have reached the bot and are not yet handled.
// A job that enforces a deadline lets those that came in time go first. The
// zero value is ready, and a nil one has none.
type Arrivals struct {
	mu      sync.Mutex
	waiting map[*arrival]struct{}
	lagging map[string]chat.Lagging
}

type arrival struct {
	platform, sender string
	at               time.Time
}

// Add notes a request that reached the bot at a moment, until done is called.
func (a *Arrivals) Add(platform, sender string, at time.Time) (done func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.waiting == nil {
		a.waiting = map[*arrival]struct{}{}
	}
	request := &arrival{platform, sender, at}
	a.waiting[request] = struct{}{}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.waiting, request)
	}
}

// follow counts what waits in a platform's own queue too.
func (a *Arrivals) follow(platform chat.Platform) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lagging == nil {
		a.lagging = map[string]chat.Lagging{}
	}
	a.lagging[platform.Name()], _ = platform.(chat.Lagging)
}

// Lag returns how long a request that comes through a platform may have waited in its queue.
func (a *Arrivals) Lag(platform string) time.Duration {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.lag(platform)
}

func (a *Arrivals) lag(platform string) time.Duration {
	if p := a.lagging[platform]; p != nil {
		return p.Lag()
	}
	return 0
}

// Anyone stands for every sender in [Change.LongestWait].
const Anyone = ""

// LongestWait returns how long a sender's oldest unhandled request may have been waiting.
func (c *Change) LongestWait(sender string) time.Duration {
	a := c.Arrivals
	if a == nil {
		return 0
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	longest := a.lag(c.Platform)
	for request := range a.waiting {
		if request.platform == c.Platform && (sender == Anyone || sender == request.sender) {
			longest = max(longest, c.Now.Sub(request.at))
		}
	}
	return longest
}
