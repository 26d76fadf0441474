package store

import (
	"context"
	"errors"
	"fmt"
	"os"
)

// ErrDamaged is returned by [Inspect] for a SQLite file that is not sound.
var ErrDamaged = errors.New("the database is damaged")

// A Report is what [Inspect] found.
type Report struct {
	// Format is 0 for a database without tables. [Open] raises it to LatestFormat.
	Format, LatestFormat int64
	Games                int64
}

// Inspect checks that a source is sound and can be written, and changes nothing.
// For a file that is not there, its error is [io/fs.ErrNotExist].
func Inspect(ctx context.Context, source string) (report Report, err error) {
	if err := checkMode(source); err != nil {
		return report, err
	}
	db, err := connectExisting(source)
	if err != nil {
		return report, err
	}
	defer func() { err = errors.Join(err, db.closePools()) }()
	if report.Format, report.LatestFormat, err = db.formats(ctx); err != nil || report.Format == 0 {
		return report, err
	}
	err = db.Read(ctx, func(tx *Tx) error {
		if !db.postgres {
			var verdict string
			if err := tx.scan([]any{&verdict}, "PRAGMA quick_check(1)"); err != nil {
				return fmt.Errorf("%w: %w", ErrDamaged, err)
			} else if verdict != "ok" {
				return fmt.Errorf("%w: %s", ErrDamaged, verdict)
			}
		}
		return tx.scan([]any{&report.Games}, "SELECT COUNT(*) FROM games")
	})
	if err != nil {
		return report, err
	}
	return report, db.checkWritable()
}

// checkMode keeps SQLite from a read-only file. It would leave its -wal and -shm
// files read-only too, and fail on them after the operator had mended the first.
func checkMode(source string) error {
	if file, err := os.Stat(source); err == nil && file.Mode().Perm()&0o222 == 0 {
		return fmt.Errorf("%w: the file is marked read-only", ErrUnwritable)
	}
	return nil
}

// checkWritable makes a write that changes nothing. SQLite opens a file that it
// may only read without complaint.
func (db *DB) checkWritable() error {
	if _, err := db.writer.Exec("DELETE FROM jobs WHERE kind = ''"); err != nil {
		return fmt.Errorf("%w: %w", ErrUnwritable, err)
	}
	return nil
}
