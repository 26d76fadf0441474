package store

import (
	"slices"
	"strconv"
	"strings"
)

// keysPerQuery keeps a statement well under both databases' limits.
const keysPerQuery = 500

// GuardPositions replaces the position keys that a game keeps from the search.
func (tx *Tx) GuardPositions(gameID int64, keys []uint64) error {
	if err := tx.exec("DELETE FROM guarded_positions WHERE game_id = $1", gameID); err != nil {
		return err
	}
	for chunk := range slices.Chunk(keys, keysPerQuery) {
		rows := make([]string, len(chunk))
		for i := range rows {
			rows[i] = "($1, $" + strconv.Itoa(i+2) + ")"
		}
		insert := "INSERT INTO guarded_positions (game_id, position) VALUES " + strings.Join(rows, ", ") + " ON CONFLICT DO NOTHING"
		if err := tx.exec(insert, withKeys(gameID, chunk)...); err != nil {
			return err
		}
	}
	return nil
}

// Guarded reports whether any of the keys is guarded by a game that a member
// plays in, or by any game when memberID is 0.
func (tx *Tx) Guarded(keys []uint64, memberID int64) (bool, error) {
	for chunk := range slices.Chunk(keys, keysPerQuery) {
		var guarded bool
		err := tx.scan([]any{&guarded}, `SELECT EXISTS (
			SELECT 1 FROM guarded_positions JOIN games ON games.id = game_id
			WHERE CAST($1 AS BIGINT) IN (0, red_id, black_id) AND position IN (`+parameters(2, len(chunk))+"))",
			withKeys(memberID, chunk)...)
		if err != nil || guarded {
			return guarded, err
		}
	}
	return false, nil
}

func withKeys(first int64, keys []uint64) []any {
	args := []any{first}
	for _, key := range keys {
		args = append(args, int64(key))
	}
	return args
}
