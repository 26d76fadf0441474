package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strconv"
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

// A row lists pointers to its fields, in the order of its table's columns.
type row[T any] interface {
	*T
	fields() []any
}

func one[T any, R row[T]](tx *Tx, query string, args ...any) (T, error) {
	var value T
	err := tx.scan(R(&value).fields(), query, args...)
	return value, err
}

func all[T any, R row[T]](tx *Tx, query string, args ...any) ([]T, error) {
	if tx.broken != nil {
		return nil, tx.broken
	}
	rows, err := tx.sql.Query(tx.inDialect(query), args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(R(&value).fields()...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// parameters returns "$first, …" for count values.
func parameters(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(names, ", ")
}

// save inserts a row whose first column, its id, is still zero, and otherwise
// updates it.
func (tx *Tx) save(table, columns string, fields []any) error {
	id := fields[0].(*int64)
	_, others, _ := strings.Cut(columns, ",")
	if *id == 0 {
		insert := "INSERT INTO " + table + " (" + others + ") VALUES (" + parameters(1, len(fields)-1) + ") RETURNING id"
		return tx.scan([]any{id}, insert, fields[1:]...)
	}
	return tx.exec("UPDATE "+table+" SET ("+others+") = ("+parameters(2, len(fields)-1)+") WHERE id = $1", fields...)
}
