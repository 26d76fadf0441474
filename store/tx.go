package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// A Tx is a transaction. It is valid only inside the function that was given it.
type Tx struct {
	sql      *sql.Tx
	postgres bool
	// broken is set once the database has given up on the transaction.
	broken error
}

// Read runs look on a consistent view of the database, without waiting for writes.
func (db *DB) Read(ctx context.Context, look func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Reads are short, and a context that can end costs a goroutine for each statement.
	options := &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}
	sqlTx, err := db.readers.BeginTx(context.WithoutCancel(ctx), options)
	if err != nil {
		return err
	}
	defer rollBack(sqlTx)
	return look(&Tx{sql: sqlTx, postgres: db.postgres})
}

// inDialect rewrites $1 as ?1 for SQLite, which numbers $ parameters by their
// first appearance and not by their digits.
func (tx *Tx) inDialect(query string) string {
	if tx.postgres {
		return query
	}
	return strings.ReplaceAll(query, "$", "?")
}

func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.affected(query, args...)
	return err
}

func (tx *Tx) affected(query string, args ...any) (int64, error) {
	if tx.broken != nil {
		return 0, tx.broken
	}
	result, err := tx.sql.Exec(tx.inDialect(query), args...)
	if err != nil {
		return 0, tx.note(err)
	}
	return result.RowsAffected()
}

// scan reads the query's one row into fields.
func (tx *Tx) scan(fields []any, query string, args ...any) error {
	if tx.broken != nil {
		return tx.broken
	}
	err := tx.sql.QueryRow(tx.inDialect(query), args...).Scan(fields...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return tx.note(err)
}

// note gives up on the transaction if a statement failed for want of a disk to
// write on, so that this is not taken for a fault of the one statement.
func (tx *Tx) note(err error) error {
	if err == nil {
		return nil
	}
	// PostgreSQL's class 53 is a lack of resources, 58 a system error, and 25006 a read-only server.
	signs := []string{"SQLSTATE 53", "SQLSTATE 58", "SQLSTATE 25006", "disk is full", "readonly database", "disk I/O error"}
	if slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(err.Error(), sign) }) {
		tx.broken = err
	}
	return err
}
