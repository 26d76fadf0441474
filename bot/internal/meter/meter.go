// Package meter charges each member for the processor time that their requests
// take, and lets one member do one thing at a time.
//
// It counts processor time, not time on the clock, so that nobody is charged
// for a stalled disk or for other members' work.
package meter

import (
	"context"
	"runtime"
	"sync"
	"time"

	"xiangqibot/store"
)

const (
	// ratio is the time that it takes to earn back a unit of work. A member may keep up a tenth of one core.
	ratio = 10
	// burst is the work that a member may do at once, after a rest.
	burst = time.Second
	// longestWait also bounds what a system clock that was wrong can leave behind.
	longestWait = time.Minute
)

// Clocks are the sources of time that a [Meter] reads.
type Clocks struct {
	Now func() time.Time
	// Thread returns the processor time of the calling thread. Nil is [ThreadTime].
	Thread func() time.Duration
}

// Time runs work, and returns the processor time that it took.
func (c Clocks) Time(work func()) time.Duration { return c.time(nil, work) }

// time leaves out the waits of a transaction, if there is one. A goroutine that
// waits while it is tied to its thread costs a thread, and two switches between threads.
func (c Clocks) time(tx *store.Tx, work func()) (took time.Duration) {
	read := c.Thread
	if read == nil {
		read = ThreadTime
	}
	start := func() {
		runtime.LockOSThread()
		took -= read()
	}
	stop := func() {
		took += read()
		runtime.UnlockOSThread()
	}
	if tx != nil {
		defer tx.WaitAside(nil)
		tx.WaitAside(func(wait func()) {
			stop()
			defer start()
			wait()
		})
	}
	start()
	defer stop()
	work()
	return took
}

// A Meter is one member's account. A nil Meter runs work for nobody, free of charge.
type Meter struct {
	Clocks
	turn sync.Mutex

	mu sync.Mutex
	// paidAt is when all the member's work so far will have been earned back.
	paidAt time.Time
}

// InTurn waits until none of the member's other work has the turn, and runs work.
func (m *Meter) InTurn(work func()) {
	if m != nil {
		m.turn.Lock()
		defer m.turn.Unlock()
	}
	work()
}

// Charge runs work on this goroutine, and charges the member for it.
func (m *Meter) Charge(work func() error) error { return m.ChargeIn(nil, work) }

// Read is [store.DB.Read] at the member's expense.
func (m *Meter) Read(ctx context.Context, db *store.DB, look func(*store.Tx) error) error {
	return db.Read(ctx, func(tx *store.Tx) error { return m.ChargeIn(tx, func() error { return look(tx) }) })
}

// ChargeIn is [Meter.Charge] for work that uses a transaction.
func (m *Meter) ChargeIn(tx *store.Tx, work func() error) (err error) {
	if m == nil {
		return work()
	}
	cost := m.time(tx, func() { err = work() })
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.Now()
	m.paidAt = now.Add(min(m.owed(now)+ratio*cost, ratio*burst+longestWait))
	return err
}

// Wait returns how long the member must rest before asking for more, or 0.
func (m *Meter) Wait() time.Duration {
	m.mu.Lock()
	defer m.mu.Unlock()
	return max(m.owed(m.Now())-ratio*burst, 0)
}

func (m *Meter) owed(now time.Time) time.Duration {
	if owed := m.paidAt.Sub(now); 0 < owed && owed <= ratio*burst+longestWait {
		return owed
	}
	return 0
}
