package command

import (
	"context"
	"sync"
	"time"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/store"
)

// repostAfter is the wait before a post that the platform would not take is tried again.
const repostAfter = time.Minute

// background is the handler's state for work that outlasts a transaction.
type background struct {
	// running holds the jobs under way, by kind and subject.
	running sync.Map

	once      sync.Once
	workbench chan struct{}
}

// Jobs returns what starts each kind of job that commands leave, beside a game's own.
func (h *Handler) Jobs() map[string]func(store.Job) {
	return map[string]func(store.Job){
		coach.ReviewJob: h.starter(h.resumeReview),
		coach.DailyJob:  h.starter(h.postDaily),
		shelfJob:        h.starter(h.clearShelf),
	}
}

func (h *Handler) starter(work func(context.Context, store.Job) error) func(store.Job) {
	return func(job store.Job) {
		h.Crew.Go(func() {
			if _, err := h.runAlone(job, func() error { return work(h.Life, job) }); err != nil && h.Life.Err() == nil {
				h.Log.Error("a job failed; it will be tried again", "kind", job.Kind, "subject", job.SubjectID, "error", err)
			}
		})
	}
}

// runAlone does a job's work unless it is already under way.
func (h *Handler) runAlone(job store.Job, work func() error) (ran bool, err error) {
	key := store.Job{Kind: job.Kind, SubjectID: job.SubjectID}
	if _, underWay := h.background.running.LoadOrStore(key, nil); underWay {
		return false, nil
	}
	defer h.background.running.Delete(key)
	return true, work()
}

// takeWorkbench waits for one of the few places for work that takes megabytes.
func (h *Handler) takeWorkbench(ctx context.Context) (release func(), err error) {
	const places = 2
	h.background.once.Do(func() { h.background.workbench = make(chan struct{}, places) })
	select {
	case h.background.workbench <- struct{}{}:
		return func() { <-h.background.workbench }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
