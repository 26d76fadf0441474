// Package notebook keeps each member's own mistakes and missed puzzles (错题本),
// and says when each is to come back.
package notebook

import (
	"time"

	"xiangqibot/store"
)

const day = 24 * time.Hour

// intervals are the waits before an entry is set. Solving it at the first try moves it
// on to the next wait. Solved after the last wait, it is learnt.
var intervals = [...]time.Duration{day, 3 * day, 7 * day}

const (
	// Room is how many entries a member has at most. Those noted longest ago make way.
	Room = 200
	// PerDay is how many a member is set in a day without asking for them.
	PerDay = 5
)

// MistakeKind is the name of the kind of exercise that sets a mistake. Its ID is the game, and its step the ply.
const MistakeKind = "retry"

// MemberColumn is for the Forget of the feature that deals the entries.
const MemberColumn = "notebook.member_id"

// An Entry is a puzzle, or else the move at a ply of a game.
type Entry struct {
	Puzzle string
	GameID int64
	Ply    int
}

// A Notebook is one member's, within a transaction.
type Notebook struct {
	Tx       *store.Tx
	MemberID int64
	Now      time.Time
}

// thisEntry selects an entry by the first four arguments that [Notebook.about] returns.
const thisEntry = " WHERE member_id = $1 AND puzzle = $2 AND COALESCE(game_id, 0) = $3 AND ply = $4"

func (n Notebook) about(e Entry, more ...any) []any {
	return append([]any{n.MemberID, e.Puzzle, e.GameID, e.Ply}, more...)
}

// Add notes an entry, or starts one that is there already from the beginning. It passes over a member who has been forgotten.
func (n Notebook) Add(e Entry) error {
	if err := n.Remove(e); err != nil {
		return err
	}
	err := n.Tx.Exec(`INSERT INTO notebook (member_id, puzzle, game_id, ply, due_at)
		SELECT id, $2, NULLIF(CAST($3 AS BIGINT), 0), CAST($4 AS INTEGER), CAST($5 AS BIGINT) FROM members WHERE id = $1 AND outside_id IS NOT NULL`,
		n.about(e, n.Now.Add(intervals[0]))...)
	if err != nil {
		return err
	}
	return n.Tx.Exec("DELETE FROM notebook WHERE member_id = $1 AND id NOT IN (SELECT id FROM notebook WHERE member_id = $1 ORDER BY id DESC LIMIT $2)", n.MemberID, Room)
}

// Keep notes an entry, unless it is there already.
func (n Notebook) Keep(e Entry) error {
	known, err := store.Value[bool](n.Tx, "SELECT EXISTS (SELECT 1 FROM notebook"+thisEntry+")", n.about(e)...)
	if err != nil || known {
		return err
	}
	return n.Add(e)
}

// Miss notes a wrong try, or a look at the answer. The entry comes back after the shortest wait.
func (n Notebook) Miss(e Entry) error {
	known, err := store.Values[int64](n.Tx, "UPDATE notebook SET solved = 0, due_at = $5, waiting = FALSE"+thisEntry+" RETURNING id", n.about(e, n.Now.Add(intervals[0]))...)
	if err != nil || len(known) > 0 {
		return err
	}
	return n.Add(e)
}

// Set notes that an entry is being set. If it is left alone, it comes back after the shortest wait.
func (n Notebook) Set(e Entry) error {
	return n.Tx.Exec("UPDATE notebook SET waiting = TRUE, set_at = $5, due_at = $6"+thisEntry, n.about(e, n.Now, n.Now.Add(intervals[0]))...)
}

// WasJustSet reports whether an entry has been set from the notebook within a day.
func (n Notebook) WasJustSet(e Entry) (bool, error) {
	return store.Value[bool](n.Tx, "SELECT EXISTS (SELECT 1 FROM notebook"+thisEntry+" AND set_at > $5)", n.about(e, n.Now.Add(-day))...)
}

// An Outcome is what solving an entry has come to. It is zero where that did not count.
type Outcome struct {
	Learnt bool
	// Back is when it comes back otherwise.
	Back time.Duration
}

// Solve counts only if the entry has been set from the notebook, and not missed since.
func (n Notebook) Solve(e Entry) (Outcome, error) {
	solved, err := store.Value[int](n.Tx, "SELECT solved + 1 FROM notebook"+thisEntry+" AND waiting", n.about(e)...)
	switch {
	case err != nil:
		return Outcome{}, store.UnlessMissing(err)
	case solved >= len(intervals):
		return Outcome{Learnt: true}, n.Remove(e)
	}
	return Outcome{Back: intervals[solved]},
		n.Tx.Exec("UPDATE notebook SET solved = $5, due_at = $6, waiting = FALSE"+thisEntry, n.about(e, solved, n.Now.Add(intervals[solved]))...)
}

// Remove takes an entry out, if it is there.
func (n Notebook) Remove(e Entry) error {
	return n.Tx.Exec("DELETE FROM notebook"+thisEntry, n.about(e)...)
}

// Empty takes every entry out.
func (n Notebook) Empty() error {
	return n.Tx.Exec("DELETE FROM notebook WHERE member_id = $1", n.MemberID)
}

// Contents is how a notebook stands.
type Contents struct {
	Size int
	// Due has those that have waited longest first.
	Due []Entry
	// Next is how long it is until another is due, or 0 if none will be.
	Next time.Duration
	// SetToday counts those that have been set within a day.
	SetToday int
}

// Read returns the notebook's contents.
func (n Notebook) Read() (c Contents, _ error) {
	type row struct {
		Entry
		dueAt, setAt time.Time
	}
	rows, err := store.Rows(n.Tx, func(r *row) []any { return []any{&r.Puzzle, &r.GameID, &r.Ply, &r.dueAt, &r.setAt} },
		"SELECT puzzle, COALESCE(game_id, 0), ply, due_at, set_at FROM notebook WHERE member_id = $1 ORDER BY due_at, id", n.MemberID)
	for _, r := range rows {
		if wait := r.dueAt.Sub(n.Now); wait <= 0 {
			c.Due = append(c.Due, r.Entry)
		} else if c.Next == 0 {
			c.Next = wait
		}
		if n.Now.Sub(r.setAt) < day {
			c.SetToday++
		}
	}
	c.Size = len(rows)
	return c, err
}
