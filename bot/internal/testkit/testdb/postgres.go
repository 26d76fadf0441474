package testdb

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"xiangqibot/store"
)

const serverVariable = "XIANGQIBOT_TEST_POSTGRES"

// OnPostgres reports whether [New] and [Migrated] give PostgreSQL databases.
func OnPostgres() bool { return os.Getenv(serverVariable) != "" }

// Postgres is [New] for a test that needs PostgreSQL, and skips it where there is none.
func Postgres(t testing.TB) string {
	t.Helper()
	if !OnPostgres() {
		t.Skipf("needs PostgreSQL: set %s to a server's URL", serverVariable)
	}
	return createPostgres(t, "")
}

func createPostgres(t testing.TB, options string) string {
	t.Helper()
	server, name := connect(t, os.Getenv(serverVariable)), "xiangqi_test_"+strings.ToLower(rand.Text())
	t.Cleanup(server.close)
	// Copying the files takes half the time, and is all that version 14 can do.
	if server.value("SELECT (current_setting('server_version_num')::int >= 150000)::text") == "true" {
		options += " STRATEGY FILE_COPY"
	}
	server.exec("CREATE DATABASE " + name + options)
	t.Cleanup(func() { server.exec("DROP DATABASE " + name + " WITH (FORCE)") })
	return sourceOf(t, name)
}

// A loan is one of a few numbered databases. They stay on the server, since making and
// migrating one costs more than most tests do. While a process has any on loan, it keeps the
// others too, with their connections, since a new connection is slow to empty a database.
type loan struct {
	name string
	// server holds the lock that keeps the database from other processes.
	server, inside connection
}

var loans struct {
	sync.Mutex
	idle  []*loan
	inUse int
}

// takeLoan returns an idle loan, or else an empty one.
func takeLoan() *loan {
	loans.Lock()
	defer loans.Unlock()
	l := &loan{}
	if loans.inUse++; len(loans.idle) > 0 {
		l, loans.idle = loans.idle[0], loans.idle[1:]
	}
	return l
}

// giveBack closes every connection once the last loan is back, so that none outlives the tests.
func (l *loan) giveBack() {
	loans.Lock()
	defer loans.Unlock()
	loans.idle = append(loans.idle, l)
	if loans.inUse--; loans.inUse > 0 {
		return
	}
	for _, idle := range loans.idle {
		idle.inside.close()
		idle.server.close()
	}
	loans.idle = nil
}

func borrowPostgres(t testing.TB) string {
	t.Helper()
	l := takeLoan()
	t.Cleanup(l.giveBack)
	if l.server.t, l.inside.t = t, t; l.name == "" {
		l.server = connect(t, os.Getenv(serverVariable))
		// A lock holds within one database, so that database's name is part of the name.
		l.name = l.server.value(`SELECT 'xiangqi_test_' || left(md5(current_database()), 4) || '_' || n FROM generate_series(1, 1000) n
			WHERE pg_try_advisory_lock(hashtext('xiangqi_test'), n) LIMIT 1`)
	}
	source := sourceOf(t, l.name)
	if l.inside.conn == nil || l.inside.conn.Ping(context.Background()) != nil {
		if l.server.value("SELECT COUNT(*)::text FROM pg_database WHERE datname = $1", l.name) == "0" {
			l.server.exec("CREATE DATABASE " + l.name)
		}
		l.inside = connect(t, source)
	}
	if !l.inside.emptyIfCurrent() {
		l.server.exec("DROP DATABASE " + l.name + " WITH (FORCE)")
		l.server.exec("CREATE DATABASE " + l.name)
		if err := migrate(source); err != nil {
			t.Fatal(err)
		}
		l.inside.close()
		l.inside = connect(t, source)
		l.inside.exec("COMMENT ON TABLE goose_db_version IS '" + l.inside.stamp() + "'")
	}
	return source
}

// emptyIfCurrent deletes every row and restarts every id, unless the migrations
// or a test have changed the tables since they were made.
func (c connection) emptyIfCurrent() bool {
	c.t.Helper()
	// A test that was killed may have left a transaction open.
	c.exec(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`)
	if c.value("SELECT COALESCE(obj_description(to_regclass('goose_db_version'), 'pg_class'), '')") != c.stamp() {
		return false
	}
	// In one statement, so that foreign keys are checked only once all rows have gone. With a parameter, it is planned once.
	const ours = " FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relname NOT LIKE 'goose%' AND relkind = "
	c.exec(c.value("SELECT 'WITH ' || string_agg(format('t%s AS (DELETE FROM %I)', oid, relname), ', ')"+ours+"'r'")+
		" SELECT setval(oid, $1, FALSE)"+ours+"'S'", 1)
	return true
}

// stamp sums up today's tables, and those that the database has.
func (c connection) stamp() string {
	c.t.Helper()
	wanted, err := schema()
	if err != nil {
		c.t.Fatal(err)
	}
	found := c.value(`SELECT COALESCE(string_agg(concat_ws(' ', relname, relnatts, relchecks), ',' ORDER BY relname), '')
		FROM pg_class WHERE relnamespace = 'public'::regnamespace`)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(wanted+found)))
}

// schema returns the statements that today's migrations leave in a SQLite file, and the migrations' numbers.
var schema = sync.OnceValues(func() (statements string, err error) {
	err = withTempFile(func(path string) error {
		db, err := store.Open(context.Background(), path)
		if err != nil {
			return err
		}
		defer db.Close()
		return db.Read(context.Background(), func(tx *store.Tx) error {
			return tx.Row([]any{&statements}, "SELECT group_concat(sql) || (SELECT group_concat(version_id) FROM goose_db_version) FROM sqlite_master")
		})
	})
	return statements, err
})

func sourceOf(t testing.TB, name string) string {
	t.Helper()
	address, err := url.Parse(os.Getenv(serverVariable))
	if err != nil {
		t.Fatalf("%s is not a URL", serverVariable)
	}
	address.Path = "/" + name
	return address.String()
}

// A connection ends its test at the first error.
type connection struct {
	t    testing.TB
	conn *pgx.Conn
}

func connect(t testing.TB, source string) connection {
	t.Helper()
	conn, err := pgx.Connect(context.Background(), source)
	if err != nil {
		t.Fatal(err)
	}
	return connection{t, conn}
}

func (c connection) close() {
	if c.conn != nil {
		c.conn.Close(context.Background())
	}
}

func (c connection) exec(statement string, args ...any) {
	c.t.Helper()
	if _, err := c.conn.Exec(context.Background(), statement, args...); err != nil {
		c.t.Fatal(err)
	}
}

func (c connection) value(query string, args ...any) (value string) {
	c.t.Helper()
	if err := c.conn.QueryRow(context.Background(), query, args...).Scan(&value); err != nil {
		c.t.Fatal(err)
	}
	return value
}
