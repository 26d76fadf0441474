package job

import (
	"context"
	"errors"
	"slices"
	"time"

	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

// handover is how long whoever stored a job has to start it, before the sweep
// takes it for lost.
const handover = 2 * time.Second

// A Change is one write on behalf of a platform, with the jobs that it leaves.
type Change struct {
	Tx       *store.Tx
	Now      time.Time
	Platform string
	Arrivals *Arrivals
	Watchers *Watchers

	starts, cancels []Job
	told            []key
}

// Tell has a subject's watchers told once the change has been committed.
func (c *Change) Tell(kind string, subjectID int64) { c.told = append(c.told, key{kind, subjectID}) }

// Soon stores a job that starts as soon as the change has been committed.
func (c *Change) Soon(kind string, subjectID int64) error {
	job := c.job(kind, subjectID)
	if !slices.Contains(c.starts, job) {
		c.starts = append(c.starts, job)
	}
	return c.At(kind, subjectID, c.Now.Add(handover))
}

// At stores a job for later, in place of the subject's earlier one of that kind.
func (c *Change) At(kind string, subjectID int64, due time.Time) error {
	return Schedule(c.Tx, Job{Kind: kind, SubjectID: subjectID, Platform: c.Platform, DueAt: due})
}

// Cancel removes a job, and stops it if it is under way.
func (c *Change) Cancel(kind string, subjectID int64) error {
	job := c.job(kind, subjectID)
	c.starts = slices.DeleteFunc(c.starts, func(started Job) bool { return started == job })
	c.cancels = append(c.cancels, job)
	return Unschedule(c.Tx, kind, subjectID)
}

// Attempt is [store.Tx.Attempt] for a step that may leave jobs.
func (c *Change) Attempt(step func() error) error {
	starts, cancels := slices.Clone(c.starts), slices.Clone(c.cancels)
	err := c.Tx.Attempt(step)
	if err != nil {
		c.starts, c.cancels = starts, cancels
	}
	return err
}

func (c *Change) job(kind string, subjectID int64) Job {
	return Job{Kind: kind, SubjectID: subjectID, Platform: c.Platform}
}

// Write makes a change, and starts its jobs.
func (r *Runner) Write(ctx context.Context, platform string, change func(*Change) error) error {
	start, err := r.Commit(ctx, platform, change)
	start()
	return err
}

// Commit is Write for a caller with something to do before the jobs start.
func (r *Runner) Commit(ctx context.Context, platform string, change func(*Change) error) (start func(), err error) {
	c, stall := &Change{Platform: platform, Arrivals: &r.Arrivals, Watchers: &r.Watchers}, 0
	err = r.DB.Write(ctx, func(tx *store.Tx) error {
		c.Tx, c.Now = tx, r.Now()
		defer func() { c.Tx = nil }()
		if stall = r.stalls.unstored(platform); stall > 0 {
			if err := uptime.Miss(tx, platform, c.Now); err != nil {
				return err
			}
		}
		return change(c)
	})
	if errors.Is(err, store.ErrUnwritable) {
		r.Stall(platform)
	}
	if err != nil {
		return func() {}, err
	}
	r.stalls.markStored(platform, stall)
	for _, subject := range c.told {
		r.Watchers.Tell(subject.kind, subject.subjectID)
	}
	return func() {
		for _, job := range c.cancels {
			r.cancel(job)
		}
		for _, job := range c.starts {
			r.Start(job)
		}
	}, nil
}
