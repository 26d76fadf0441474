// Package job runs the bot's background work. A job is a row that names a kind
// and a subject, stored with the change that calls for it, so a crash loses
// none. Whoever stores a job starts it, and the sweep starts any that is overdue.
package job

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"xiangqibot/store"
)

// LogInterval is how long a failure is kept from the log after one like it.
const LogInterval = time.Minute

// A Func does a job. Running it twice, or early, must do no harm. It ends the
// job with [Unschedule] or moves it with [Change.At]; a job that it
// leaves as it was is tried again in a few seconds.
type Func func(context.Context, Run) error

// A Run is one run of a job.
type Run struct {
	Job
	// Again holds a token once the job has been started anew during this run.
	// Unless the run takes the token, another run follows.
	Again <-chan struct{}
}

// Options are what a [Runner] works with.
type Options struct {
	DB    *store.DB
	Tasks *Tasks
	Log   *slog.Logger
	Now   func() time.Time
}

// A Runner knows every kind of job, and never runs two for one subject at once.
type Runner struct {
	Options
	Arrivals Arrivals
	Watchers Watchers
	stalls   stalls
	// ctx ends every run, leaving its job to the next start.
	ctx   context.Context
	kinds map[string]Func

	mu       sync.Mutex
	running  map[key]*running
	loggedAt map[string]time.Time
}

type key struct {
	kind      string
	subjectID int64
}

type running struct {
	again  chan struct{}
	cancel context.CancelFunc
	ended  chan struct{}
}

// NewRunner returns a runner whose jobs run until ctx ends.
func NewRunner(ctx context.Context, options Options) *Runner {
	return &Runner{
		Options: options, ctx: ctx, stalls: stalls{noted: map[string]int{}, stored: map[string]int{}},
		kinds: map[string]Func{}, running: map[key]*running{}, loggedAt: map[string]time.Time{},
	}
}

// Register adds a kind of job. All are added before any is started.
func (r *Runner) Register(kind string, do Func) {
	if r.kinds[kind] != nil {
		panic("job: two kinds are called " + kind)
	}
	r.kinds[kind] = do
}

// Start runs a job in the background, or has it run again if it is under way.
func (r *Runner) Start(job Job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	k := key{job.Kind, job.SubjectID}
	current := r.running[k]
	if current == nil {
		current = &running{again: make(chan struct{}, 1), cancel: func() {}, ended: make(chan struct{})}
		r.running[k] = current
		r.Tasks.Go(func() { r.run(job, current) })
	}
	select {
	case current.again <- struct{}{}:
	default:
	}
}

// Ended returns a channel that closes when a job ends, if the job is under way.
func (r *Runner) Ended(kind string, subjectID int64) (ended <-chan struct{}, underWay bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if current := r.running[key{kind, subjectID}]; current != nil {
		return current.ended, true
	}
	return nil, false
}

func (r *Runner) run(job Job, current *running) {
	for ctx := r.next(job, current); ctx != nil; ctx = r.next(job, current) {
		r.Tasks.Safely(func() {
			if err := r.do(ctx, Run{job, current.again}); err != nil && ctx.Err() == nil {
				r.logSeldom(slog.LevelError, "a job failed; it will be tried again", job, err)
			}
		})
	}
}

// next returns the context of a job's next run, or nil if none has been asked for.
func (r *Runner) next(job Job, current *running) (ctx context.Context) {
	r.mu.Lock()
	defer r.mu.Unlock()
	current.cancel()
	select {
	case <-current.again:
		ctx, current.cancel = context.WithCancel(r.ctx)
	default:
		delete(r.running, key{job.Kind, job.SubjectID})
		close(current.ended)
	}
	return ctx
}

func (r *Runner) do(ctx context.Context, run Run) error {
	if do := r.kinds[run.Kind]; do != nil {
		return do(ctx, run)
	}
	// It may be a later version's, which will find it here.
	r.logSeldom(slog.LevelWarn, "a job of an unknown kind is kept", run.Job, errors.ErrUnsupported)
	return r.Write(ctx, run.Platform, func(c *Change) error { return c.At(run.Kind, run.SubjectID, c.Now.Add(time.Hour)) })
}

func (r *Runner) cancel(job Job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if current := r.running[key{job.Kind, job.SubjectID}]; current != nil {
		current.cancel()
	}
}

// logSeldom logs a lasting fault once a minute, lest a full disk's log grow fuller.
func (r *Runner) logSeldom(level slog.Level, words string, job Job, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now := r.Now(); now.Sub(r.loggedAt[job.Kind]).Abs() >= LogInterval {
		r.loggedAt[job.Kind] = now
		r.Log.Log(r.ctx, level, words, "kind", job.Kind, "subject", job.SubjectID, "error", err)
	}
}
