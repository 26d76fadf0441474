package fairplay

import (
	"slices"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// GuardProblem is [Guard] for a problem that a member has set, which only [CheckFor] heeds.
func GuardProblem(tx *store.Tx, problemID int64, position engine.Position) error {
	return guardAround(tx, "guarded_problems (problem_id, position)", problemID, position)
}

// ReleaseProblem opens the gate on a problem whose solution has been shown.
func ReleaseProblem(tx *store.Tx, problemID int64) error {
	return tx.Exec("DELETE FROM guarded_problems WHERE problem_id = $1", problemID)
}

// CheckFor is [Check] for one member. It also refuses a problem that is open in a server
// of theirs, unless they have set it or solved it.
func CheckFor(tx *store.Tx, memberID int64, positions ...engine.Position) error {
	if err := Check(tx, positions...); err != nil {
		return err
	}
	for chunk := range slices.Chunk(outOfBook(positions), keysPerQuery) {
		guarded, err := store.Value[bool](tx, `SELECT EXISTS (SELECT 1 FROM guarded_problems JOIN problems p ON p.id = problem_id
			JOIN channels c ON c.id = p.channel_id JOIN server_members m ON m.server_id = c.server_id AND m.member_id = $1
			WHERE p.member_id <> $1 AND NOT EXISTS (SELECT 1 FROM problem_attempts a WHERE a.problem_id = p.id AND a.member_id = $1 AND place > 0)
			AND position IN (`+store.Parameters(2, len(chunk))+"))", withKeys(memberID, chunk)...)
		if err != nil {
			return err
		} else if guarded {
			return text.Refuse("fair-play-problem")
		}
	}
	return nil
}
