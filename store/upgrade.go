package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// ErrInUse is returned in place of upgrading or replacing a database that another process has open.
var ErrInUse = errors.New("another process is using it")

// upgradeTries lets a process that only looks at the file, or upgrades it too, get out of the way.
const upgradeTries = 8

// CopyBeforeUpgrade names the copy that [Open] saved, if it has upgraded the tables.
func (db *DB) CopyBeforeUpgrade() string { return db.copyBeforeUpgrade }

// upgrade brings the tables up to the latest format.
func (db *DB) upgrade(ctx context.Context) error {
	for try := 1; ; try++ {
		stored, latest, err := db.formats(ctx)
		switch {
		case err != nil || stored == latest:
			return err
		case stored == 0:
			return db.migrateTo(ctx, latest)
		case db.postgres:
			return db.copyAndMigrate(ctx, "xiangqi.db")
		}
		if err := db.upgradeAlone(ctx); !errors.Is(err, ErrInUse) || try == upgradeTries {
			return err
		}
		time.Sleep(rand.N(100 * time.Millisecond))
	}
}

// upgradeAlone upgrades a SQLite file on its only connection. Any other is taken
// for an earlier version's, which could not go on with the new tables.
func (db *DB) upgradeAlone(ctx context.Context) (err error) {
	db.readers.SetMaxIdleConns(0)
	defer db.readers.SetMaxIdleConns(readConnections)
	only := openSQLite(db.source, "mode=rw&_locking_mode=EXCLUSIVE&_synchronous=FULL&_secure_delete=on&_timeout=0")
	defer func() { err = errors.Join(err, only.Close()) }()
	only.SetMaxOpenConns(1)
	// In this locking mode, the lock outlasts the transaction.
	if _, err := only.ExecContext(ctx, "BEGIN EXCLUSIVE; COMMIT"); isBusy(err) {
		return ErrInUse
	} else if err != nil {
		return err
	}
	alone := &DB{source: db.source, readers: only, writer: only}
	err = alone.copyAndMigrate(ctx, db.source)
	db.copyBeforeUpgrade = alone.copyBeforeUpgrade
	return err
}

// copyAndMigrate saves the database as NAME.format-N first.
func (db *DB) copyAndMigrate(ctx context.Context, name string) error {
	stored, latest, err := db.formats(ctx)
	if err != nil || stored == latest {
		return err
	}
	db.copyBeforeUpgrade = fmt.Sprint(name, upgradeCopy, stored)
	if err := db.copyToFile(ctx, db.copyBeforeUpgrade, stored); err != nil {
		return fmt.Errorf("it must be copied before it is upgraded: %w", err)
	}
	return db.migrateTo(ctx, latest)
}
