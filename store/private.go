package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// logSuffixes name the files that SQLite keeps beside a database.
var logSuffixes = []string{"-wal", "-shm", "-journal"}

// createPrivately makes an empty file for a new database, since SQLite would let
// everyone read it. Its logs take its mode. A failure is left for SQLite to report.
func createPrivately(source string) {
	// A file that is there must not be opened: closing it would drop this process's locks on it.
	if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) && !IsPostgres(source) {
		if file, err := os.OpenFile(source, os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
			file.Close()
		}
	}
}

// makePrivate leaves a database and its logs to their owner alone. Files that
// are another user's, or on a disk without modes, stay as they are.
func makePrivate(path string) {
	path = followLinks(path)
	for _, suffix := range presentSuffixes(path) {
		if file, err := os.Lstat(path + suffix); err == nil && file.Mode().IsRegular() && file.Mode()&0o077 != 0 {
			_ = os.Chmod(path+suffix, file.Mode()&0o700)
		}
	}
}

// followLinks returns the path beside which SQLite keeps a database's logs.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// tidy mends what an earlier version or a killed process has left beside the database.
func (db *DB) tidy() {
	if db.postgres {
		return
	}
	makePrivate(db.source)
	for _, kind := range []string{dailyCopy, upgradeCopy, replacedCopy} {
		for _, label := range copyLabels(db.source, kind) {
			makePrivate(db.source + kind + label)
		}
	}
	db.removeStaleDrafts(filepath.Dir(db.source))
}
