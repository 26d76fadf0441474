package coach

import (
	"errors"
	"io"
	"strings"

	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// largeRecord is the size from which a record takes tens of milliseconds, and megabytes, to read.
const largeRecord = 64 << 10

// largeParses lets one large record be read at a time, which bounds their memory.
var largeParses = make(chan struct{}, 1)

// Parse reads a record that the bot has stored as PGN. A member chose its size,
// so it is read outside the transaction, which must be one that only reads.
func Parse(tx *store.Tx, pgn string) (*record.Record, error) {
	if err := tx.Release(); err != nil {
		return nil, err
	}
	if len(pgn) >= largeRecord {
		largeParses <- struct{}{}
		defer func() { <-largeParses }()
	}
	// With a start given, a record without moves is a game too.
	return record.NewReader(strings.NewReader(pgn), record.ReadOptions{Start: new(engine.Start()), Encoding: "utf-8"}).Next()
}

// ParseTyped is [Parse] for the moves of one game that a member has typed, from a start if one is given. It says what is wrong with them.
func ParseTyped(tx *store.Tx, style view.Style, start *engine.Position, moves string) (*record.Record, error) {
	if err := tx.Release(); err != nil {
		return nil, err
	}
	reader := record.NewReader(strings.NewReader(moves), record.ReadOptions{Start: start})
	read, err := reader.Next()
	fault, faulty := errors.AsType[*record.Error](err)
	switch {
	case faulty && fault.Partial != nil && fault.Ply > 0:
		return nil, text.Refuse("moves-go-wrong", "Ply", fault.Ply, "Cause", style.RecordCause(fault.Err, new(fault.Partial.Game.Position())))
	case err != nil:
		return nil, &text.Refusal{Phrase: style.RecordCause(err, nil)}
	}
	if _, err := reader.Next(); !errors.Is(err, io.EOF) {
		return nil, text.Refuse("moves-of-two-games")
	}
	return read, nil
}
