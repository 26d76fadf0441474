package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scrub"
	"xiangqibot/bot/internal/searchpool/outside"
	"xiangqibot/store"
)

// checkWithin bounds the wait for a platform's answer.
const checkWithin = 15 * time.Second

// A Finding is the state of one part of a set-up. It holds no secret.
type Finding struct {
	// Part is "configuration", "database", "engine", "tokens", a platform, "mini app" or "web".
	Part string
	// Detail describes a part that is sound.
	Detail string
	// Problem says what to mend, and is nil for a part that is sound.
	Problem error
}

// Doctor checks the configuration, the database, the engine, the tokens and the touch board. It
// changes no data, and may run beside [Serve].
func Doctor(ctx context.Context, config Config) []Finding {
	var findings []Finding
	note := func(part, detail string, problem error) {
		if problem != nil {
			detail = ""
		}
		findings = append(findings, Finding{part, scrub.Text(detail, config.secrets()...), config.scrubbed(problem)})
	}
	if err := config.check(); err != nil {
		note("configuration", "", err)
		return findings
	}
	note("configuration", "every setting is valid", nil)
	config = config.withDefaults()
	detail, err := checkDatabase(ctx, config.Database)
	note("database", detail, err)
	detail, err = checkEngine(ctx, config.Engine)
	note("engine", detail, err)

	platforms, err := connect(config, slog.New(slog.DiscardHandler))
	if err != nil {
		note("tokens", "", err)
	}
	for _, platform := range platforms {
		limited, cancel := context.WithTimeout(ctx, checkWithin)
		name, err := platform.Check(limited)
		cancel()
		note(platform.Name(), "the token is that of "+name, err)
		if _, hosts := platform.(chat.Host); hosts && err == nil && config.Web.Listen != "" {
			note("mini app", config.Web.describeApp(platform.Traits()), nil)
		}
	}
	if config.Web.Listen != "" {
		detail, err = config.Web.try(ctx)
		note("web", detail, err)
	}
	return findings
}

func checkDatabase(ctx context.Context, source string) (string, error) {
	report, err := store.Inspect(ctx, source)
	if errors.Is(err, fs.ErrNotExist) && !store.IsPostgres(source) {
		err = checkFolder(filepath.Dir(source))
	}
	switch {
	case err != nil:
		return "", explainDatabase(source, err)
	case report.Format == 0:
		return source + " is new, and is set up on the first start", nil
	case report.Format < report.LatestFormat:
		return fmt.Sprintf("%s is sound, and is copied and upgraded from format %d to %d on the next start; games: %d",
			source, report.Format, report.LatestFormat, report.Games), nil
	}
	detail := fmt.Sprintf("%s is sound and writable; games: %d", source, report.Games)
	if newest := newestCopy(source); newest != "" {
		detail += "; newest daily copy: " + newest
	}
	return detail, checkGames(ctx, source)
}

// checkGames plays out every unfinished game of a database that needs no upgrade.
func checkGames(ctx context.Context, source string) error {
	db, err := store.Open(ctx, source)
	if err != nil {
		return explainDatabase(source, err)
	}
	defer db.Close()
	return db.Read(ctx, func(tx *store.Tx) error {
		damaged, err := play.FindDamaged(tx)
		if err != nil || len(damaged) == 0 {
			return err
		}
		numbers := make([]string, len(damaged))
		for i, id := range damaged {
			numbers[i] = fmt.Sprint("#", id)
		}
		return fmt.Errorf("these games cannot be played out: %s; have an admin /void each, or restore a backup", strings.Join(numbers, ", "))
	})
}

func checkFolder(folder string) error {
	trial, err := os.CreateTemp(folder, ".xiangqibot-*")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", folder, pathErr.Err)
	} else if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// checkEngine has an outside engine make one short search.
func checkEngine(ctx context.Context, config EngineConfig) (string, error) {
	if config.Outside == "" {
		return fmt.Sprintf("built in; workers: %d, each with %d MB of hash", config.Workers, config.HashMB), nil
	}
	move, err := outside.Check(ctx, config.outsideOptions(nil))
	if err != nil {
		return "", fmt.Errorf("%s does not work: %w; set engine.outside to a xiangqi engine that speaks UCI, or leave it empty", config.Outside, err)
	}
	return fmt.Sprintf("%s answers, and opens with %s", config.Outside, move), nil
}
