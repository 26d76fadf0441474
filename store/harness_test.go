package store

import (
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

func sqliteFile(t *testing.T) string { return filepath.Join(t.TempDir(), "xiangqi.db") }

// postgresDatabase makes a database on the server that XIANGQIBOT_TEST_POSTGRES names.
func postgresDatabase(t *testing.T) string {
	t.Helper()
	server := os.Getenv("XIANGQIBOT_TEST_POSTGRES")
	if server == "" {
		t.Skip("needs PostgreSQL: set XIANGQIBOT_TEST_POSTGRES to a server's URL")
	}
	address, name := must(url.Parse(server)), "xiangqi_test_"+strings.ToLower(rand.Text())
	runSQL(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { runSQL(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = "/" + name
	return address.String()
}

func runSQL(t *testing.T, source, statement string) {
	t.Helper()
	db := must(connect(source))
	defer func() { ok(db.closePools()) }()
	if _, err := db.writer.Exec(statement); err != nil {
		t.Fatal(err)
	}
}

// onBoth runs a test on a new source of each kind.
func onBoth(t *testing.T, test func(t *testing.T, source string)) {
	t.Run("sqlite", func(t *testing.T) { test(t, sqliteFile(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, postgresDatabase(t)) })
}

// inClub runs a test inside one write, on each kind of database.
func inClub(t *testing.T, test func(t *testing.T, tx *Tx, c club)) {
	t.Parallel()
	onBoth(t, func(t *testing.T, source string) {
		change(t, open(t, source), func(tx *Tx) { test(t, tx, newClub(tx, "-100")) })
	})
}

func open(t *testing.T, source string) *DB {
	t.Helper()
	db, err := Open(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// change and look let steps use must and ok, whose panics fail the test.
func change(t *testing.T, db *DB, steps func(*Tx)) {
	t.Helper()
	if err := db.Write(t.Context(), func(tx *Tx) error { steps(tx); return nil }); err != nil {
		t.Fatal(err)
	}
}

func look(t *testing.T, db *DB, steps func(*Tx)) {
	t.Helper()
	if err := db.Read(t.Context(), func(tx *Tx) error { return catchPanic(func() error { steps(tx); return nil }) }); err != nil {
		t.Fatal(err)
	}
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A club is a Telegram group with two members.
type club struct {
	server     Server
	channel    Channel
	alice, bob Member
}

func newClub(tx *Tx, outsideID string) club {
	c := club{
		server: Server{Platform: "telegram", OutsideID: outsideID, Threads: true},
		alice:  Member{Platform: "telegram", OutsideID: "alice" + outsideID, Name: "爱丽丝 '); --", Handle: "alice" + outsideID, Muted: true},
		bob:    Member{Platform: "telegram", OutsideID: "bob" + outsideID, Name: "Bob $1"},
	}
	ok(tx.Save(&c.server))
	ok(tx.Save(&c.alice))
	ok(tx.Save(&c.bob))
	c.channel = Channel{ServerID: c.server.ID, OutsideID: outsideID}
	ok(tx.Save(&c.channel))
	return c
}

// game stores a game between Alice and Bob, after any changes to it.
func (c club) game(tx *Tx, changes ...func(*Game)) Game {
	g := Game{
		Kind: BetweenMembers, State: Playing, Platform: "telegram", ServerID: c.server.ID, ChannelID: c.channel.ID,
		CreatorID: c.alice.ID, Players: [2]int64{c.alice.ID, c.bob.ID}, Rated: true,
		Moves:     []Move{{"h2e2", noon, 0}, {"h9g7", noon.Add(time.Second), -35}},
		CreatedAt: noon, UpdatedAt: noon, Card: Card{ChannelID: c.channel.ID, Message: "7"},
	}
	for _, apply := range changes {
		apply(&g)
	}
	ok(tx.Save(&g))
	return g
}

func numbers(games []Game, err error) (ids []int64) {
	for _, g := range must(games, err) {
		ids = append(ids, g.ID)
	}
	return ids
}
