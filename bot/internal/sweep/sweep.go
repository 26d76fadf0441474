// Package sweep picks up the jobs that have come due: clocks, retries, and
// whatever was under way when the bot last stopped.
package sweep

import (
	"context"
	"errors"
	"log/slog"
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

	pruneInterval = 10 * time.Minute
	// eventLife outlasts the day for which Telegram may deliver an update again.
	eventLife = 48 * time.Hour
)

// A Sweeper starts due jobs. Set every field before use.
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
}

// Run sweeps a platform's jobs, and keeps its heartbeat, while it is online and until ctx ends.
func (s *Sweeper) Run(ctx context.Context, platform chat.Platform) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var beaten, pruned time.Time
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		if !platform.Online() {
			continue
		}
		s.every(ctx, play.HeartbeatInterval, &beaten, func(tx *store.Tx) error { return play.Beat(tx, platform.Name(), s.Now()) })
		s.every(ctx, pruneInterval, &pruned, func(tx *store.Tx) error { return tx.PruneEvents(s.Now().Add(-eventLife)) })
		s.Sweep(ctx, platform)
	}
}

func (s *Sweeper) every(ctx context.Context, period time.Duration, last *time.Time, chore func(*store.Tx) error) {
	if now := s.Now(); now.Sub(*last).Abs() >= period {
		*last = now
		s.report(ctx, s.DB.Write(ctx, chore))
	}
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

func (s *Sweeper) report(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.Log.Error("the sweep failed; it will try again", "error", err)
	}
}
