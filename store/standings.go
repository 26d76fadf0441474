package store

import "time"

// A Rating is a member's Glicko-2 rating in one server.
type Rating struct {
	ServerID, MemberID            int64
	Rating, Deviation, Volatility float64
	Games                         int
	PlayedAt                      time.Time
}

const ratingColumns = "server_id, member_id, rating, deviation, volatility, games, played_at"

func (r *Rating) fields() []any {
	return []any{&r.ServerID, &r.MemberID, &r.Rating, &r.Deviation, &r.Volatility, &r.Games, instant{&r.PlayedAt}}
}

// Rating returns a member's rating in a server.
func (tx *Tx) Rating(serverID, memberID int64) (Rating, error) {
	return one[Rating](tx, "SELECT "+ratingColumns+" FROM ratings WHERE server_id = $1 AND member_id = $2", serverID, memberID)
}

func (r *Rating) save(tx *Tx) error { return tx.upsert("ratings", ratingColumns, 2, r.fields()) }

// Leaders returns a server's highest ratings, best first.
func (tx *Tx) Leaders(serverID int64, count int) ([]Rating, error) {
	return all[Rating](tx, "SELECT "+ratingColumns+" FROM ratings WHERE server_id = $1 AND games > 0 ORDER BY rating DESC LIMIT $2",
		serverID, count)
}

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
func (tx *Tx) RatingChanges(gameID int64) ([]RatingChange, error) {
	return all[RatingChange](tx, "SELECT "+ratingChangeColumns+" FROM rating_changes WHERE game_id = $1", gameID)
}

func (c *RatingChange) save(tx *Tx) error {
	return tx.upsert("rating_changes", ratingChangeColumns, 2, c.fields())
}

// DeleteRatingChanges forgets what a game did to its players' ratings.
func (tx *Tx) DeleteRatingChanges(gameID int64) error {
	return tx.exec("DELETE FROM rating_changes WHERE game_id = $1", gameID)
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
func (tx *Tx) Tallies(serverID, memberID int64) ([]Tally, error) {
	return all[Tally](tx, "SELECT "+tallyColumns+" FROM tallies WHERE server_id = $1 AND member_id = $2 ORDER BY level", serverID, memberID)
}

func (t *Tally) save(tx *Tx) error { return tx.upsert("tallies", tallyColumns, 3, t.fields()) }
