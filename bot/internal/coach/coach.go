// Package coach helps members to play better: it judges positions and games,
// sets puzzles, and rations the search time that all this takes. It words
// nothing and sends nothing.
package coach

import (
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// quotaPeriod is the time over which a member's quota comes back.
const quotaPeriod = time.Hour

// Charge takes search time from a member's quota for the hour, or says when to
// come back. The quota refills steadily, and a full one covers any one request.
func Charge(tx *store.Tx, memberID int64, cost, quota time.Duration, now time.Time) error {
	until, err := tx.CoachingDebt(memberID)
	if err != nil {
		return err
	}
	price := quotaPeriod
	if cost < quota {
		price = time.Duration(float64(quotaPeriod) * float64(cost) / float64(quota))
	}
	debt := max(until.Sub(now), 0) + price
	if debt > quotaPeriod {
		return text.Refuse("quota-spent", "Time", text.Duration(debt-quotaPeriod))
	}
	return tx.SaveCoachingDebt(memberID, now.Add(debt))
}
