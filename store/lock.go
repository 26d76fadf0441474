package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// ErrLocked is returned by [TryLock] while another process holds the lock.
var ErrLocked = errors.New("another process holds the lock")

const (
	lockCheckInterval = time.Second
	// A holder that cannot reach the server lets go after lockGrace, which is
	// before the server gives its lock to another after lockExpiry.
	lockGrace  = 10 * time.Second
	lockExpiry = "15s"
)

// A Lock is held by one process of all that share a PostgreSQL database. It is
// free again at once if that process dies, and in seconds if its machine does.
type Lock struct {
	config     *pgx.ConnConfig
	name       string
	connection *pgx.Conn
	release    context.CancelFunc
	ended      chan struct{}
}

// TryLock takes the lock of a name in the database at a postgres:// URL. It needs
// no tables, so it can be taken before they are upgraded.
func TryLock(ctx context.Context, source, name string) (*Lock, error) {
	config, err := postgresConfig(source)
	if err != nil {
		return nil, err
	}
	l := &Lock{config: config, name: name, ended: make(chan struct{})}
	if err := l.take(ctx); err != nil {
		return nil, err
	}
	ctx, l.release = context.WithCancel(context.WithoutCancel(ctx))
	go l.keep(ctx)
	return l, nil
}

// Ended is closed once the lock is released or lost.
func (l *Lock) Ended() <-chan struct{} { return l.ended }

// Release frees the lock, if it is still held.
func (l *Lock) Release() {
	l.release()
	<-l.ended
}

func (l *Lock) take(ctx context.Context) error {
	connection, err := pgx.ConnectConfig(ctx, l.config)
	if err != nil {
		return err
	}
	var taken bool
	err = connection.QueryRow(ctx, `SELECT pg_try_advisory_lock(hashtextextended(concat('xiangqibot ', current_schema(), ' ', $1::text), 0)),
		set_config('idle_session_timeout', $2, FALSE)`, l.name, lockExpiry).Scan(&taken, nil)
	if err == nil && !taken {
		err = fmt.Errorf("%w %q", ErrLocked, l.name)
	}
	if err != nil {
		connection.Close(ctx)
		return err
	}
	l.connection = connection
	return nil
}

// keep shows the server that the holder lives. If the server restarts, it takes
// the lock again, unless another process is quicker.
func (l *Lock) keep(ctx context.Context) {
	defer close(l.ended)
	defer func() { l.connection.Close(context.WithoutCancel(ctx)) }()
	for confirmed := time.Now(); time.Since(confirmed) < lockGrace; {
		select {
		case <-time.After(lockCheckInterval):
		case <-ctx.Done():
			return
		}
		limited, cancel := context.WithDeadline(ctx, confirmed.Add(lockGrace))
		err := l.connection.Ping(limited)
		if err != nil {
			l.connection.Close(limited)
			err = l.take(limited)
		}
		cancel()
		if errors.Is(err, ErrLocked) {
			return
		} else if err == nil {
			confirmed = time.Now()
		}
	}
}
