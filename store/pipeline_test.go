package store

import (
	"errors"
	"fmt"
	"testing"
)

// On PostgreSQL a statement fails later than it is made. Whenever that is, only its own write may suffer.
func TestAStatementThatFailsUndoesItsOwnWriteAlone(t *testing.T) {
	const insert = "INSERT INTO jobs VALUES ('card', $1, 'discord', 0)"
	nothing := func() error { return nil }
	onBoth(t, func(t *testing.T, source string) {
		db := open(t, source)
		faults := []func(tx *Tx, id int) error{
			func(tx *Tx, id int) error { return tx.Exec(insert, id) },
			func(tx *Tx, id int) error { return errors.Join(tx.Exec(insert, id), tx.Attempt(nothing)) },
			func(tx *Tx, id int) error { return errors.Join(tx.Exec(insert, id), errors.New("refused")) },
			func(tx *Tx, id int) error {
				return errors.Join(tx.Exec(insert, id), tx.Row([]any{&id}, "SELECT COUNT(*) FROM jobs"))
			},
			func(tx *Tx, id int) error { return tx.Exec("DELETE FROM nowhere WHERE id = $1", id) },
			func(tx *Tx, _ int) error { return tx.Exec(insert, struct{}{}) },
		}
		var (
			batch []*write
			want  []int
		)
		for i, fault := range faults {
			want = append(want, i)
			batch = append(batch,
				&write{change: func(tx *Tx) error { return tx.Attempt(func() error { return tx.Exec(insert, i) }) }},
				&write{change: func(tx *Tx) error { return errors.Join(tx.Exec(insert, 100+i), fault(tx, i)) }},
				&write{change: func(tx *Tx) error { return fault(tx, i) }})
		}
		ok(db.commit(batch))
		for i, w := range batch {
			same(t, fmt.Sprint("write ", i, " is acknowledged"), w.err == nil, i%3 == 0)
		}
		look(t, db, func(tx *Tx) { same(t, "stored", must(Values[int](tx, "SELECT subject_id FROM jobs ORDER BY 1")), want) })
	})
}

func TestEachReadIsNewAndLeavesNoTransactionOpen(t *testing.T) {
	db := open(t, postgresDatabase(t))
	for i := range 2 * keptStatements {
		change(t, db, func(tx *Tx) { ok(tx.Exec("INSERT INTO jobs VALUES ('card', $1, 'discord', 0)", i)) })
		look(t, db, func(tx *Tx) {
			same(t, "the rows", must(Value[int](tx, fmt.Sprint("SELECT COUNT(*) - ", i, " FROM jobs"))), 1)
			if i%50 == 0 {
				same(t, "a bad statement fails", tx.Row(nil, "SELECT nonsense") != nil, true)
			}
		})
	}
	// This waits for every transaction that has read the table.
	change(t, db, func(tx *Tx) { ok(tx.Exec("SET LOCAL lock_timeout = '1min'; LOCK TABLE jobs")) })
}
