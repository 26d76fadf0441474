package store

import "errors"

// RenumberChat gives a group, which is both a server and a channel, its new
// outside id. Doing so twice changes nothing. Whatever was already stored under
// the new id joins the group.
func (tx *Tx) RenumberChat(platform, oldID, newID string) error {
	group, err := tx.FindServer(platform, oldID)
	if errors.Is(err, ErrNotFound) || oldID == newID {
		return nil
	} else if err != nil {
		return err
	}
	// Messages stay behind in the old chat, and their ids mean others in the new one.
	for _, statement := range []string{
		"UPDATE games SET card_message = '' WHERE server_id = $1 AND card_message <> ''",
		"UPDATE reviews SET message = '' WHERE channel_id IN (SELECT id FROM channels WHERE server_id = $1)",
	} {
		if err := tx.exec(statement, group.ID); err != nil {
			return err
		}
	}
	if early, err := tx.FindServer(platform, newID); err == nil {
		if err := tx.absorbServer(group.ID, early.ID); err != nil {
			return err
		}
	} else if !errors.Is(err, ErrNotFound) {
		return err
	}
	if err := tx.exec("UPDATE channels SET outside_id = $2, closed = FALSE WHERE server_id = $1", group.ID, newID); err != nil {
		return err
	}
	group.OutsideID = newID
	return tx.Save(&group)
}

// absorbServer moves one server's games into another and deletes it. It can
// have existed for moments only, so its settings and records are let go.
func (tx *Tx) absorbServer(into, from int64) error {
	for _, statement := range []string{
		`UPDATE channels SET server_id = $1
		 WHERE server_id = $2 AND topic NOT IN (SELECT topic FROM channels WHERE server_id = $1)`,
		`UPDATE games SET server_id = $1, (channel_id, card_channel_id) = (
		   SELECT kept.id, kept.id FROM channels kept, channels was
		   WHERE was.id = games.channel_id AND kept.server_id = $1 AND kept.topic = was.topic)
		 WHERE server_id = $2`,
	} {
		if err := tx.exec(statement, into, from); err != nil {
			return err
		}
	}
	if err := tx.exec("DELETE FROM reviews WHERE channel_id IN (SELECT id FROM channels WHERE server_id = $1)", from); err != nil {
		return err
	}
	for _, table := range []string{"ratings", "tallies", "daily_puzzles", "channels"} {
		if err := tx.exec("DELETE FROM "+table+" WHERE server_id = $1", from); err != nil {
			return err
		}
	}
	return tx.exec("DELETE FROM servers WHERE id = $1", from)
}
