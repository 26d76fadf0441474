// Package store keeps games, members and pending work in SQLite or PostgreSQL.
// It holds every SQL statement, each written once for both, and knows nothing
// of the rules of the game.
//
// All access is through a transaction: [DB.Read] or [DB.Write].
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"strings"

	_ "github.com/jackc/pgx/v5/stdlib" // registers "pgx"
	_ "github.com/mattn/go-sqlite3"    // registers "sqlite3"
)

// ErrNotFound is returned when a row that was asked for by key does not exist.
var ErrNotFound = errors.New("not found")

// readConnections bounds the memory that page caches take.
const readConnections = 4

// A DB is an open database. It is safe for concurrent use.
type DB struct {
	postgres bool
	readers  *sql.DB
	writer   *sql.DB

	writes  chan *write
	closing chan struct{}
	closed  chan struct{}
}

// Open opens the SQLite file or the postgres:// URL named by source, creating
// or upgrading its tables.
func Open(ctx context.Context, source string) (*DB, error) {
	db, err := connect(source)
	if err != nil {
		return nil, err
	}
	if err := db.migrate(ctx); err != nil {
		return nil, errors.Join(err, db.closePools())
	}
	go db.writeLoop()
	return db, nil
}

// Close waits for the write in progress and closes the database.
func (db *DB) Close() error {
	close(db.closing)
	<-db.closed
	return db.closePools()
}

func (db *DB) closePools() error {
	return errors.Join(db.readers.Close(), db.writer.Close())
}

func connect(source string) (*DB, error) {
	db := &DB{
		postgres: isPostgres(source),
		writes:   make(chan *write),
		closing:  make(chan struct{}),
		closed:   make(chan struct{}),
	}
	driver, forWriting, forReading := "pgx", source, source
	if !db.postgres {
		driver = "sqlite3"
		// A deferred transaction that starts to write fails at once if another
		// process has written meanwhile; an immediate one waits its turn.
		forWriting = sqliteSource(source) + "&_txlock=immediate&_journal_mode=WAL&_synchronous=FULL&_secure_delete=on"
		forReading = sqliteSource(source) + "&_query_only=on"
	}
	var err error
	if db.writer, err = sql.Open(driver, forWriting); err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	if db.readers, err = sql.Open(driver, forReading); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database: %w", err), db.writer.Close())
	}
	db.readers.SetMaxOpenConns(readConnections)
	db.readers.SetMaxIdleConns(readConnections)
	return db, nil
}

func isPostgres(source string) bool {
	return strings.HasPrefix(source, "postgres://") || strings.HasPrefix(source, "postgresql://")
}

// sqliteSource escapes the path, in which ? # and % are ordinary characters.
func sqliteSource(path string) string {
	return "file:" + url.PathEscape(path) + "?_foreign_keys=on&_busy_timeout=5000"
}
