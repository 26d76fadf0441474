package store

import (
	"errors"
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

// A Heartbeat records when the bot could last be reached on a platform. The
// platform's own clock is the wall clock less its Downtime.
type Heartbeat struct {
	Platform string
	SeenAt   time.Time
	Downtime time.Duration
}

func (h *Heartbeat) fields() []any { return []any{&h.Platform, instant{&h.SeenAt}, span{&h.Downtime}} }

// Heartbeat returns a platform's heartbeat, with a zero SeenAt before the first.
func (tx *Tx) Heartbeat(platform string) (Heartbeat, error) {
	beat, err := one[Heartbeat](tx, "SELECT platform, seen_at, downtime FROM heartbeats WHERE platform = $1", platform)
	if errors.Is(err, ErrNotFound) {
		return Heartbeat{Platform: platform}, nil
	}
	return beat, err
}

// SaveHeartbeat stores h.
func (tx *Tx) SaveHeartbeat(h Heartbeat) error {
	return tx.exec(`INSERT INTO heartbeats (platform, seen_at, downtime) VALUES ($1, $2, $3)
		ON CONFLICT (platform) DO UPDATE SET seen_at = $2, downtime = $3`, h.fields()...)
}
