// Package uptime is the clock that deadlines are kept on. It stands still while
// members cannot reach the bot, so an outage moves every deadline without a
// write to any of them.
package uptime

import (
	"time"

	"xiangqibot/store"
)

const (
	// Interval is how often [Beat] is due while a platform is online.
	Interval = 5 * time.Second
	// Outage is the shortest silence that counts as downtime.
	Outage = 3 * Interval
)

// Beat records that members can reach the bot on a platform.
func Beat(tx *store.Tx, platform string, now time.Time) error { return beat(tx, platform, now, Outage) }

// Miss records that members cannot reach the bot, or could not until just now. All
// the time since the last heartbeat is downtime, however short.
func Miss(tx *store.Tx, platform string, now time.Time) error { return beat(tx, platform, now, 0) }

func beat(tx *store.Tx, platform string, now time.Time, allowed time.Duration) error {
	last, err := Last(tx, platform)
	if err != nil {
		return err
	}
	lost := lostSince(last, now, allowed)
	if lost < 0 {
		// Jobs are due by the system's clock, which has been put back.
		if err := tx.Exec("UPDATE jobs SET due_at = due_at + $2 WHERE platform = $1", platform, lost); err != nil {
			return err
		}
	}
	return (&Heartbeat{Platform: platform, SeenAt: now, Downtime: last.Downtime + lost}).Save(tx)
}

// lostSince returns the downtime that no heartbeat has ended yet. A system clock
// that jumps ahead looks like an outage, so one that is put back undoes as much.
func lostSince(last Heartbeat, now time.Time, allowed time.Duration) time.Duration {
	if silence := now.Sub(last.SeenAt); !last.SeenAt.IsZero() && silence.Abs() > allowed {
		return silence
	}
	return 0
}

// Lose adds to the downtime of those of a platform's servers that cannot reach
// the bot while others can. Private chats are together the server "".
func Lose(tx *store.Tx, platform string, reaches func(server string) bool, lost time.Duration) error {
	servers, err := store.Rows(tx, func(s *store.Server) []any { return []any{&s.ID, &s.OutsideID} },
		"SELECT id, outside_id FROM servers WHERE platform = $1 AND owner_id IS NULL AND outside_id IS NOT NULL", platform)
	if err == nil && !reaches("") {
		err = tx.Exec("UPDATE servers SET downtime = downtime + $2 WHERE platform = $1 AND owner_id IS NOT NULL", platform, lost)
	}
	for _, server := range servers {
		if err == nil && !reaches(server.OutsideID) {
			err = tx.Exec("UPDATE servers SET downtime = downtime + $2 WHERE id = $1", server.ID, lost)
		}
	}
	return err
}

// At returns what a server's clock shows at a moment.
func At(tx *store.Tx, serverID int64, now time.Time) (time.Time, error) {
	shown, _, err := read(tx, serverID, now)
	return shown, err
}

// Start is [At] for setting a deadline. Downtime counts from a heartbeat, and a
// short run can end before its first, so it stores one if there is none.
func Start(tx *store.Tx, serverID int64, now time.Time) (time.Time, error) {
	shown, last, err := read(tx, serverID, now)
	if err == nil && last.SeenAt.IsZero() {
		err = Beat(tx, last.Platform, now)
	}
	return shown, err
}

func read(tx *store.Tx, serverID int64, now time.Time) (shown time.Time, last Heartbeat, err error) {
	var own time.Duration
	err = tx.Row([]any{&last.Platform, &own, &last.SeenAt, &last.Downtime},
		`SELECT s.platform, s.downtime, h.seen_at, h.downtime
		FROM servers s LEFT JOIN heartbeats h ON h.platform = s.platform WHERE s.id = $1`, serverID)
	return now.Add(-own - last.Downtime - lostSince(last, now, Outage)).Truncate(time.Millisecond), last, err
}
