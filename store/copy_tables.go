package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// A table is found in SQLite's catalogue, so that a new one needs no word here.
type table struct {
	name string
	// columns and parents, the tables it refers to, are separated by commas.
	columns, parents string
	// serial is the column that numbers its rows, if one does.
	serial string
}

func (t *table) fields() []any { return []any{&t.name, &t.columns, &t.parents, &t.serial} }

// tables returns the tables of a SQLite database, each after those it refers to.
func (tx *Tx) tables() ([]table, error) {
	found, err := Rows(tx, (*table).fields, `SELECT t.name,
		(SELECT group_concat('"' || name || '"') FROM pragma_table_info(t.name)),
		(SELECT COALESCE(group_concat("table"), '') FROM pragma_foreign_key_list(t.name)),
		COALESCE((SELECT name FROM pragma_table_info(t.name) WHERE pk = 1 AND t.sql LIKE '%AUTOINCREMENT%'), '')
		FROM sqlite_master t WHERE type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name <> 'goose_db_version'`)
	var (
		ordered []table
		place   func(name string)
	)
	place = func(name string) {
		i := slices.IndexFunc(found, func(t table) bool { return t.name == name })
		if i < 0 {
			return
		}
		t := found[i]
		found = slices.Delete(found, i, i+1)
		for parent := range strings.SplitSeq(t.parents, ",") {
			place(parent)
		}
		ordered = append(ordered, t)
	}
	for len(found) > 0 {
		place(found[0].name)
	}
	return ordered, err
}

// copyTables copies every row between a SQLite and a PostgreSQL database of one format.
func copyTables(ctx context.Context, from, into *Tx) error {
	catalogue := from
	if from.postgres {
		catalogue = into
	}
	tables, err := catalogue.tables()
	if err != nil {
		return err
	}
	for _, t := range tables {
		var used bool
		if err := into.Row([]any{&used}, "SELECT EXISTS (SELECT 1 FROM "+t.name+")"); err != nil {
			return err
		} else if used {
			return fmt.Errorf("the destination is in use: it has rows in %s; copy into a new database", t.name)
		}
	}
	for _, t := range tables {
		if err = t.copyRows(ctx, from, into); err == nil && t.serial != "" {
			err = t.copyNumbering(from, into)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return nil
}

func (t table) copyRows(ctx context.Context, from, into *Tx) error {
	width := strings.Count(t.columns, ",") + 1
	insert := "INSERT INTO " + t.name + " (" + t.columns + ") VALUES (" + Parameters(1, width) + ")"
	values, fields := make([]any, width), make([]any, width)
	for i := range fields {
		fields[i] = &values[i]
	}
	// In order, since a row may refer to an earlier one.
	err := from.Each("SELECT "+t.columns+" FROM "+t.name+" ORDER BY 1", nil, func(scan func(...any) error) error {
		if err := cmp.Or(ctx.Err(), scan(fields...)); err != nil {
			return err
		}
		for i, value := range values {
			// SQLite takes any bytes for text. PostgreSQL takes no NUL, and nothing that is not UTF-8.
			if text, ok := value.(string); ok {
				values[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
			}
		}
		return into.Exec(insert, values...)
	})
	return cmp.Or(err, into.settle())
}

// copyNumbering carries over the last number given out, whose row may be gone,
// so that no game's number is ever given twice.
func (t table) copyNumbering(from, into *Tx) error {
	var last int64
	if from.postgres {
		err := from.Row([]any{&last}, "SELECT COALESCE(pg_sequence_last_value(pg_get_serial_sequence($1, $2)), 0)", t.name, t.serial)
		if err == nil {
			err = into.Exec("DELETE FROM sqlite_sequence WHERE name = $1", t.name)
		}
		if err != nil {
			return err
		}
		return into.Exec("INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)", t.name, last)
	}
	if err := from.Row([]any{&last}, "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = $1", t.name); err != nil || last == 0 {
		return err
	}
	return into.Exec("SELECT setval(pg_get_serial_sequence($1, $2), $3)", t.name, t.serial, last)
}
