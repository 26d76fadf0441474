package bot

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/monitor"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/searchpool/relay"
	"xiangqibot/store"
)

// Work searches for whichever process runs [Serve] on the same PostgreSQL
// database, until ctx ends. It needs no token, and limits memory as Serve does.
func Work(ctx context.Context, config Config, options ServeOptions) error {
	if !store.IsPostgres(config.Database) {
		return errors.New("a worker needs PostgreSQL: set database to the postgres:// URL that serve uses; on SQLite, serve searches by itself")
	}
	defer limitMemory(config.withDefaults().Engine)()
	return runService(ctx, config, newLog(config, options.Log), time.Now, func(s *service, ctx context.Context) error {
		return withShutdownLimit(ctx, s.log, func() error {
			return withDatabase(ctx, s.config, func(db *store.DB) error { return s.work(ctx, db) })
		})
	})
}

func (s *service) work(ctx context.Context, db *store.DB) error {
	engines := newEngines(s.config.Engine, s.log)
	defer engines.close()
	searchers := make([]searchpool.Searcher, s.config.Engine.Workers)
	for i := range searchers {
		searchers[i] = engines.newSearcher(s.config.Engine.HashMB)
	}
	s.monitor.Watch(&monitor.Subject{Check: func(ctx context.Context) error { return checkReadable(ctx, db) }})
	return relay.Work(ctx, relay.Options{Source: s.config.Database, Log: s.log}, searchers)
}
