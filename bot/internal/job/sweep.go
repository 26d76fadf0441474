package job

import (
	"context"
	"log/slog"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

const (
	// Interval is the time between two sweeps.
	Interval = time.Second
	// batch bounds how long one sweep keeps members' moves from being written.
	batch = 200
	// Lease is how long a job is left alone once the sweep has started it.
	Lease = 5 * time.Second
	// pruneBatch events go with each heartbeat: more than arrive, and too few to hold up a move.
	pruneBatch = 5000
	// EventLife outlasts the day for which Telegram may deliver an update again.
	EventLife = 48 * time.Hour
)

// Watch sweeps a platform's jobs, and keeps its heartbeat, while it is online and until ctx ends.
func (r *Runner) Watch(ctx context.Context, platform chat.Platform) {
	ticker := time.NewTicker(Interval)
	defer ticker.Stop()
	r.Arrivals.follow(platform)
	name := platform.Name()
	// A write stores any stall before it makes its own change.
	storeStall := func() { r.report(ctx, name, r.Write(ctx, name, func(*Change) error { return nil })) }
	r.Stall(name)
	storeStall()
	var beaten time.Time
	for wasOnline := true; ; {
		asleep := time.Now()
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		// A tick that is late shows that the whole process stood still.
		online := platform.Online()
		if !online || !wasOnline || time.Since(asleep) > 2*Interval {
			r.Stall(name)
		}
		if r.stalls.unstored(name) > 0 {
			storeStall()
		}
		if wasOnline = online; !online {
			continue
		}
		if now := r.Now(); now.Sub(beaten).Abs() >= uptime.Interval {
			err := r.Write(ctx, name, func(c *Change) error { return r.beat(c.Tx, platform, now.Sub(beaten)) })
			if r.report(ctx, name, err); err == nil {
				beaten = now
			}
		}
		r.Sweep(ctx, name)
	}
}

func (r *Runner) beat(tx *store.Tx, platform chat.Platform, sinceLast time.Duration) error {
	if err := uptime.Beat(tx, platform.Name(), r.Now()); err != nil {
		return err
	}
	// A longer silence has just been counted for every server.
	if shards, ok := platform.(chat.Sharded); ok && !shards.Whole() && sinceLast.Abs() <= uptime.Outage {
		if err := uptime.Lose(tx, platform.Name(), shards.Reaches, sinceLast); err != nil {
			return err
		}
	}
	return pruneEvents(tx, r.Now().Add(-EventLife), pruneBatch)
}

// Sweep starts the jobs of a platform that are due now: clocks, retries, and
// whatever was under way when the bot last stopped.
func (r *Runner) Sweep(ctx context.Context, platform string) {
	r.Tasks.Safely(func() {
		due, err := r.lease(ctx, platform)
		r.report(ctx, platform, err)
		for _, job := range due {
			r.Start(job)
		}
	})
}

// lease returns the jobs that are due, and puts them off while they run.
func (r *Runner) lease(ctx context.Context, platform string) (due []Job, err error) {
	// Nearly every sweep finds nothing, and so need not wait for the writer.
	err = r.DB.Read(ctx, func(tx *store.Tx) error {
		due, err = Due(tx, platform, r.Now(), 1)
		return err
	})
	if err != nil || len(due) == 0 {
		return nil, err
	}
	err = r.Write(ctx, platform, func(c *Change) error {
		due, err = Due(c.Tx, platform, c.Now, batch)
		for i := 0; i < len(due) && err == nil; i++ {
			err = c.At(due[i].Kind, due[i].SubjectID, c.Now.Add(Lease))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return due, nil
}

// report takes a failure of the sweep for a stall, since a move would have failed likewise.
func (r *Runner) report(ctx context.Context, platform string, err error) {
	if err != nil && ctx.Err() == nil {
		r.Stall(platform)
		r.logSeldom(slog.LevelError, "the sweep failed; it will try again", Job{Kind: "sweep"}, err)
	}
}
