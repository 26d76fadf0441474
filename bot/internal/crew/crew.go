// Package crew runs the bot's background work: it survives a panic, and knows
// when all of it is done.
package crew

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
)

// A Crew is a set of tasks. Unlike a WaitGroup, it can be joined by new tasks
// while someone waits, and a wait can be given up.
type Crew struct {
	log *slog.Logger

	mu      sync.Mutex
	running int
	idle    chan struct{}
}

// New returns an idle crew that reports panics to log.
func New(log *slog.Logger) *Crew { return &Crew{log: log} }

// Go starts a task.
func (c *Crew) Go(task func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running == 0 {
		c.idle = make(chan struct{})
	}
	c.running++
	go func() {
		defer c.finish()
		c.Shield(task)
	}()
}

// Shield runs a task here and now, logging a panic instead of passing it on.
func (c *Crew) Shield(task func()) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("panic", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	task()
}

func (c *Crew) finish() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running--; c.running == 0 {
		close(c.idle)
	}
}

// Running returns the number of tasks under way.
func (c *Crew) Running() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.running
}

// Wait returns when no task is under way, or ctx ends.
func (c *Crew) Wait(ctx context.Context) {
	c.mu.Lock()
	idle := c.idle
	c.mu.Unlock()
	if idle == nil {
		return
	}
	select {
	case <-idle:
	case <-ctx.Done():
	}
}
