package chat

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"
)

// A Backoff spaces out attempts to reach a platform. The first retry is made
// at once, since most breaks are a single cut connection.
type Backoff struct {
	// Step is the second wait, and each later one doubles, up to Max.
	Step, Max time.Duration
	next      time.Duration
}

// Wait pauses after a failure, for longer if that is a [SlowDownError] which
// says so. It reports false if ctx ended first.
func (b *Backoff) Wait(ctx context.Context, failure error) bool {
	wait := b.next - rand.N(b.next/4+1)
	b.next = min(max(2*b.next, b.Step), b.Max)
	if slow, ok := errors.AsType[*SlowDownError](failure); ok {
		wait = max(wait, slow.Wait)
	}
	return Pause(ctx, wait)
}

// Persist repeats a call, and logs each failure, until it works, ctx ends, or
// it fails in a way that only an operator can mend.
func Persist(ctx context.Context, b Backoff, log *slog.Logger, complaint string, call func() error) error {
	for {
		err := call()
		if err == nil || NeedsOperator(err) || ctx.Err() != nil {
			return err
		}
		log.Warn(complaint, "error", err)
		if !b.Wait(ctx, err) {
			return ctx.Err()
		}
	}
}

// Reset follows a success.
func (b *Backoff) Reset() { b.next = 0 }

// Pause waits for d, and reports false if ctx ended first.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
