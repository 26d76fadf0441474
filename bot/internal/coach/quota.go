package coach

import (
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// quotaPeriod is the time over which a member's quota comes back.
const quotaPeriod = time.Hour

// A Quota is the working time that one member may take in an hour. It refills
// steadily, and a full one covers any one request.
type Quota time.Duration

// Charge takes time from a member's quota, or says when to come back.
func (q Quota) Charge(tx *store.Tx, memberID int64, cost time.Duration, now time.Time) error {
	debt, err := q.debtAfter(tx, memberID, cost, now)
	if err != nil {
		return err
	}
	if debt > quotaPeriod {
		return text.Refuse("quota-spent", "Time", text.Duration(debt-quotaPeriod))
	}
	return saveDebt(tx, memberID, now.Add(debt))
}

// Correct charges for time that has been taken already, and never refuses. A negative cost is a refund.
func (q Quota) Correct(tx *store.Tx, memberID int64, cost time.Duration, now time.Time) error {
	debt, err := q.debtAfter(tx, memberID, cost, now)
	if err != nil {
		return err
	}
	return saveDebt(tx, memberID, now.Add(min(debt, longestDebt)))
}

// longestDebt is the most that a member can owe. A longer debt comes from a wrong system clock, and is dropped.
const longestDebt = 2 * quotaPeriod

// debtAfter returns how long the quota would take to refill.
func (q Quota) debtAfter(tx *store.Tx, memberID int64, cost time.Duration, now time.Time) (time.Duration, error) {
	until, err := store.Value[time.Time](tx, "SELECT busy_until FROM coaching_debts WHERE member_id = $1", memberID)
	debt := max(until.Sub(now), 0)
	if debt > longestDebt {
		debt = 0
	}
	return debt + time.Duration(float64(quotaPeriod)*min(max(float64(cost)/float64(q), -1), 1)), store.UnlessMissing(err)
}

// saveDebt stores when the coaching that a member has had will have been paid off.
func saveDebt(tx *store.Tx, memberID int64, until time.Time) error {
	return tx.Upsert("coaching_debts", "member_id, busy_until", 1, []any{memberID, until})
}
