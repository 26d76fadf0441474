package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A Tx is a transaction. It is valid only inside the function that was given it.
type Tx struct {
	// sql is nil in a read that has not begun, or has been released.
	sql *sql.Tx
	// readers is nil in a write.
	readers  *sql.DB
	postgres bool
	// broken is set once the database has given up on the transaction.
	broken error
	// depth counts the attempts that are under way.
	depth      int
	statements *atomic.Int64
	// erasing is set by [Tx.Erase].
	erasing bool
	// aside is set by [Tx.WaitAside].
	aside func(wait func())
}

// WaitAside has each wait for a connection or for PostgreSQL run by aside, until it is called with nil.
func (tx *Tx) WaitAside(aside func(wait func())) { tx.aside = aside }

// await runs a call to the database, which either waits or does the work itself.
func (tx *Tx) await(waits bool, call func()) {
	if waits && tx.aside != nil {
		tx.aside(call)
	} else {
		call()
	}
}

// Read runs look on a consistent view of the database, without waiting for writes.
func (db *DB) Read(ctx context.Context, look func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	tx := &Tx{readers: db.readers, postgres: db.postgres, statements: &db.statements}
	defer func() { _ = tx.Release() }()
	return look(tx)
}

// Release gives a read's connection back, ahead of long work. The next statement
// takes one again, and sees the database as it is by then. A write cannot be
// released, so work that must start with Release cannot run in one.
func (tx *Tx) Release() error {
	if tx.readers == nil {
		return errors.New("long work was begun inside a write")
	}
	if tx.sql != nil {
		rollBack(tx.sql)
		tx.sql = nil
	}
	return nil
}

// ready comes before each statement.
func (tx *Tx) ready() (err error) {
	tx.statements.Add(1)
	if tx.broken != nil || tx.sql != nil {
		return tx.broken
	}
	// Reads are short, and a context that can end costs a goroutine for each statement.
	tx.await(true, func() { tx.sql, err = tx.readers.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true}) })
	return markDamage(err)
}

// inDialect rewrites $1 as +?1 for SQLite, which numbers $ parameters by their
// first appearance and not by their digits. The plus keeps it from planning the
// statement again for each new value. Quoted text is left alone.
func (tx *Tx) inDialect(query string) string {
	if tx.postgres {
		return query
	}
	if known, ok := rewrites.Get(query); ok {
		return known
	}
	rewritten, quote := make([]byte, 0, len(query)+len(query)/8), byte(0)
	for _, c := range []byte(query) {
		switch {
		case quote == 0 && c == '$':
			rewritten, c = append(rewritten, '+'), '?'
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case c == quote:
			quote = 0
		}
		rewritten = append(rewritten, c)
	}
	rewrites.Add(query, string(rewritten))
	return string(rewritten)
}

var rewrites, _ = lru.New[string, string](keptStatements)

// failed gives up on the transaction if a statement failed for want of a disk to
// write on, so that this is not taken for a fault of the one statement.
func (tx *Tx) failed(err error) error {
	if err == nil {
		return nil
	}
	if lacksDisk(err) {
		tx.broken = err
	}
	return markDamage(err)
}
