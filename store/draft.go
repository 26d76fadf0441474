package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// A draft is a copy that is not whole yet. It lies in a folder NAME.partial-N,
// which is locked for as long as its maker lives.
type draft struct {
	folder *os.File
	path   string
}

const draftFile = "copy"

// newDraft makes an empty file, on the disk where path will be.
func newDraft(path string) (*draft, error) {
	parent := filepath.Dir(path)
	for {
		name, err := os.MkdirTemp(parent, filepath.Base(path)+".partial-*")
		if err != nil {
			return nil, fmt.Errorf("no file can be made in %s: %w", parent, cause(err))
		}
		d := &draft{path: filepath.Join(name, draftFile)}
		if d.folder, err = os.Open(name); err == nil {
			if err = lockDraft(d.folder); errors.Is(err, ErrLocked) {
				d.folder.Close()
				continue
			}
			if err = os.WriteFile(d.path, nil, 0o600); err == nil {
				return d, nil
			}
			d.discard()
		}
		// Until it is locked, another process may take the folder for stale and remove it.
		if !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
	}
}

// cause drops the path from a file's error.
func cause(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}

func (d *draft) sync() error {
	file, err := os.OpenFile(d.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// publish gives the draft its name.
func (d *draft) publish(path string) error {
	if err := os.Rename(d.path, path); err != nil {
		return err
	}
	// The name is on disk only once its folder is. Some file systems cannot be asked for that.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

// discard removes what is left of the draft. Should that fail, it is stale from then on.
func (d *draft) discard() {
	_ = removeWithLogs(filepath.Join(d.folder.Name(), draftFile))
	_ = os.Remove(d.folder.Name())
	d.folder.Close()
}

func removeWithLogs(path string) error {
	for _, suffix := range logSuffixes {
		_ = os.Remove(path + suffix)
	}
	return os.Remove(path)
}

var draftName = regexp.MustCompile(`\.partial-\d+$`)

// removeStaleDrafts removes the drafts in a folder whose makers were killed.
func (db *DB) removeStaleDrafts(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch {
		case !draftName.MatchString(entry.Name()):
		case entry.IsDir():
			if found, err := os.Open(path); err == nil && lockDraft(found) == nil {
				(&draft{folder: found}).discard()
			} else if err == nil {
				found.Close()
			}
		case entry.Type().IsRegular() && entry.Name() != filepath.Base(followLinks(db.source)) && startsAsDatabase(path):
			// The first two releases left drafts as plain files. Such a file is spared while it is the source of a copy.
			_ = removeWithLogs(path)
		}
	}
}

// startsAsDatabase tells a draft from another program's file. SQLite may write the first page last.
func startsAsDatabase(path string) bool {
	const header = "SQLite format 3\x00"
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(header))))
	return err == nil && (string(start) == header || len(bytes.Trim(start, "\x00")) == 0)
}
