package bot

import (
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"sync"

	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/searchpool/outside"
	"xiangqibot/engine/search"
)

// otherMB is the memory allowed for all but the search, with room for a burst.
const otherMB = 160

// engines makes a process's searchers, and holds what they share.
type engines struct {
	config EngineConfig
	log    *slog.Logger
	// tables is nil where there are none.
	tables *search.Tables

	mu       sync.Mutex
	outsides []*outside.Engine
	closed   bool
}

func newEngines(config EngineConfig, log *slog.Logger) *engines {
	e := &engines{config: config, log: log}
	if config.TablesMB > 0 {
		e.tables = search.NewTables(search.TablesOptions{MemoryMB: config.TablesMB})
	}
	return e
}

func (e *engines) newSearcher(hashMB int) searchpool.Searcher {
	builtin := search.New(search.Options{HashMB: hashMB, Tables: e.tables})
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.config.Outside == "" || e.closed {
		return builtin
	}
	searcher := outside.New(e.config.outsideOptions(e.log), builtin)
	e.outsides = append(e.outsides, searcher)
	return searcher
}

func (c EngineConfig) outsideOptions(log *slog.Logger) outside.Options {
	settings := map[string]string{}
	for name, value := range c.OutsideOptions {
		settings[name] = fmt.Sprint(value)
	}
	return outside.Options{Command: c.Outside, Args: c.OutsideArgs, Settings: settings, Log: log}
}

func (e *engines) close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.closed = true
	for _, searcher := range e.outsides {
		searcher.Close()
	}
	if e.tables != nil {
		e.tables.Close()
	}
}

// limitMemory sets Go's soft memory limit to what the configuration needs.
// Without a limit the collector lets the heap double, hash and endgame tables included.
func limitMemory(config EngineConfig) (restore func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	// Each worker has a deep search's table and a quick one's of 1 MB. Coaching has half as many deep tables again.
	total := max(config.TablesMB, 0) + config.Workers + (config.Workers+max(1, config.Workers/2))*config.HashMB + otherMB
	before := debug.SetMemoryLimit(int64(total) << 20)
	return func() { debug.SetMemoryLimit(before) }
}
