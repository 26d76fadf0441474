package bot

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/searchpool/relay"
)

// shutdownLimit is how long a shutdown waits for anything. No harm comes of giving
// up, since the bot may be killed at any instant.
const shutdownLimit = app.LongestStop + 500*time.Millisecond

// An instance is the bot, with the database and the engines that it was configured to have.
type instance struct {
	*app.App
	engines *engines
	// workers is nil where there can be none.
	workers *relay.Dispatcher
	// copyDays is how long to keep daily copies. Unless it is positive, none are made.
	copyDays int
}

// open starts everything but the platforms. The options must hold the platforms, the log
// and the clock. If the caller holds PostgreSQL's serve lock, searches go to workers too.
func open(ctx context.Context, config Config, options app.Options, holdsLock bool) (_ *instance, err error) {
	if options.DB, err = openDatabase(ctx, config.Database, holdsLock); err != nil {
		return nil, err
	}
	if saved := options.DB.CopyBeforeUpgrade(); saved != "" {
		options.Log.Info("the database has been upgraded; the version before needs the copy", "copy", saved)
	}
	if options.Web, err = config.Web.open(ctx, options); err != nil {
		return nil, errors.Join(err, options.DB.Close())
	}
	in := &instance{engines: newEngines(config.Engine, options.Log)}
	options.Tables = in.engines.tables
	options.Search = searchpool.Options{Workers: config.Engine.Workers, HashMB: config.Engine.HashMB, NewSearcher: in.engines.newSearcher}
	if holdsLock {
		if in.workers, err = relay.NewDispatcher(ctx, relay.Options{Source: config.Database, Log: options.Log}); err != nil {
			in.engines.close()
			if options.Web != nil {
				_ = options.Web.Listener.Close()
			}
			return nil, errors.Join(err, options.DB.Close())
		}
		options.Search.Remote = in.workers
	}
	options.Quota = time.Duration(config.Limits.CoachMinutes) * time.Minute
	options.Limits.RequestsPerMinute = max(config.Limits.RequestsPerMinute, 0)
	for _, id := range config.Limits.AllowedServers {
		options.Limits.AllowedServers = append(options.Limits.AllowedServers, string(id))
	}
	for _, id := range config.Limits.BlockedMembers {
		options.Limits.BlockedMembers = append(options.Limits.BlockedMembers, string(id))
	}
	options.Limits.MemberMB, options.Limits.ServerMB = int64(max(config.Limits.MemberMB, 0)), int64(max(config.Limits.ServerMB, 0))
	in.App = app.New(ctx, options)
	return in, nil
}

// run serves each platform until ctx ends or all have stopped, and closes the instance.
func (in *instance) run(ctx context.Context) error {
	return withShutdownLimit(ctx, in.Log, func() error {
		var copying sync.WaitGroup
		running, stop := context.WithCancel(ctx)
		if in.copyDays > 0 {
			copying.Go(func() { in.keepCopies(running, in.copyDays) })
		}
		err := in.Run(ctx)
		stop()
		copying.Wait()
		return errors.Join(err, in.close())
	})
}

func (in *instance) close() error {
	in.Stop()
	if in.workers != nil {
		in.workers.Close()
	}
	in.engines.close()
	return in.DB.Close()
}

// withShutdownLimit runs work that stops with ctx, and does not wait long for it to.
func withShutdownLimit(ctx context.Context, log *slog.Logger, work func() error) error {
	finished := make(chan error, 1)
	go func() { finished <- work() }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-finished:
		return err
	case <-time.After(shutdownLimit):
		log.Warn("stopping with work under way; the next start picks it up")
		return nil
	}
}
