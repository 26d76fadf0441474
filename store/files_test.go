package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// asLaterVersion adds a migration until the returned function is called.
func asLaterVersion(t *testing.T, script string) (undo func()) {
	files := fstest.MapFS{"migrations/900_later.sql": {Data: []byte(script)}}
	for _, name := range must(fs.Glob(embeddedMigrations, "migrations/*")) {
		files[name] = &fstest.MapFile{Data: must(embeddedMigrations.ReadFile(name))}
	}
	migrationFiles = files
	undo = func() { migrationFiles = embeddedMigrations }
	t.Cleanup(undo)
	return undo
}

func withOneGame(t *testing.T, source string) (g game) {
	db := open(t, source)
	change(t, db, func(tx *Tx) { g = newClub(tx, "1").game(tx) })
	ok(db.Close())
	return g
}

func TestAnUpgradeStartsWithACopyThatTheOldVersionReads(t *testing.T) {
	onBoth(t, func(t *testing.T, source string) {
		t.Chdir(t.TempDir())
		g := withOneGame(t, source)
		copied := fmt.Sprintf("xiangqi.db.format-%d", must(Inspect(t.Context(), source)).Format)
		if !IsPostgres(source) {
			copied = filepath.Join(filepath.Dir(source), copied)
		}
		undo := asLaterVersion(t, "UPDATE games SET notice = 'upgraded'")
		look(t, open(t, source), func(tx *Tx) { same(t, "the upgrade", storedGame(tx, g.ID).Notice, "upgraded") })
		undo()
		must(os.Stat(copied))
		look(t, open(t, copied), func(tx *Tx) { same(t, "the copy", storedGame(tx, g.ID), g) })
	})
}

func TestAnUpgradeThatFailsChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, source string) {
		t.Chdir(t.TempDir())
		g := withOneGame(t, source)
		undo := asLaterVersion(t, "DELETE FROM games; DROP TABLE no_such_table")
		if _, err := Open(t.Context(), source); err == nil {
			t.Fatal("it opened")
		}
		undo()
		look(t, open(t, source), func(tx *Tx) { same(t, "the game", storedGame(tx, g.ID), g) })
	})
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	onBoth(t, func(t *testing.T, source string) {
		// A backup is not in WAL mode, so merely connecting to write would change it.
		backup, undo := sqliteFile(t), asLaterVersion(t, "CREATE TABLE novelties (id SERIAL_KEY)")
		withOneGame(t, source)
		ok(Copy(t.Context(), source, backup))
		undo()
		before := must(os.ReadFile(backup))
		for _, newer := range []string{source, backup} {
			_, opening := Open(t.Context(), newer)
			_, inspecting := Inspect(t.Context(), newer)
			for _, err := range []error{opening, inspecting, Copy(t.Context(), newer, sqliteFile(t))} {
				if !errors.Is(err, ErrTooNew) {
					t.Errorf("got %v, want ErrTooNew", err)
				}
			}
		}
		same(t, "the file is as it was", bytes.Equal(must(os.ReadFile(backup)), before), true)
	})
}

func TestABackupOfALiveDatabaseHoldsWhatWasCommitted(t *testing.T) {
	onBoth(t, func(t *testing.T, source string) {
		db, backup := open(t, source), filepath.Join(t.TempDir(), "备份 #1?'%20.db")
		var g game
		change(t, db, func(tx *Tx) { g = newClub(tx, "1").game(tx) })
		change(t, db, func(tx *Tx) {
			newClub(tx, "2").game(tx)
			ok(Copy(t.Context(), source, backup))
		})
		same(t, "files made", len(must(os.ReadDir(filepath.Dir(backup)))), 1)
		same(t, "games", must(Inspect(t.Context(), backup)).Games, 1)
		look(t, open(t, backup), func(tx *Tx) { same(t, "the game", storedGame(tx, g.ID), g) })
		same(t, "it is not overwritten", errors.Is(Copy(t.Context(), source, backup), fs.ErrExist), true)
	})
}

func TestEveryTableSurvivesTheWayToPostgresAndBack(t *testing.T) {
	first, server, last := sqliteFile(t), postgresDatabase(t), sqliteFile(t)
	asLaterVersion(t, `CREATE TABLE notes (id SERIAL_KEY, weight DOUBLE PRECISION);
		CREATE TABLE shelves (id SERIAL_KEY); ALTER TABLE notes ADD shelf_id BIGINT REFERENCES shelves`)
	var g game
	change(t, open(t, first), func(tx *Tx) {
		c := newClub(tx, "1")
		for range largestBatch / 100 { // enough for several batches
			g = c.game(tx)
		}
		ok(tx.Exec("INSERT INTO guarded_positions VALUES ($1, $2), ($1, 7)", g.ID, int64(math.MinInt64)))
		ok(tx.Exec("INSERT INTO ratings VALUES ($1, $2, 1500, 180.5, 0.06, 2, $3)", c.server.ID, c.bob.ID, noon))
		ok(tx.Exec("DELETE FROM games WHERE id = $1", c.game(tx).ID))
		ok(tx.Exec("INSERT INTO shelves (id) VALUES (5); INSERT INTO notes (weight, shelf_id) VALUES (0.5, 5), (NULL, NULL)"))
	})
	ok(Copy(t.Context(), first, server))
	ok(Copy(t.Context(), server, last))
	same(t, "the rows", dump(t, last), dump(t, first))

	if err := Copy(t.Context(), first, server); err == nil || !strings.Contains(err.Error(), "in use") {
		t.Errorf("a second copy: %v", err)
	}
	for _, source := range []string{server, last} {
		change(t, open(t, source), func(tx *Tx) {
			same(t, "a game", storedGame(tx, g.ID), g)
			same(t, "the next number", newClub(tx, "2").game(tx).ID, g.ID+2)
		})
	}
}

// dump returns every value in a SQLite file, as SQL would write it.
func dump(t *testing.T, file string) map[string]string {
	rows := map[string]string{}
	look(t, open(t, file), func(tx *Tx) {
		for _, table := range must(tx.tables()) {
			var text string
			row := "quote(" + strings.ReplaceAll(table.columns, ",", ") || ',' || quote(") + ")"
			ok(tx.Row([]any{&text}, "SELECT COALESCE(group_concat(line, char(10) ORDER BY line), '') FROM (SELECT "+row+" line FROM "+table.name+")"))
			rows[table.name] = text
		}
	})
	return rows
}

func TestAMissingFileIsNotMadeByLookingAtIt(t *testing.T) {
	missing := sqliteFile(t)
	_, inspecting := Inspect(t.Context(), missing)
	for _, err := range []error{inspecting, Copy(t.Context(), missing, missing+".copy")} {
		same(t, "it does not exist", errors.Is(err, fs.ErrNotExist), true)
	}
	same(t, "files made", len(must(os.ReadDir(filepath.Dir(missing)))), 0)
}

func TestDamageIsFound(t *testing.T) {
	file := sqliteFile(t)
	withOneGame(t, file)
	data := must(os.ReadFile(file))
	const page = 4096
	clear(data[bytes.Index(data, []byte("h2e2,"))/page*page:][:page])
	ok(os.WriteFile(file, data, 0o600))
	if _, err := Inspect(t.Context(), file); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v, want ErrDamaged", err)
	}
}

func TestAReadOnlyDatabaseIsRefusedAtTheStart(t *testing.T) {
	onBoth(t, func(t *testing.T, source string) {
		withOneGame(t, source)
		if IsPostgres(source) {
			source += map[bool]string{false: "?", true: "&"}[strings.Contains(source, "?")] + "default_transaction_read_only=on"
		} else {
			// Permissions would not stop root. This is the header's word for a file that may only be read.
			backup := sqliteFile(t)
			ok(Copy(t.Context(), source, backup))
			data := must(os.ReadFile(backup))
			data[18] = 3
			ok(os.WriteFile(source, data, 0o600))
		}
		if _, err := Open(t.Context(), source); !errors.Is(err, ErrUnwritable) {
			t.Errorf("got %v, want ErrUnwritable", err)
		}
	})
}

func TestAFileMarkedReadOnlyLeavesNothingToMendButItsMode(t *testing.T) {
	file := sqliteFile(t)
	withOneGame(t, file)
	ok(os.Chmod(file, 0o400))
	if _, err := Open(t.Context(), file); !errors.Is(err, ErrUnwritable) {
		t.Errorf("got %v, want ErrUnwritable", err)
	}
	same(t, "files", len(must(os.ReadDir(filepath.Dir(file)))), 1)
}

func TestATransferTakesTextThatPostgreSQLWouldNot(t *testing.T) {
	file, target := sqliteFile(t), postgresDatabase(t)
	member := Member{Platform: "telegram", OutsideID: "1", Name: "a\x00b\xffc"}
	change(t, open(t, file), func(tx *Tx) { ok(tx.Save(&member)) })
	ok(Copy(t.Context(), file, target))
	look(t, open(t, target), func(tx *Tx) { same(t, "the name", must(tx.Member(member.ID)).Name, "a\uFFFDb\uFFFDc") })
}
