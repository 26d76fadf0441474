package play

import (
	"time"

	"xiangqibot/store"
)

// A Rating is a member's Glicko-2 rating in one server.
type Rating struct {
	ServerID, MemberID            int64
	Rating, Deviation, Volatility float64
	Games                         int
	PlayedAt                      time.Time
}

const ratingColumns = "server_id, member_id, rating, deviation, volatility, games, played_at"

func (r *Rating) fields() []any {
	return []any{&r.ServerID, &r.MemberID, &r.Rating, &r.Deviation, &r.Volatility, &r.Games, &r.PlayedAt}
}

// RatingOf returns a member's rating in a server.
func RatingOf(tx *store.Tx, serverID, memberID int64) (Rating, error) {
	return store.One(tx, (*Rating).fields, "SELECT "+ratingColumns+" FROM ratings WHERE server_id = $1 AND member_id = $2", serverID, memberID)
}

// Save inserts or replaces the rating.
func (r *Rating) Save(tx *store.Tx) error { return tx.Upsert("ratings", ratingColumns, 2, r.fields()) }

// A RatingChange is what one game added to one player's rating.
type RatingChange struct {
	GameID, MemberID int64
	// Reached is the rating after the game.
	Reached                       float64
	Rating, Deviation, Volatility float64
}

const ratingChangeColumns = "game_id, member_id, reached, rating, deviation, volatility"

func (c *RatingChange) fields() []any {
	return []any{&c.GameID, &c.MemberID, &c.Reached, &c.Rating, &c.Deviation, &c.Volatility}
}

// RatingChanges returns what a game did to its players' ratings.
func RatingChanges(tx *store.Tx, gameID int64) ([]RatingChange, error) {
	return store.Rows(tx, (*RatingChange).fields, "SELECT "+ratingChangeColumns+" FROM rating_changes WHERE game_id = $1", gameID)
}

// Save inserts or replaces the change.
func (c *RatingChange) Save(tx *store.Tx) error {
	return tx.Upsert("rating_changes", ratingChangeColumns, 2, c.fields())
}

// deleteRatingChanges forgets what a game did to its players' ratings.
func deleteRatingChanges(tx *store.Tx, gameID int64) error {
	return tx.Exec("DELETE FROM rating_changes WHERE game_id = $1", gameID)
}

// A Tally is a member's record in one server against one level of the bot, or
// against members at level 0.
type Tally struct {
	ServerID, MemberID int64
	Level              int
	// AssistedWins counts those of the wins that had a hint or an undo.
	Wins, AssistedWins, Draws, Losses int
	// Streak counts the latest wins in a row, or losses below zero.
	Streak int
}

const tallyColumns = "server_id, member_id, level, wins, assisted_wins, draws, losses, streak"

func (t *Tally) fields() []any {
	return []any{&t.ServerID, &t.MemberID, &t.Level, &t.Wins, &t.AssistedWins, &t.Draws, &t.Losses, &t.Streak}
}

// Tallies returns a member's records in a server, by level.
func Tallies(tx *store.Tx, serverID, memberID int64) ([]Tally, error) {
	return store.Rows(tx, (*Tally).fields, "SELECT "+tallyColumns+" FROM tallies WHERE server_id = $1 AND member_id = $2 ORDER BY level", serverID, memberID)
}

// Save inserts or replaces the tally.
func (t *Tally) Save(tx *store.Tx) error { return tx.Upsert("tallies", tallyColumns, 3, t.fields()) }
