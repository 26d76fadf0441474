package store

import (
	"database/sql"
	"errors"
	"strconv"
	"strings"
)

// All SQL goes through the functions in this file. One text serves SQLite and
// PostgreSQL, with parameters written $1, $2 and so on. A [time.Time] or a
// [time.Duration] goes to and from a BIGINT column, in milliseconds.
//
// The tables are no part of what a release promises.

// Exec runs a statement that returns no rows. On PostgreSQL its error may come
// from a later statement of the write, or from the [Tx.Attempt] that it is in.
func (tx *Tx) Exec(statement string, args ...any) error {
	if err := tx.ready(); err != nil {
		return err
	}
	_, err := tx.sql.Exec(tx.inDialect(statement), asColumns(args)...)
	return tx.failed(err)
}

// Each runs a statement, and calls each for every row, which reads it with scan.
func (tx *Tx) Each(statement string, args []any, each func(scan func(fields ...any) error) error) error {
	err := tx.ready()
	if err != nil {
		return err
	}
	var rows *sql.Rows
	tx.await(tx.postgres, func() { rows, err = tx.sql.Query(tx.inDialect(statement), asColumns(args)...) }) //nolint:rowserrcheck // It is checked below.
	if err != nil {
		return tx.failed(err)
	}
	defer rows.Close()
	scan := func(fields ...any) error { return rows.Scan(asColumns(fields)...) }
	for rows.Next() {
		if err := each(scan); err != nil {
			return err
		}
	}
	return tx.failed(rows.Err())
}

// Row reads a statement's one row into fields. With no row it returns [ErrNotFound].
func (tx *Tx) Row(fields []any, statement string, args ...any) error {
	found := false
	err := tx.Each(statement, args, func(scan func(...any) error) error {
		found = true
		return scan(fields...)
	})
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// Value is [Tx.Row] for one column.
func Value[T any](tx *Tx, statement string, args ...any) (value T, err error) {
	err = tx.Row([]any{&value}, statement, args...)
	return value, err
}

// One is [Tx.Row] into a new value, by way of its fields.
func One[T any](tx *Tx, fields func(*T) []any, statement string, args ...any) (value T, err error) {
	err = tx.Row(fields(&value), statement, args...)
	return value, err
}

// Rows reads each row of a statement into a new value, by way of its fields.
func Rows[T any](tx *Tx, fields func(*T) []any, statement string, args ...any) (values []T, err error) {
	err = tx.Each(statement, args, func(scan func(...any) error) error {
		var value T
		err := scan(fields(&value)...)
		values = append(values, value)
		return err
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// Values is [Rows] for one column.
func Values[T any](tx *Tx, statement string, args ...any) ([]T, error) {
	return Rows(tx, func(value *T) []any { return []any{value} }, statement, args...)
}

// UnlessMissing passes on any error but [ErrNotFound].
func UnlessMissing(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// Parameters returns "$first, …" for count values.
func Parameters(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(names, ", ")
}

// SaveNumbered inserts a row whose first column, its id, is still zero, and
// otherwise updates it.
func (tx *Tx) SaveNumbered(table, columns string, fields []any) error {
	id := fields[0].(*int64)
	_, others, _ := strings.Cut(columns, ",")
	if *id == 0 {
		return tx.Row([]any{id}, "INSERT INTO "+table+" ("+others+") VALUES ("+Parameters(1, len(fields)-1)+") RETURNING id", fields[1:]...)
	}
	return tx.Exec("UPDATE "+table+" SET ("+others+") = ("+Parameters(2, len(fields)-1)+") WHERE id = $1", fields...)
}

// Upsert stores a row whose first few columns are its table's primary key.
func (tx *Tx) Upsert(table, columns string, keyColumns int, fields []any) error {
	names := strings.Split(columns, ", ")
	var changes []string
	for _, name := range names[keyColumns:] {
		changes = append(changes, name+" = excluded."+name)
	}
	return tx.Exec("INSERT INTO "+table+" ("+columns+") VALUES ("+Parameters(1, len(fields))+
		") ON CONFLICT ("+strings.Join(names[:keyColumns], ", ")+") DO UPDATE SET "+strings.Join(changes, ", "), fields...)
}
