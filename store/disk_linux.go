package store

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// roomIn returns how many more bytes an ordinary user may write in a folder.
func roomIn(folder string) (int64, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(folder, &disk); err != nil {
		return 0, err
	}
	// Some network disks give no sizes.
	if disk.Blocks == 0 {
		return 0, errors.ErrUnsupported
	}
	return int64(disk.Bavail) * int64(disk.Frsize), nil //nolint:unconvert // Frsize has 32 bits on some machines.
}

// lockDraft locks a draft's folder until it is closed.
func lockDraft(folder *os.File) error {
	err := unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		return ErrLocked
	}
	return err
}

// lockOutSQLite keeps every connection from a file until release is called, or
// fails with [ErrInUse]. A connection in WAL mode holds a lock on the database
// and on its -shm file for as long as it is open. Asking the system and not
// SQLite works for a damaged file too, and leaves its log unread.
func lockOutSQLite(path string) (release func(), err error) {
	file, err := unix.Open(path, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return func() {}, nil
	} else if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	switch err := unix.FcntlFlock(uintptr(file), unix.F_OFD_SETLK, &unix.Flock_t{Type: unix.F_WRLCK}); {
	case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EACCES):
		// The file stays open. If this process has the database open, closing the file would drop SQLite's locks.
		return nil, ErrInUse
	case err != nil:
		return nil, errors.Join(err, unix.Close(file))
	}
	return func() { _ = unix.Close(file) }, nil
}

// inheritOwner gives a file that root has made to the owner of another.
func inheritOwner(path string, from fs.FileInfo) error {
	owner, ok := from.Sys().(*syscall.Stat_t)
	if !ok || os.Geteuid() != 0 || owner.Uid == 0 {
		return nil
	}
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
