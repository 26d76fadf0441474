package store

import (
	"errors"
	"time"
)

// A Heartbeat records when the bot could last be reached on a platform. The
// platform's own clock is the wall clock less its Downtime.
type Heartbeat struct {
	Platform string
	SeenAt   time.Time
	Downtime time.Duration
}

const heartbeatColumns = "platform, seen_at, downtime"

func (h *Heartbeat) fields() []any { return []any{&h.Platform, instant{&h.SeenAt}, span{&h.Downtime}} }

// Heartbeat returns a platform's heartbeat, with a zero SeenAt before the first.
func (tx *Tx) Heartbeat(platform string) (Heartbeat, error) {
	beat, err := one[Heartbeat](tx, "SELECT "+heartbeatColumns+" FROM heartbeats WHERE platform = $1", platform)
	if errors.Is(err, ErrNotFound) {
		return Heartbeat{Platform: platform}, nil
	}
	return beat, err
}

func (h *Heartbeat) save(tx *Tx) error {
	return tx.upsert("heartbeats", heartbeatColumns, 1, h.fields())
}
