package uptime

import (
	"errors"
	"time"

	"xiangqibot/store"
)

// A Heartbeat records when the bot could last be reached on a platform. The
// platform's own clock is the wall clock less its Downtime.
type Heartbeat struct {
	Platform string
	SeenAt   time.Time
	Downtime time.Duration
}

const heartbeatColumns = "platform, seen_at, downtime"

func (h *Heartbeat) fields() []any { return []any{&h.Platform, &h.SeenAt, &h.Downtime} }

// Last returns a platform's heartbeat, with a zero SeenAt before the first.
func Last(tx *store.Tx, platform string) (Heartbeat, error) {
	beat, err := store.One(tx, (*Heartbeat).fields, "SELECT "+heartbeatColumns+" FROM heartbeats WHERE platform = $1", platform)
	if errors.Is(err, store.ErrNotFound) {
		return Heartbeat{Platform: platform}, nil
	}
	return beat, err
}

// Save inserts or replaces the heartbeat.
func (h *Heartbeat) Save(tx *store.Tx) error {
	return tx.Upsert("heartbeats", heartbeatColumns, 1, h.fields())
}
