package puzzle

import (
	"errors"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/store"
)

// joinSolvers puts the sender among the server's solvers. Its leaderboard and its
// daily card then count what they solve anywhere, their private chat included.
func joinSolvers(r *command.Request) error {
	joined, err := store.Values[int64](r.Tx, "INSERT INTO server_solvers VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING server_id", r.Server.ID, r.Member.ID)
	if len(joined) == 0 {
		return err
	}
	return refreshDailyCards(r)
}

// noteDailyResult keeps only a member's first result, since they can start again after seeing the solution.
func noteDailyResult(r *command.Request, a *Attempt) error {
	if !a.Finished {
		return nil
	}
	day, isDaily := dailiesAround(r.Now)[a.Task.ID]
	if !isDaily {
		return nil
	}
	noted, err := store.Values[bool](r.Tx, "INSERT INTO daily_results VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING solved", r.Member.ID, day, a.Feedback == Solved)
	if len(noted) == 0 || !noted[0] {
		return err
	}
	const keptDays = 7
	return errors.Join(r.Tx.Exec("DELETE FROM daily_results WHERE member_id = $1 AND day < $2", r.Member.ID, day-keptDays), refreshDailyCards(r))
}

// refreshDailyCards refreshes each daily card that counts the sender among its solvers.
func refreshDailyCards(r *command.Request) error {
	servers, err := store.Values[int64](r.Tx, `SELECT s.server_id FROM server_solvers s JOIN daily_puzzles d ON d.server_id = s.server_id
		JOIN daily_results r ON r.member_id = s.member_id AND day = posted_day WHERE s.member_id = $1 AND solved`, r.Member.ID)
	for i := 0; i < len(servers) && err == nil; i++ {
		err = outbox.Card{Kind: dailyCard, SubjectID: servers[i]}.Refresh(r.Change)
	}
	return err
}

func countSolvers(tx *store.Tx, serverID, day int64) (int, error) {
	return store.Value[int](tx, `SELECT COUNT(*) FROM server_solvers s JOIN daily_results r ON r.member_id = s.member_id
		WHERE server_id = $1 AND day = $2 AND solved`, serverID, day)
}
