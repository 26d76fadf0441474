package bot

import (
	"log/slog"
	"os"
	"runtime/debug"

	"xiangqibot/bot/internal/think"
	"xiangqibot/engine/search"
)

// otherMB is the memory allowed for all but the search, with room for a burst.
const otherMB = 160

// engines makes a process's searchers, and holds what they share.
type engines struct {
	// tables is nil where there are none.
	tables *search.Tables
}

func newEngines(config EngineConfig, _ *slog.Logger) (*engines, error) {
	e := &engines{}
	if config.TablesMB > 0 {
		e.tables = search.NewTables(config.TablesMB)
	}
	return e, nil
}

func (e *engines) newSearcher(hashMB int) think.Searcher {
	return search.New(search.Options{HashMB: hashMB, Tables: e.tables})
}

func (e *engines) close() {
	if e.tables != nil {
		e.tables.Close()
	}
}

// limitMemory has the collector work harder near what the configuration adds up
// to. Left alone it lets the heap double, hash and endgame tables included.
func limitMemory(config EngineConfig) (restore func()) {
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	// Each worker has a deep search's table and a quick one's, and coaching half as many more.
	total := max(config.TablesMB, 0) + config.Workers + (config.Workers+max(1, config.Workers/2))*config.HashMB + otherMB
	before := debug.SetMemoryLimit(int64(total) << 20)
	return func() { debug.SetMemoryLimit(before) }
}
