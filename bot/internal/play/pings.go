package play

import (
	"time"

	"xiangqibot/store"
)

// One member's challenges ping another only so often, until one is taken.
const (
	mostPings  = 3
	pingPeriod = 10 * time.Minute
)

// unannounced is the notice of a challenge that pings nobody.
const unannounced = "unannounced"

// Unannounced reports whether a challenge must not ping whom it names.
func (g *Game) Unannounced() bool { return g.Notice == unannounced }

// mayPing reports whether the acting member's challenge may ping an opponent, and counts it if so.
func (a *Actor) mayPing(opponent store.Member) (bool, error) {
	if err := a.Tx.Exec("DELETE FROM challenge_pings WHERE sent_at <= $1", a.Now.Add(-pingPeriod)); err != nil {
		return false, err
	}
	sent, err := store.Value[int](a.Tx, "SELECT COUNT(*) FROM challenge_pings WHERE "+pingsBetween, a.Member.ID, opponent.ID, opponent.Handle)
	if err != nil || sent >= mostPings {
		return false, err
	}
	return true, a.Tx.Exec("INSERT INTO challenge_pings VALUES ($1, NULLIF(CAST($2 AS BIGINT), 0), $3, $4)",
		a.Member.ID, opponent.ID, opponent.Handle, a.Now)
}

const pingsBetween = "challenger_id = $1 AND (member_id = $2 OR handle = $3 AND handle <> '')"

// clearPings lets a challenger ping the acting member again, since the member has taken their challenge.
func (a *Actor) clearPings(challengerID int64) error {
	return a.Tx.Exec("DELETE FROM challenge_pings WHERE "+pingsBetween, challengerID, a.Member.ID, a.Member.Handle)
}
