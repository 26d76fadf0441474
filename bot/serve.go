package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/monitor"
	"xiangqibot/store"
)

// ErrNoToken is returned by [Serve] when there is no platform to connect to.
var ErrNoToken = errors.New("a token is missing: set DISCORD_TOKEN or TELEGRAM_TOKEN, or put one in bot.toml")

// ServeOptions adjust [Serve] and [Work].
type ServeOptions struct {
	// Log receives the log, with every secret removed; standard error by default.
	Log io.Writer
}

// Serve connects to every platform that has a token, and plays until ctx ends.
// On PostgreSQL it first waits until no other process serves that database.
// It returns an error, in one line that says what to do, if it cannot start or
// no platform will have it.
//
// Unless GOMEMLIMIT is set, it sets the process's soft memory limit while it runs.
func Serve(ctx context.Context, config Config, options ServeOptions) error {
	defer limitMemory(config.withDefaults().Engine)()
	return serve(ctx, config, newLog(config, options.Log), time.Now)
}

// A service is one run of [Serve] or [Work].
type service struct {
	config  Config
	log     *slog.Logger
	now     func() time.Time
	monitor *monitor.Monitor
}

func serve(ctx context.Context, config Config, log *slog.Logger, now func() time.Time) error {
	// A standby reports a mistake in its tokens now, and not on the day that it takes over.
	if _, err := connect(config, log); err != nil {
		return config.scrubbed(err)
	}
	if store.IsPostgres(config.Database) {
		return runService(ctx, config, log, now, (*service).serveOrStandBy)
	}
	return runService(ctx, config, log, now, (*service).serve)
}

func runService(ctx context.Context, config Config, log *slog.Logger, now func() time.Time, run func(*service, context.Context) error) error {
	if err := config.check(); err != nil {
		return config.scrubbed(err)
	}
	s := &service{config: config.withDefaults(), now: now, monitor: monitor.New()}
	s.log = s.monitor.Counted(log)
	if address := config.Monitor.Address; address != "" {
		stop, err := s.monitor.Listen(address, s.log)
		if err != nil {
			return fmt.Errorf("cannot serve /healthz: %w; set monitor.address to a free port, or leave it empty", err)
		}
		defer stop()
	}
	err := run(s, ctx)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return config.scrubbed(err)
}

func (s *service) serve(ctx context.Context) error {
	platforms, err := connect(s.config, s.log)
	if err != nil {
		return err
	}
	options := app.Options{Log: s.log, Now: s.now}
	for _, platform := range platforms {
		options.Platforms = append(options.Platforms, platform)
	}
	postgres := store.IsPostgres(s.config.Database)
	in, err := open(ctx, s.config, options, postgres)
	if err != nil {
		return err
	}
	if !postgres {
		in.copyDays = s.config.Backup.Days
	}
	in.Handler = s.monitor.Timed(in.Handler)
	s.monitor.Watch(&monitor.Subject{Check: in.check, Gauges: in.gauges})
	defer s.monitor.Watch(nil)
	return in.run(ctx)
}
