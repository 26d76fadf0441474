package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
)

// Copy copies one source, as it stands at one instant, into another: a file that
// does not exist yet, or a PostgreSQL database that holds no rows. Either may be
// of either kind, and the first may be in use. A copy that fails leaves nothing.
func Copy(ctx context.Context, from, to string) error {
	return withSource(ctx, from, func(db *DB, format int64) error {
		switch {
		case IsPostgres(to) && db.postgres:
			return errors.New("both databases are PostgreSQL; copy the first into a file, and that into the second")
		case IsPostgres(to):
			return db.copyRows(ctx, to, format)
		}
		// A log that was left there would be read as the copy's own.
		if present := presentSuffixes(to); len(present) > 0 {
			return fmt.Errorf("%s: %w", to+present[0], fs.ErrExist)
		}
		return db.copyToFile(ctx, to, format)
	})
}

// withSource opens a database to copy from, without upgrading it.
func withSource(ctx context.Context, source string, use func(db *DB, format int64) error) (err error) {
	db, err := connectExisting(source)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.closePools()) }()
	format, _, err := db.formats(ctx)
	if err != nil {
		return err
	} else if format == 0 {
		return errors.New("the database to copy has none of xiangqibot's tables")
	}
	return use(db, format)
}

// copyToFile gives the file its name only once it is whole, checked and on disk.
// The format matters only when db is PostgreSQL.
func (db *DB) copyToFile(ctx context.Context, path string, format int64) error {
	return db.withCopy(ctx, path, format, func(d *draft) error { return d.publish(path) })
}

// copyMargin is the room that any copy leaves for the moves made meanwhile.
const copyMargin = 8 << 20

// withCopy gives use a checked copy, on the disk where path is.
func (db *DB) withCopy(ctx context.Context, path string, format int64, use func(*draft) error) error {
	db.removeStaleDrafts(filepath.Dir(path))
	size, err := db.size(ctx)
	if err == nil {
		err = checkRoom(filepath.Dir(path), size+copyMargin)
	}
	if err != nil {
		return err
	}
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	if db.postgres {
		err = db.copyRows(ctx, d.path, format)
	} else {
		err = db.vacuumInto(ctx, d.path)
	}
	if err == nil {
		err = d.sync()
	}
	if err == nil {
		err = checkCopy(ctx, d.path)
	}
	if err != nil {
		return markDamage(err)
	}
	return use(d)
}

func (db *DB) vacuumInto(ctx context.Context, path string) (err error) {
	// The readers may not vacuum, and the writer would put the file in WAL mode.
	// But during an upgrade there is one connection, and no other can be made.
	plain := db.writer
	if db.readers != db.writer {
		plain = openSQLite(db.source, "mode=rw")
		defer func() { err = errors.Join(err, plain.Close()) }()
	}
	// SQLite reads a name that starts with "file:" as a URL.
	if path, err = filepath.Abs(path); err == nil {
		_, err = plain.ExecContext(ctx, "VACUUM INTO ?", path)
	}
	return err
}

// checkCopy reads every page, and holds each index to its table.
func checkCopy(ctx context.Context, path string) error {
	copied := openSQLite(path, "mode=rw&_query_only=on")
	var verdict string
	err := copied.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict)
	if err == nil {
		err = damageIn(verdict)
	}
	return errors.Join(err, copied.Close())
}

// copyRows copies between SQLite and PostgreSQL, either way, in one transaction.
func (db *DB) copyRows(ctx context.Context, to string, format int64) (err error) {
	target, err := connect(to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.closePools()) }()
	switch found, _, err := target.formats(ctx); {
	case err != nil:
		return err
	case found != 0 && found != format:
		// Older tables are not upgraded, since an earlier version may be serving them.
		return fmt.Errorf("the destination has the tables of format %d, and the copy has format %d; use a new database", found, format)
	}
	if err := target.migrateTo(ctx, format); err != nil {
		return err
	}
	return db.Read(ctx, func(from *Tx) error {
		return target.transact(func(into *Tx) error { return copyTables(ctx, from, into) })
	})
}
