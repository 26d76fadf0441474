package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"time"
)

// ErrUnwritable wraps a failure to begin or commit a write, as on a full or
// read-only disk. Nothing of that write is stored.
var ErrUnwritable = errors.New("the database cannot be written")

// maxBatch bounds how long the first write of a burst waits for its commit.
const maxBatch = 64

// writerLock is the PostgreSQL advisory lock that makes writers take turns, as
// they do on SQLite, so that no statement needs a row lock.
const writerLock int64 = 0x7869616e67

type write struct {
	change func(*Tx) error
	err    error
	done   chan struct{}
}

// Write runs change alone and atomically, and returns once what it did is on
// disk. If change fails or panics, nothing of it is kept. It must not wait for
// anything but the database, since every other write waits for it.
func (db *DB) Write(ctx context.Context, change func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := &write{change: change, done: make(chan struct{})}
	select {
	case db.writes <- w:
	case <-db.closing:
		return fmt.Errorf("%w: it is closed", ErrUnwritable)
	case <-ctx.Done():
		return ctx.Err()
	}
	// From here the caller must learn the outcome, cancelled or not.
	<-w.done
	return w.err
}

// writeLoop lets the writes that are waiting share one commit, so that a burst
// costs few flushes to disk.
func (db *DB) writeLoop() {
	defer close(db.closed)
	// The last process may have been killed between erasing something and emptying the log.
	db.emptyLog()
	for {
		select {
		case first := <-db.writes:
			batch := db.gather(first)
			err := db.commit(batch)
			for _, w := range batch {
				if err != nil {
					w.err = fmt.Errorf("%w: %w", ErrUnwritable, markDamage(err))
				}
				close(w.done)
			}
		case <-db.emptyLogAgain:
			db.emptyLog()
		case <-db.closing:
			return
		}
	}
}

func (db *DB) gather(first *write) []*write {
	batch := []*write{first}
	for len(batch) < maxBatch {
		select {
		case w := <-db.writes:
			batch = append(batch, w)
		default:
			return batch
		}
	}
	return batch
}

func (db *DB) commit(batch []*write) error {
	return db.transact(func(tx *Tx) error {
		for _, w := range batch {
			w.err = tx.Attempt(func() error { return w.change(tx) })
			if tx.broken != nil {
				return tx.broken
			}
		}
		return nil
	})
}

// transact runs change as the database's one writer, and commits it.
func (db *DB) transact(change func(*Tx) error) error {
	sqlTx, err := db.writer.Begin()
	if err != nil {
		return err
	}
	defer rollBack(sqlTx)
	tx := &Tx{sql: sqlTx, postgres: db.postgres, statements: &db.statements}
	var id int64
	if db.postgres {
		// The timeout frees the lock of a writer whose machine has died.
		err = tx.Row([]any{&id, new(any), new(any)}, `SELECT txid_current(), pg_advisory_xact_lock($1),
			set_config('idle_in_transaction_session_timeout', $2, TRUE)`, writerLock, lockExpiry)
	}
	if err == nil {
		err = change(tx)
	}
	if err != nil {
		return err
	}
	if err := sqlTx.Commit(); err != nil && (!db.postgres || !db.committed(id)) {
		return err
	}
	if tx.erasing && db.emptyLogAgain == nil {
		db.emptyLog()
	}
	return nil
}

// committed asks PostgreSQL what became of a commit whose answer was lost, since
// a member must not be told that a stored move was not played.
func (db *DB) committed(transactionID int64) bool {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	for ctx.Err() == nil {
		var status string
		err := db.writer.QueryRowContext(ctx, "SELECT txid_status($1)", transactionID).Scan(&status)
		if err == nil && status != "in progress" {
			return status == "committed"
		}
		time.Sleep(100 * time.Millisecond)
	}
	return false
}

// Attempt runs step inside a write, and undoes what it did if it fails or
// panics. The rest of the write goes on.
func (tx *Tx) Attempt(step func() error) error {
	// A savepoint is left to the commit to release, which saves a statement. It is
	// named by its depth, so the latest of that name is always this one.
	savepoint := "attempt" + strconv.Itoa(tx.depth)
	// Were the savepoint skipped for an earlier failure, a rollback would find an older one.
	if err := tx.settle(); err != nil {
		return err
	}
	if err := tx.Exec("SAVEPOINT " + savepoint); err != nil {
		tx.broken = err
		return err
	}
	tx.depth++
	failure := cmp.Or(catchPanic(step), tx.settle())
	if tx.depth--; tx.broken != nil || failure == nil {
		return tx.broken
	}
	if err := tx.Exec("ROLLBACK TO " + savepoint); err != nil {
		// SQLite abandons the whole transaction on some faults, and a connection can be lost.
		tx.broken = errors.Join(failure, err)
		return tx.broken
	}
	return failure
}

// settle runs the statements that a [pipeline] has held back.
func (tx *Tx) settle() (err error) {
	if tx.postgres && tx.broken == nil {
		tx.await(true, func() { _, err = tx.sql.Exec("") })
	}
	return tx.failed(err)
}

func catchPanic(step func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return step()
}

// rollBack ends a transaction that may have been committed already.
func rollBack(tx *sql.Tx) { _ = tx.Rollback() }
