package store

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// linger is how long the end of a read waits to be sent with the start of the next.
	linger = 2 * time.Millisecond
	// largestBatch is about how many bytes of arguments are held back.
	largestBatch = 64 << 10
)

var errAborted = errors.New("an earlier statement of the transaction failed")

// A pipeline is a connection to PostgreSQL that saves round trips, which cost
// more than most statements do. In a transaction, a statement that returns no
// rows is held back until the next one that does, and its error is reported there.
// Nothing is lost by that, since PostgreSQL runs no statement after one that fails.
type pipeline struct {
	*stdlib.Conn
	inTransaction, readOnly bool

	prepared map[string]*pgconn.StatementDescription
	encoder  pgx.ExtendedQueryBuilder
	batch    pgconn.Batch
	// held counts the statements in batch, and size their arguments' bytes.
	held, size int
	// ending is set while a read's rollback is held back. When it fires, it sends the rollback and closes ended.
	ending *time.Timer
	ended  chan struct{}
}

type pipelineConnector struct{ driver.Connector }

func (c pipelineConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &pipeline{Conn: conn.(*stdlib.Conn), prepared: map[string]*pgconn.StatementDescription{}}, nil
}

func (p *pipeline) BeginTx(_ context.Context, options driver.TxOptions) (driver.Tx, error) {
	begin := "begin"
	if p.readOnly = options.ReadOnly; p.readOnly {
		begin = "begin isolation level repeatable read read only"
	}
	err := p.hold(begin, nil)
	p.inTransaction = err == nil
	return p, err
}

func (p *pipeline) Commit() error {
	// PostgreSQL would answer the commit of a failed transaction with a rollback, and no error.
	if err := p.settle(); err != nil {
		return errors.Join(err, p.Rollback())
	}
	p.inTransaction = false
	_, err := p.Conn.ExecContext(context.Background(), "commit", nil)
	return err
}

func (p *pipeline) Rollback() error {
	p.inTransaction, p.batch, p.held, p.size = false, pgconn.Batch{}, 0, 0
	if err := p.hold("rollback", nil); err != nil || !p.readOnly {
		return cmp.Or(err, p.flush())
	}
	ended := make(chan struct{})
	p.ended, p.ending = ended, time.AfterFunc(linger, func() {
		defer close(ended)
		_ = p.flush() // If this fails, ResetSession refuses the connection.
	})
	return nil
}

// ResetSession comes before each use of a connection that has been used before.
func (p *pipeline) ResetSession(ctx context.Context) error {
	if p.stopLingering() {
		return nil
	}
	return p.Conn.ResetSession(ctx)
}

func (p *pipeline) Close() error {
	p.stopLingering()
	return p.Conn.Close()
}

// stopLingering reports whether the end of the last read is still held back.
func (p *pipeline) stopLingering() bool {
	ending := p.ending
	if p.ending = nil; ending == nil {
		return false
	} else if ending.Stop() {
		return true
	}
	<-p.ended
	return false
}

// ExecContext takes an empty statement as a call to send what is held back.
func (p *pipeline) ExecContext(ctx context.Context, statement string, args []driver.NamedValue) (driver.Result, error) {
	switch {
	case statement == "":
		return driver.ResultNoRows, p.settle()
	case !p.inTransaction || p.readOnly || len(args) == 0 && !strings.HasPrefix(statement, "SAVEPOINT"):
		// Text without arguments may be several statements, which cannot be prepared.
		if err := p.flush(); err != nil {
			return nil, err
		}
		return p.Conn.ExecContext(ctx, statement, args)
	}
	return driver.ResultNoRows, p.hold(statement, args)
}

func (p *pipeline) QueryContext(ctx context.Context, statement string, args []driver.NamedValue) (driver.Rows, error) {
	if err := p.hold(statement, args); err != nil {
		return nil, err
	}
	results, count := p.send(ctx)
	for ; results.NextResult(); count-- {
		if count == 1 {
			return pipelineRows{results, p.Conn.Conn().TypeMap()}, nil
		}
		_, _ = results.ResultReader().Close() // Its error is that of results too.
	}
	return nil, cmp.Or(results.Close(), io.ErrUnexpectedEOF)
}

// hold adds a statement to the batch. Its arguments are encoded at once, since they may point at fields that change.
func (p *pipeline) hold(statement string, args []driver.NamedValue) error {
	described, err := p.describe(statement)
	if err == nil && p.size > largestBatch {
		err = p.flush()
	}
	if err != nil {
		return err
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	if err := p.encoder.Build(p.Conn.Conn().TypeMap(), described, values); err != nil {
		return err
	}
	p.batch.ExecStatement(described, p.encoder.ParamValues, p.encoder.ParamFormats, slices.Clone(p.encoder.ResultFormats))
	p.held++
	for _, value := range p.encoder.ParamValues {
		p.size += len(value)
	}
	return nil
}

func (p *pipeline) describe(statement string) (described *pgconn.StatementDescription, err error) {
	if described = p.prepared[statement]; described != nil {
		return described, nil
	}
	// Preparing can fail the transaction, so it must come after the savepoint that may be held back.
	if err := p.flush(); err != nil {
		return nil, err
	}
	ctx, conn := context.Background(), p.Conn.Conn()
	if len(p.prepared) >= keptStatements && conn.PgConn().TxStatus() != 'E' {
		clear(p.prepared)
		if err := conn.DeallocateAll(ctx); err != nil {
			return nil, err
		}
	}
	if described, err = conn.Prepare(ctx, statement, statement); err == nil {
		p.prepared[statement] = described
	}
	return described, err
}

func (p *pipeline) send(ctx context.Context) (results *pgconn.MultiResultReader, count int) {
	results, count = p.Conn.Conn().PgConn().ExecBatch(ctx, &p.batch), p.held
	p.batch, p.held, p.size = pgconn.Batch{}, 0, 0
	return results, count
}

func (p *pipeline) flush() error {
	if p.held == 0 {
		return nil
	}
	results, _ := p.send(context.Background())
	return results.Close()
}

// settle is flush, but also reports a failure that was passed over.
func (p *pipeline) settle() error {
	err := p.flush()
	if err == nil && p.Conn.Conn().PgConn().TxStatus() == 'E' {
		return errAborted
	}
	return err
}

// pipelineRows are those of the last statement of a batch.
type pipelineRows struct {
	*pgconn.MultiResultReader
	types *pgtype.Map
}

// Columns leaves out the names, which nothing here reads.
func (r pipelineRows) Columns() []string {
	return make([]string, len(r.ResultReader().FieldDescriptions()))
}

func (r pipelineRows) Next(values []driver.Value) (err error) {
	row := r.ResultReader()
	if !row.NextRow() {
		return cmp.Or(r.Close(), io.EOF)
	}
	for i, raw := range row.Values() {
		column := row.FieldDescriptions()[i]
		kind, known := r.types.TypeForOID(column.DataTypeOID)
		if values[i] = nil; raw != nil && known {
			values[i], err = kind.Codec.DecodeDatabaseSQLValue(r.types, kind.OID, column.Format, raw)
		} else if raw != nil {
			values[i] = string(raw)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
