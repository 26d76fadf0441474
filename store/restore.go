package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Restore puts a checked copy of a backup in the place of a SQLite database,
// which may be damaged or missing but not in use. The backup keeps its format.
//
// What was there is renamed together with its logs, so it still opens and no
// stale log meets the restored file. Restore returns that name, or "" if there
// was nothing. If it fails, the database is as it was.
func Restore(ctx context.Context, backup, source string, now time.Time) (kept string, err error) {
	source = followLinks(source)
	wanted, err := os.Stat(backup)
	if err != nil {
		return "", err
	}
	owned, err := os.Stat(source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		owned, err = os.Stat(filepath.Dir(source))
	case err == nil && !owned.Mode().IsRegular():
		err = fmt.Errorf("%s is not a file", source)
	case err == nil && os.SameFile(wanted, owned):
		err = errors.New("that is the database itself")
	}
	if err != nil {
		return "", err
	}
	// Restore looks for a running bot before the long copy, and again after it.
	if err := whileUnused(source, func() error { return nil }); err != nil {
		return "", err
	}
	err = withSource(ctx, backup, func(from *DB, format int64) error {
		return from.withCopy(ctx, source, format, func(d *draft) error {
			if err := inheritOwner(d.path, owned); err != nil {
				return err
			}
			return whileUnused(source, func() (err error) {
				kept, err = replace(source, d, now)
				return err
			})
		})
	})
	return kept, err
}

// whileUnused also finds a bot whose database was deleted or moved, by its -shm file.
func whileUnused(source string, work func() error) error {
	for _, path := range []string{source, source + "-shm"} {
		release, err := lockOutSQLite(path)
		if err != nil {
			return err
		}
		defer release()
	}
	return work()
}

func replace(source string, d *draft, now time.Time) (kept string, err error) {
	name := source + replacedCopy + now.UTC().Format("2006-01-02-150405")
	kept = name
	for n := 2; len(presentSuffixes(kept)) > 0; n++ {
		kept = fmt.Sprint(name, "-", n)
	}
	var moved []string
	for _, suffix := range presentSuffixes(source) {
		if err = os.Rename(source+suffix, kept+suffix); err != nil {
			break
		}
		moved = append(moved, suffix)
	}
	if err == nil {
		err = d.publish(source)
	}
	if err != nil {
		for _, suffix := range moved {
			err = errors.Join(err, os.Rename(kept+suffix, source+suffix))
		}
	}
	if err != nil || len(moved) == 0 {
		return "", err
	}
	makePrivate(kept)
	return kept, nil
}

// presentSuffixes returns which of a database's files are there: "" stands for the database.
func presentSuffixes(path string) (present []string) {
	for _, suffix := range append([]string{""}, logSuffixes...) {
		if _, err := os.Lstat(path + suffix); err == nil {
			present = append(present, suffix)
		}
	}
	return present
}
