package fairplay

import (
	"slices"
	"strings"

	"xiangqibot/engine"
	"xiangqibot/store"
)

// keysPerQuery keeps a statement well under both databases' limits.
const keysPerQuery = 500

// Guard closes the gate on a game's position and on each one a move further on.
func Guard(tx *store.Tx, gameID int64, position engine.Position) error {
	if err := Release(tx, gameID); err != nil {
		return err
	}
	return guardAround(tx, "guarded_positions (game_id, position)", gameID, position)
}

func guardAround(tx *store.Tx, table string, id int64, position engine.Position) error {
	keys := []uint64{likeness(position)}
	for _, move := range position.LegalMoves() {
		next, err := position.Play(move)
		if err != nil {
			return err
		}
		keys = append(keys, likeness(next))
	}
	rows := "($1, " + strings.ReplaceAll(store.Parameters(2, len(keys)), ", ", "), ($1, ") + ")"
	return tx.Exec("INSERT INTO "+table+" VALUES "+rows+" ON CONFLICT DO NOTHING", withKeys(id, keys)...)
}

// Release opens the gate on a game that has ended.
func Release(tx *store.Tx, gameID int64) error {
	return tx.Exec("DELETE FROM guarded_positions WHERE game_id = $1", gameID)
}

// A guard is the kind of game that guards a position, as that is stored.
type guard string

const (
	noGuard     guard = ""
	membersGame guard = "members"
)

// guardOf returns the kind of a game that guards any of the keys, a game between
// members before a vote. With a member's id, it looks only at that member's games.
func guardOf(tx *store.Tx, keys []uint64, memberID int64) (guard, error) {
	for chunk := range slices.Chunk(keys, keysPerQuery) {
		// With a join in place of the subquery, PostgreSQL would plan this anew each time.
		kind, err := store.Value[guard](tx, `SELECT COALESCE(MIN((SELECT kind FROM games WHERE id = game_id AND CAST($1 AS BIGINT) IN (0, red_id, black_id))), '')
			FROM guarded_positions WHERE position IN (`+store.Parameters(2, len(chunk))+")", withKeys(memberID, chunk)...)
		if err != nil || kind != noGuard {
			return kind, err
		}
	}
	return noGuard, nil
}

func withKeys(first int64, keys []uint64) []any {
	args := []any{first}
	for _, key := range keys {
		args = append(args, int64(key))
	}
	return args
}
