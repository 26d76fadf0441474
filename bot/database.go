package bot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"xiangqibot/store"
)

// Backup copies the configured database, which may be in use, into a new SQLite file.
func Backup(ctx context.Context, config Config, file string) error {
	config = config.withDefaults()
	if store.IsPostgres(file) {
		return errors.New("a backup is a file; to copy into PostgreSQL, use transfer")
	}
	err := store.Copy(ctx, config.Database, file)
	switch {
	case errors.Is(err, fs.ErrExist):
		err = fmt.Errorf("%s is there already; give the backup a new name", file)
	case err != nil:
		err = fmt.Errorf("cannot copy %s to %s: %w", config.Database, file, err)
	}
	return config.scrubbed(err)
}

// Transfer copies a SQLite file into the configured database, which is
// PostgreSQL and holds no games yet.
func Transfer(ctx context.Context, config Config, file string) error {
	if !store.IsPostgres(config.Database) || store.IsPostgres(file) {
		return errors.New("transfer copies a SQLite file into PostgreSQL: name the file, and set database to the postgres:// URL")
	}
	if err := store.Copy(ctx, file, config.Database); err != nil {
		return config.scrubbed(fmt.Errorf("cannot copy %s to %s: %w", file, config.Database, err))
	}
	return nil
}

// explainDatabase adds what to do about a database that cannot be used.
func explainDatabase(source string, err error) error {
	advice := "set database to a file that this user can write, in a folder that exists, is writable too and has room"
	switch {
	case errors.Is(err, store.ErrTooNew):
		advice = "run that version, or restore a backup"
	case errors.Is(err, store.ErrDamaged):
		advice = "restore a backup"
	case store.IsPostgres(source):
		advice = "check that the server runs and accepts writes, that the database exists, and that the URL's user owns it"
	}
	return fmt.Errorf("cannot use the database %s: %w; %s", source, err, advice)
}
