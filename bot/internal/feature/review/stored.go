package review

import (
	"encoding/json"

	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/store"
)

// A report is a review with the game that it is of.
type report struct {
	*Review
	Scene *scene.Scene
}

func loadReview(tx *store.Tx, g *play.Game) (*Review, error) {
	var notes []byte
	review := &Review{GameID: g.ID, Game: g.Course}
	err := tx.Row([]any{&review.MemberID, &review.ChannelID, &review.Verdicts, &notes},
		"SELECT member_id, channel_id, verdicts, notes FROM reviews WHERE game_id = $1", g.ID)
	if err != nil {
		return nil, err
	}
	return review, json.Unmarshal(notes, &review.notes)
}

func load(tx *store.Tx, g *play.Game) (report, error) {
	review, err := loadReview(tx, g)
	if err != nil {
		return report{}, err
	}
	s, err := scene.Load(tx, g)
	return report{review, s}, err
}

func loadByNumber(tx *store.Tx, gameID int64) (report, error) {
	g, err := play.Load(tx, gameID)
	if err != nil {
		return report{}, err
	}
	return load(tx, g)
}

// save returns [store.ErrNotFound] if the review has been deleted meanwhile.
func (r *Review) save(c *job.Change) error {
	notes, err := json.Marshal(r.notes)
	if err == nil {
		_, err = store.Value[int64](c.Tx, "UPDATE reviews SET verdicts = $2, notes = $3 WHERE game_id = $1 RETURNING game_id", r.GameID, r.Verdicts, string(notes))
	}
	if err != nil {
		return err
	}
	return cardOf(r.GameID).Refresh(c)
}
