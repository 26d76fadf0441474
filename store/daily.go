package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The copies beside a database have its name, one of these, and a label.
const (
	dailyCopy    = ".daily-"
	upgradeCopy  = ".format-"
	replacedCopy = ".replaced-"
)

const (
	day = 24 * time.Hour
	// upgradeCopyLife is how long an operator has to go back to the version before.
	upgradeCopyLife = 30 * day
	// gamesReserve is the room that daily copies leave free, beyond the database's own size.
	gamesReserve = 100 << 20
)

// copyLabels returns the labels of one kind of copy, in order.
func copyLabels(source, kind string) (labels []string) {
	entries, _ := os.ReadDir(filepath.Dir(source))
	for _, entry := range entries {
		if label, found := strings.CutPrefix(entry.Name(), filepath.Base(source)+kind); found && entry.Type().IsRegular() {
			labels = append(labels, label)
		}
	}
	return labels
}

// A DailyCopy is a file that [DB.KeepDailyCopies] has made.
type DailyCopy struct {
	Path string
	// Day is the start of the UTC day on which it was made.
	Day time.Time
}

// DailyCopies returns the daily copies of a SQLite file, oldest first.
func DailyCopies(source string) (copies []DailyCopy) {
	for _, label := range copyLabels(source, dailyCopy) {
		if made, err := time.Parse(time.DateOnly, label); err == nil {
			copies = append(copies, DailyCopy{source + dailyCopy + label, made})
		}
	}
	return copies
}

// KeepDailyCopies makes today's copy of a SQLite database unless it is there,
// and returns its path if it did. It then deletes the copies that are days old,
// and any made for an upgrade over 30 days ago. Old copies also go when the disk
// is short of room, but the newest always stays.
func (db *DB) KeepDailyCopies(ctx context.Context, now time.Time, days int) (made string, err error) {
	if db.postgres {
		return "", errors.ErrUnsupported
	}
	size, err := db.size(ctx)
	if err != nil {
		return "", err
	}
	today := now.UTC().Truncate(day)
	path, reserve := db.source+dailyCopy+today.Format(time.DateOnly), size+gamesReserve
	if _, missing := os.Lstat(path); missing != nil {
		db.removeStaleDrafts(filepath.Dir(path))
		if err = db.makeRoom(size+reserve, today); err == nil {
			err = db.copyToFile(ctx, path, 0)
		}
		if err == nil {
			made = path
		}
	} else {
		// Today's copy is safe, so it is no failure if the disk stays short.
		_ = db.makeRoom(reserve, today)
	}
	// Old copies go after a failure too, since they hold members who have been forgotten.
	spare := spareCopies(db.source, today)
	for i, old := range spare {
		// A copy dated after today goes only when there are too many, since today's date may be the wrong one.
		if today.Sub(old.Day) >= time.Duration(days)*day || len(spare)-i >= days {
			err = errors.Join(err, removeWithLogs(old.Path))
		}
	}
	if err != nil {
		return made, err
	}
	return made, removeOldUpgradeCopies(db.source, now)
}

// spareCopies returns every daily copy but the newest. One with a date that is
// still to come was made under a wrong clock, and counts as the oldest.
func spareCopies(source string, today time.Time) []DailyCopy {
	copies := DailyCopies(source)
	if i := slices.IndexFunc(copies, func(c DailyCopy) bool { return c.Day.After(today) }); i >= 0 {
		copies = slices.Concat(copies[i:], copies[:i])
	}
	return copies[:max(len(copies)-1, 0)]
}

// makeRoom deletes spare copies, oldest first, until the disk has some bytes free.
func (db *DB) makeRoom(bytes int64, today time.Time) error {
	folder := filepath.Dir(db.source)
	for _, old := range spareCopies(db.source, today) {
		if checkRoom(folder, bytes) == nil {
			break
		}
		if err := removeWithLogs(old.Path); err != nil {
			return err
		}
	}
	return checkRoom(folder, bytes)
}

func removeOldUpgradeCopies(source string, now time.Time) (failures error) {
	for _, label := range copyLabels(source, upgradeCopy) {
		path := source + upgradeCopy + label
		_, notOurs := strconv.Atoi(label)
		if file, err := os.Stat(path); err == nil && notOurs == nil && now.Sub(file.ModTime()) > upgradeCopyLife {
			failures = errors.Join(failures, removeWithLogs(path))
		}
	}
	return failures
}

// ErrNoRoom is returned in place of making a copy that would fill its disk.
var ErrNoRoom = errors.New("the disk has too little room")

// freeBytes is replaced by tests that play a small disk.
var freeBytes = roomIn

// checkRoom passes a disk that does not tell its room.
func checkRoom(folder string, bytes int64) error {
	if free, err := freeBytes(folder); err == nil && free < bytes {
		return fmt.Errorf("%w: %d MB are needed in %s, and %d MB are free", ErrNoRoom, bytes>>20+1, folder, free>>20)
	}
	return nil
}

// size returns the bytes that a copy of the database will take, or a few more.
func (db *DB) size(ctx context.Context) (bytes int64, err error) {
	measure := "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
	if db.postgres {
		measure = "SELECT CAST(COALESCE(SUM(pg_total_relation_size(relid)), 0) AS BIGINT) FROM pg_stat_user_tables WHERE schemaname = current_schema()"
	}
	err = db.readers.QueryRowContext(ctx, measure).Scan(&bytes)
	return bytes, markDamage(err)
}
