// Package app wires the bot's parts and its features together, and runs them.
package app

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/web"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

const (
	// lastSends is how long answers already owed may take at shutdown.
	lastSends = 3 * time.Second
	// LongestStop is how long [App.Run] waits for its work to end.
	LongestStop = lastSends + time.Second
)

// Options are what an [App] is made of.
type Options struct {
	DB        *store.DB
	Platforms []chat.Platform
	Log       *slog.Logger
	Now       func() time.Time

	Search searchpool.Options
	// Tables is nil where there are none.
	Tables *search.Tables
	// Quota is the working time that coaching may take for one member in an hour.
	Quota  time.Duration
	Limits command.Limits
	// SkipGathering is as in [outbox.Options].
	SkipGathering bool
	// Web is nil where there is no touch board.
	Web *web.Server
	// More are features beside the bot's own.
	More []func(*command.Services) command.Feature
}

// An App is the bot's parts, wired together.
type App struct {
	Options
	// Handler is router, unless the caller has wrapped it.
	Handler chat.Handler
	router  *command.Handler
	Jobs    *job.Runner
	Pool    *searchpool.Pool
	Outbox  *outbox.Outbox

	// Jobs stop first, and sends last.
	stopJobs, stopSending context.CancelFunc
}

// New returns an app whose jobs run until ctx ends. It takes requests at once.
func New(ctx context.Context, options Options) *App {
	a := &App{Options: options, Pool: searchpool.NewPool(options.Search)}
	var working, sending context.Context
	working, a.stopJobs = context.WithCancel(ctx)
	sending, a.stopSending = context.WithCancel(context.WithoutCancel(ctx))
	a.Jobs = job.NewRunner(working, job.Options{DB: a.DB, Tasks: job.NewTasks(a.Log), Log: a.Log, Now: a.Now})

	byName := map[string]chat.Platform{}
	for _, platform := range a.Platforms {
		byName[platform.Name()] = platform
	}
	sends := outbox.Options{DB: a.DB, Platforms: byName, Jobs: a.Jobs, Log: a.Log, Stopping: working.Done(), SkipGathering: a.SkipGathering}
	if a.Web != nil {
		sends.Door, a.More = a.Web.Door, append(slices.Clip(a.More), a.Web.Feature)
	}
	a.Outbox = outbox.New(sending, sends)
	services := &command.Services{
		DB: a.DB, Jobs: a.Jobs, Pool: a.Pool, Tables: a.Tables, Quota: coach.Quota(a.Quota), Log: a.Log, Outbox: a.Outbox,
	}
	a.router = command.New(services, a.Limits, Features(services, a.More...))
	a.Handler = a.router
	return a
}

// Run serves each platform until ctx ends or all have stopped.
func (a *App) Run(ctx context.Context) error {
	defer a.Stop()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(lastSends, a.stopSending) })()
	var pages sync.WaitGroup
	serving, stopServing := context.WithCancel(ctx)
	if a.Web != nil {
		pages.Go(func() { a.Web.Serve(serving, a.router) })
	}
	failure := a.attend(ctx)
	stopServing()
	pages.Wait()

	// Jobs are left to the next start, and answers in flight may finish.
	a.stopJobs()
	defer time.AfterFunc(lastSends, a.stopSending).Stop()
	limit, cancel := context.WithTimeout(context.Background(), LongestStop)
	defer cancel()
	a.Jobs.Tasks.Wait(limit)
	return failure
}

// Stop ends every job and send, without waiting for them.
func (a *App) Stop() {
	a.stopJobs()
	a.stopSending()
}

// attend runs the platforms. One that fails does not stop the others.
func (a *App) attend(ctx context.Context) error {
	var (
		connections sync.WaitGroup
		running     atomic.Int32
		failures    = make([]error, len(a.Platforms))
	)
	running.Store(int32(len(a.Platforms)))
	for i, platform := range a.Platforms {
		connected, disconnect := context.WithCancel(ctx)
		connections.Go(func() { a.Jobs.Watch(connected, platform) })
		connections.Go(func() {
			defer disconnect()
			failures[i] = platform.Run(connected, a.Handler)
			if running.Add(-1) > 0 && failures[i] != nil {
				a.Log.Error("giving up on a platform", "platform", platform.Name(), "error", failures[i])
			}
		})
	}
	connections.Wait()
	if ctx.Err() != nil {
		// A platform that was given up on has been logged, and a stop is no failure.
		failures = nil
	}
	return errors.Join(failures...)
}
