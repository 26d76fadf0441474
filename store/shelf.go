package store

import "time"

// A ShelvedGame is one game of an upload, kept while its member picks one.
type ShelvedGame struct {
	MemberID int64
	// Place is the game's number in the upload, from 1.
	Place      int
	UploadedAt time.Time
	Tags       map[string]string
	// StartFEN is empty if the game could not be read at all.
	StartFEN string
	// Moves is in ICCS, with spaces between.
	Moves  string
	Result string
	// Fault says why the moves stop short, if they do.
	Fault string
}

const shelfColumns = "member_id, place, uploaded_at, tags, start_fen, moves, result, fault"

func (g *ShelvedGame) fields() []any {
	return []any{&g.MemberID, &g.Place, instant{&g.UploadedAt}, tagMap{&g.Tags}, &g.StartFEN, &g.Moves, &g.Result, &g.Fault}
}

// Shelve replaces what a member has on the shelf.
func (tx *Tx) Shelve(memberID int64, games []ShelvedGame) error {
	if err := tx.exec("DELETE FROM shelved_games WHERE member_id = $1", memberID); err != nil {
		return err
	}
	for _, g := range games {
		g.MemberID = memberID
		if err := tx.exec("INSERT INTO shelved_games ("+shelfColumns+") VALUES ($1, $2, $3, $4, $5, $6, $7, $8)", g.fields()...); err != nil {
			return err
		}
	}
	return nil
}

// Shelf returns up to count of a member's shelved games, from a place on.
func (tx *Tx) Shelf(memberID int64, first, count int) ([]ShelvedGame, error) {
	return all[ShelvedGame](tx, "SELECT "+shelfColumns+" FROM shelved_games WHERE member_id = $1 AND place >= $2 ORDER BY place LIMIT $3",
		memberID, first, count)
}
