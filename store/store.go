// Package store keeps games, members and pending work in SQLite or PostgreSQL.
// Each statement is written once for both, and none knows the rules of the game.
//
// A source is the path of a SQLite file or a postgres:// URL. All access to an
// open database is through a transaction: [DB.Read] or [DB.Write].
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/mattn/go-sqlite3"
)

// ErrNotFound is returned when a row that was asked for by key does not exist.
var ErrNotFound = errors.New("not found")

const (
	// readConnections bounds the memory that page caches take.
	readConnections = 4
	// keptStatements are prepared once, on each connection.
	keptStatements = 256
	connectTimeout = 5 * time.Second
)

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	source   string
	postgres bool
	readers  *sql.DB
	writer   *sql.DB

	statements        atomic.Int64
	copyBeforeUpgrade string

	writes    chan *write
	closeOnce sync.Once
	closing   chan struct{}
	closed    chan struct{}

	// emptyLogAgain is nil unless something that was erased is still in the log.
	emptyLogAgain <-chan time.Time
}

// Open opens a source for reading and writing, creating or upgrading its tables.
//
// Before an upgrade it saves a copy as the SQLite file SOURCE.format-N, or for
// PostgreSQL as xiangqi.db.format-N in the working folder. It fails with
// [ErrInUse] in place of upgrading a SQLite file that another process has open.
func Open(ctx context.Context, source string) (*DB, error) {
	if err := checkMode(source); err != nil {
		return nil, err
	}
	createPrivately(source)
	db, err := connect(source)
	if err != nil {
		return nil, err
	}
	if err = db.checkAtStart(ctx); err == nil {
		err = markDamage(db.upgrade(ctx))
	}
	if err == nil {
		err = db.checkWritable()
	}
	if err != nil {
		return nil, errors.Join(err, db.closePools())
	}
	db.tidy()
	go db.writeLoop()
	return db, nil
}

// Close waits for the write in progress and closes the database.
func (db *DB) Close() error {
	db.closeOnce.Do(func() { close(db.closing) })
	<-db.closed
	return db.closePools()
}

// Statements counts those run since the database was opened, savepoints included.
func (db *DB) Statements() int64 { return db.statements.Load() }

func (db *DB) closePools() error {
	return errors.Join(db.readers.Close(), db.writer.Close())
}

// IsPostgres reports whether a source names a PostgreSQL database.
func IsPostgres(source string) bool {
	return strings.HasPrefix(source, "postgres://") || strings.HasPrefix(source, "postgresql://")
}

// connect touches nothing until a pool is used.
func connect(source string) (*DB, error) {
	db := &DB{
		source:   source,
		postgres: IsPostgres(source),
		writes:   make(chan *write),
		closing:  make(chan struct{}),
		closed:   make(chan struct{}),
	}
	if db.postgres {
		config, err := postgresConfig(source)
		if err != nil {
			return nil, err
		}
		connector := pipelineConnector{stdlib.GetConnector(*config)}
		db.writer, db.readers = sql.OpenDB(connector), sql.OpenDB(connector)
	} else {
		// A deferred transaction that starts to write fails at once if another
		// process has written meanwhile; an immediate one waits its turn.
		db.writer = openSQLite(source, "_txlock=immediate&_journal_mode=WAL&_synchronous=FULL&_secure_delete=on")
		db.readers = openSQLite(source, "_query_only=on")
	}
	db.readers.SetMaxOpenConns(readConnections)
	db.readers.SetMaxIdleConns(readConnections)
	return db, nil
}

// connectExisting is connect for work that must not create a file.
func connectExisting(source string) (*DB, error) {
	if !IsPostgres(source) {
		if _, err := os.Stat(source); err != nil {
			return nil, err
		}
	}
	return connect(source)
}

func postgresConfig(source string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(source)
	if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	return config, nil
}

// sqliteDriver keeps savepoints' journals in memory. They would otherwise spill into temporary files.
const sqliteDriver = "xiangqibot-sqlite3"

func init() {
	sql.Register(sqliteDriver, &sqlite3.SQLiteDriver{ConnectHook: func(conn *sqlite3.SQLiteConn) error {
		_, err := conn.Exec("PRAGMA temp_store = MEMORY", nil)
		return err
	}})
}

// openSQLite escapes the path, in which ? # and % are ordinary characters.
func openSQLite(path, settings string) *sql.DB {
	pool, err := sql.Open(sqliteDriver, fmt.Sprintf("file:%s?_foreign_keys=on&_busy_timeout=5000&_stmt_cache_size=%d&%s", url.PathEscape(path), keptStatements, settings))
	if err != nil {
		panic(fmt.Sprint("store: the SQLite driver is not linked in: ", err))
	}
	return pool
}
