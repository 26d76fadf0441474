package store

import (
	"time"
)

// NoteEvent records a platform's event, and reports whether it is new.
func (tx *Tx) NoteEvent(platform, outsideID string, now time.Time) (bool, error) {
	added, err := tx.affected("INSERT INTO events (platform, outside_id, seen_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
		platform, outsideID, instant{&now})
	return added == 1, err
}

// PruneEvents forgets up to limit of the events seen before a time, oldest first.
func (tx *Tx) PruneEvents(before time.Time, limit int) error {
	return tx.exec(`DELETE FROM events WHERE (platform, outside_id) IN (
		SELECT platform, outside_id FROM events WHERE seen_at < $1 ORDER BY seen_at LIMIT $2)`, instant{&before}, limit)
}
