// Package sweep picks up the jobs that have come due: clocks, retries, and
// whatever was under way when the bot last stopped.
package sweep

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/crew"
	"xiangqibot/bot/internal/opponent"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/store"
)

const (
	interval = time.Second
	// batch bounds how long one sweep keeps members' moves from being written.
	batch = 200
	// lease is how long a job is left alone once it has been started.
	lease = 5 * time.Second

	// pruneBatch events go with each heartbeat: more than arrive, and too few to hold up a move.
	pruneBatch = 5000
	// quiet is how long the sweep keeps further failures to itself after it has logged one.
	quiet = time.Minute
	// eventLife outlasts the day for which Telegram may deliver an update again.
	eventLife = 48 * time.Hour
)

// A Sweeper starts due jobs. Set every exported field before use.
type Sweeper struct {
	DB       *store.DB
	Outbox   *outbox.Outbox
	Opponent *opponent.Opponent
	Crew     *crew.Crew
	Log      *slog.Logger
	Now      func() time.Time
	// Others starts the kinds of job that are not a game's own. Each returns at
	// once, and ends or moves its job when the work is done.
	Others map[string]func(store.Job)

	mu         sync.Mutex
	reportedAt time.Time
}

// Run sweeps a platform's jobs, and keeps its heartbeat, while it is online and until ctx ends.
func (s *Sweeper) Run(ctx context.Context, platform chat.Platform) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var beaten time.Time
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		if !platform.Online() {
			continue
		}
		if now := s.Now(); now.Sub(beaten).Abs() >= play.HeartbeatInterval {
			err := s.DB.Write(ctx, func(tx *store.Tx) error { return s.beat(tx, platform.Name()) })
			if s.report(ctx, err); err == nil {
				beaten = now
			}
		}
		s.Sweep(ctx, platform)
	}
}

func (s *Sweeper) beat(tx *store.Tx, platform string) error {
	if err := play.Beat(tx, platform, s.Now()); err != nil {
		return err
	}
	return tx.PruneEvents(s.Now().Add(-eventLife), pruneBatch)
}

// Sweep starts the jobs of a platform that are due now. What it starts ends with ctx.
func (s *Sweeper) Sweep(ctx context.Context, platform chat.Platform) {
	s.Crew.Shield(func() {
		starts, err := s.claim(ctx, platform.Name())
		s.report(ctx, err)
		for _, start := range starts {
			start()
		}
	})
}

// claim leases the due jobs, and returns what to do for them outside the transaction.
func (s *Sweeper) claim(ctx context.Context, platform string) (starts []func(), err error) {
	// Nearly every sweep finds nothing, and so need not wait for the writer.
	var due []store.Job
	err = s.DB.Read(ctx, func(tx *store.Tx) error {
		due, err = tx.DueJobs(platform, s.Now(), 1)
		return err
	})
	if err != nil || len(due) == 0 {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error {
		if due, err = tx.DueJobs(platform, s.Now(), batch); err != nil {
			return err
		}
		for _, job := range due {
			job.DueAt = s.Now().Add(lease)
			if err := tx.Schedule(job); err != nil {
				return err
			}
			// One damaged game must not stop the others' clocks.
			s.report(ctx, tx.Attempt(func() error {
				start, err := s.prepare(ctx, tx, job)
				if err == nil && start != nil {
					starts = append(starts, start)
				}
				return err
			}))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return starts, nil
}

// prepare does the part of a job that is a change to the database, and returns the rest, if any.
func (s *Sweeper) prepare(ctx context.Context, tx *store.Tx, job store.Job) (func(), error) {
	refresh := func() { s.Outbox.Refresh(job.SubjectID) }
	if job.Kind == play.CardJob {
		return refresh, nil
	}
	if start, known := s.Others[job.Kind]; known {
		return func() { start(job) }, nil
	}
	g, err := play.Load(tx, job.SubjectID)
	switch {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return nil, err
	case job.Kind == play.SearchJob && g.BotToMove():
		return func() { s.Opponent.Consider(ctx, g) }, nil
	case job.Kind == play.ClockJob:
		desk := play.Desk{Tx: tx, Now: s.Now()}
		if err := desk.Tick(g); err != nil || len(desk.Changed) == 0 {
			return nil, err
		}
		return refresh, nil
	}
	return nil, tx.Unschedule(job.Kind, job.SubjectID)
}

// report logs a lasting fault once a minute, lest a full disk's log grow fuller.
func (s *Sweeper) report(ctx context.Context, err error) {
	if err == nil || ctx.Err() != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := s.Now(); now.Sub(s.reportedAt).Abs() >= quiet {
		s.reportedAt = now
		s.Log.Error("the sweep failed; it will try again", "error", err)
	}
}
