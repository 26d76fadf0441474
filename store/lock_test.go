package store

import (
	"errors"
	"testing"
	"time"
)

const endLockSessions = `SELECT pg_terminate_backend(pid, 5000) FROM pg_locks
	WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

func TestALockHasOneHolder(t *testing.T) {
	t.Parallel()
	source := postgresDatabase(t)
	first := must(TryLock(t.Context(), source, "serve"))
	if _, err := TryLock(t.Context(), source, "serve"); !errors.Is(err, ErrLocked) {
		t.Fatalf("got %v, want ErrLocked", err)
	}
	must(TryLock(t.Context(), source, "another")).Release()
	first.Release()
	for {
		// The server notices a closed connection a moment later.
		if second, err := TryLock(t.Context(), source, "serve"); !errors.Is(err, ErrLocked) {
			must(second, err).Release()
			return
		}
	}
}

func TestALockOutlivesItsConnectionUnlessAnotherIsQuicker(t *testing.T) {
	t.Parallel()
	source := postgresDatabase(t)
	db := open(t, source)
	first := must(TryLock(t.Context(), source, "serve"))
	defer first.Release()

	runSQL(t, source, endLockSessions)
	for held := false; !held; {
		select {
		case <-first.Ended():
			t.Fatal("the lock was given up with nobody else wanting it")
		case <-time.After(20 * time.Millisecond):
		}
		ok(db.readers.QueryRow(`SELECT EXISTS (SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid
			WHERE locktype = 'advisory' AND datname = current_database())`).Scan(&held))
	}

	runSQL(t, source, endLockSessions)
	defer must(TryLock(t.Context(), source, "serve")).Release()
	<-first.Ended()
}
