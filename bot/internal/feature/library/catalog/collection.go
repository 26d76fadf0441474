// Package catalog stores the library's games, loads them from files, and
// searches them. It says nothing to members.
//
// A server sees the operator's collections and its own. Where a function takes
// a server's id, [Operator] stands for the whole installation.
package catalog

import (
	"context"
	"errors"
	"time"

	"xiangqibot/store"
)

// Operator is the server id of the collections that every server sees.
const Operator = 0

// seenBy selects the ids of the collections that the server $1 sees.
const seenBy = "SELECT id FROM library_collections WHERE NOT removed AND (server_id IS NULL OR server_id = $1)"

// A Collection is games that were added under one name.
type Collection struct {
	ID, ServerID int64
	Name         string
	// Own is set on the games that were played in the server.
	Own bool
	// Removed is set while its rows are being deleted.
	Removed      bool
	Games, Bytes int64
}

func (c *Collection) fields() []any {
	return []any{&c.ID, &c.ServerID, &c.Name, &c.Own, &c.Removed, &c.Games, &c.Bytes}
}

// Collections returns the operator's and a server's, oldest first. It includes those being removed.
func Collections(tx *store.Tx, serverID int64) ([]Collection, error) {
	return store.Rows(tx, (*Collection).fields, `SELECT id, COALESCE(server_id, 0), name, own, removed, games, bytes
		FROM library_collections WHERE server_id IS NULL OR server_id = $1 ORDER BY id`, serverID)
}

// AddedBy reports whether a server, or the operator, added the collection and still has it.
func (c Collection) AddedBy(serverID int64) bool {
	return c.ServerID == serverID && !c.Own && !c.Removed
}

func (c *Collection) create(tx *store.Tx) (err error) {
	c.ID, err = store.Value[int64](tx, `INSERT INTO library_collections (server_id, name, own, removed, games, bytes)
		VALUES ($1, $2, $3, FALSE, 0, 0) RETURNING id`, store.Null(&c.ServerID), c.Name, c.Own)
	return err
}

// Hide takes a collection out of every search at once. [Purge] must follow.
func Hide(tx *store.Tx, id int64) error {
	return tx.Exec("UPDATE library_collections SET removed = TRUE WHERE id = $1", id)
}

// Purge deletes a hidden collection, a segment at a time.
func Purge(ctx context.Context, db *store.DB, id int64) (err error) {
	writer := Writer{DB: db}
	for done := false; !done && err == nil; {
		err = writer.Write(ctx, func(tx *store.Tx) error {
			segment, err := store.Value[int64](tx, `SELECT s.id FROM library_segments s
				JOIN library_collections c ON c.id = collection_id WHERE c.id = $1 AND removed LIMIT 1`, id)
			if done = errors.Is(err, store.ErrNotFound); done {
				// It may be a forgotten member's.
				tx.Erase()
				return tx.Exec("DELETE FROM library_collections WHERE id = $1 AND removed", id)
			} else if err != nil {
				return err
			}
			return errors.Join(
				tx.Exec("DELETE FROM library_games WHERE id >= $1 AND id < $2", segment*segmentSize, (segment+1)*segmentSize),
				tx.Exec("DELETE FROM library_segments WHERE id = $1", segment))
		})
	}
	return err
}

// A Writer makes a long run of writes, and leaves the database free after each
// for as long as it took. Another process that waits for a SQLite file tries
// again after about as long as it has waited, so it gets in at the next gap.
type Writer struct {
	DB   *store.DB
	next time.Time
}

// Write waits for the gap to end, and is then [store.DB.Write].
func (w *Writer) Write(ctx context.Context, change func(*store.Tx) error) error {
	const longestGap = 200 * time.Millisecond
	select {
	case <-time.After(time.Until(w.next)):
	case <-ctx.Done():
	}
	began := time.Now()
	err := w.DB.Write(ctx, change)
	w.next = time.Now().Add(min(time.Since(began), longestGap))
	return err
}
