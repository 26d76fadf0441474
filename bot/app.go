package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/crew"
	"xiangqibot/bot/internal/opponent"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/sweep"
	"xiangqibot/bot/internal/think"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// lastSends is how long answers already owed may take at shutdown.
const lastSends = 3 * time.Second

// An app is the bot's parts, wired together.
type app struct {
	log       *slog.Logger
	db        *store.DB
	tables    *search.Tables
	crew      *crew.Crew
	platforms []chat.Platform
	handler   *command.Handler
	sweeper   *sweep.Sweeper

	// Searches stop first, and sends last.
	stopThinking, stopSending context.CancelFunc
}

func assemble(ctx context.Context, config Config, log *slog.Logger, now func() time.Time, platforms ...chat.Platform) (*app, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	config = config.withDefaults()
	db, err := openDatabase(ctx, config)
	if err != nil {
		return nil, err
	}
	a := &app{log: log, db: db, crew: crew.New(log), platforms: platforms}
	if config.Engine.TablesMB > 0 {
		a.tables = search.NewTables(config.Engine.TablesMB)
	}
	var thinking, sending context.Context
	thinking, a.stopThinking = context.WithCancel(ctx)
	sending, a.stopSending = context.WithCancel(context.WithoutCancel(ctx))

	byName := map[string]chat.Platform{}
	for _, platform := range platforms {
		byName[platform.Name()] = platform
	}
	cards := outbox.New(sending, outbox.Options{DB: db, Platforms: byName, Crew: a.crew, Log: log, Now: now, Stopping: thinking.Done()})
	rival := &opponent.Opponent{DB: db, Pool: newPool(config.Engine, a.tables), Crew: a.crew, Log: log, Now: now, Moved: cards.Refresh}
	a.handler = &command.Handler{DB: db, Outbox: cards, Opponent: rival, Crew: a.crew, Log: log, Now: now, Life: thinking}
	a.handler.Pool, a.handler.Tables, a.handler.CoachQuota = rival.Pool, a.tables, 3*time.Minute
	a.sweeper = &sweep.Sweeper{DB: db, Outbox: cards, Opponent: rival, Crew: a.crew, Log: log, Now: now, Others: a.handler.Jobs()}
	return a, nil
}

func openDatabase(ctx context.Context, config Config) (*store.DB, error) {
	db, err := store.Open(ctx, config.Database)
	switch {
	case errors.Is(err, store.ErrTooNew):
		return nil, fmt.Errorf("%s: %w; run that version, or restore a backup", config.Database, err)
	case err != nil:
		return nil, fmt.Errorf("cannot use the database %s: %w; set database to a file that this user can write, "+
			"in a folder that exists and is writable too, or to a PostgreSQL server that is running", config.Database, err)
	}
	return db, nil
}

func newPool(config EngineConfig, tables *search.Tables) *think.Pool {
	return think.NewPool(think.Options{
		Workers: config.Workers, HashMB: config.HashMB,
		NewSearcher: func(hashMB int) think.Searcher { return search.New(search.Options{HashMB: hashMB, Tables: tables}) },
	})
}

// run serves each platform until ctx ends or all have stopped. One that fails
// does not stop the others.
func (a *app) run(ctx context.Context) error {
	var (
		connections sync.WaitGroup
		running     atomic.Int32
		failures    = make([]error, len(a.platforms))
	)
	running.Store(int32(len(a.platforms)))
	for i, platform := range a.platforms {
		connected, disconnect := context.WithCancel(ctx)
		connections.Go(func() { a.sweeper.Run(connected, platform) })
		connections.Go(func() {
			defer disconnect()
			failures[i] = platform.Run(connected, a.handler)
			if running.Add(-1) > 0 && failures[i] != nil {
				a.log.Error("giving up on a platform", "platform", platform.Name(), "error", failures[i])
			}
		})
	}
	connections.Wait()
	if ctx.Err() != nil {
		failures = nil
	}
	return errors.Join(errors.Join(failures...), a.shutDown())
}

// shutDown leaves searches to the next start, and lets answers in flight finish.
func (a *app) shutDown() error {
	a.stopThinking()
	for _, patience := range []time.Duration{lastSends, time.Second} {
		limit, cancel := context.WithTimeout(context.Background(), patience)
		a.crew.Wait(limit)
		cancel()
		a.stopSending()
	}
	if a.tables != nil {
		a.tables.Close()
	}
	return a.db.Close()
}
