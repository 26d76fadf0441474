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
	// Messages stay behind in the old chat. In the new chat, their ids belong to other messages.
	if err := tx.Exec("UPDATE cards SET message = '' WHERE channel_id IN (SELECT id FROM channels WHERE server_id = $1)", group.ID); err != nil {
		return err
	}
	if err := tx.Exec("DELETE FROM shown_boards WHERE channel_id IN (SELECT id FROM channels WHERE server_id = $1)", group.ID); err != nil {
		return err
	}
	if early, err := tx.FindServer(platform, newID); err == nil {
		if err := tx.absorbServer(group.ID, early.ID); err != nil {
			return err
		}
	} else if !errors.Is(err, ErrNotFound) {
		return err
	}
	if err := tx.Exec("UPDATE channels SET outside_id = $2, closed = FALSE WHERE server_id = $1", group.ID, newID); err != nil {
		return err
	}
	group.OutsideID = newID
	return tx.Save(&group)
}

// absorbServer moves what one server holds into another, and deletes it. It can
// have existed for moments only, so its settings and records are let go.
func (tx *Tx) absorbServer(into, from int64) error {
	twins, err := Rows(tx, (*twinChannels).fields, `SELECT kept.id, was.id FROM channels kept, channels was
		WHERE kept.server_id = $1 AND was.server_id = $2 AND kept.topic = was.topic`, into, from)
	if err != nil {
		return err
	}
	for _, twin := range twins {
		if err := tx.mergeRows("channels", twin.kept, twin.was); err != nil {
			return err
		}
	}
	return tx.mergeRows("servers", into, from)
}

type twinChannels struct{ kept, was int64 }

func (t *twinChannels) fields() []any { return []any{&t.kept, &t.was} }

// mergeRows deletes one row of a table, and has what referred to it refer to
// another. It goes by the foreign keys, so a new table needs no word here; what
// is declared ON DELETE CASCADE goes with the row.
func (tx *Tx) mergeRows(table string, into, from int64) error {
	references, err := tx.referencesTo(table, false)
	if err != nil {
		return err
	}
	for _, r := range references {
		if err := tx.Exec("UPDATE "+r.table+" SET "+r.column+" = $1 WHERE "+r.column+" = $2", into, from); err != nil {
			return err
		}
	}
	return tx.Exec("DELETE FROM "+table+" WHERE id = $1", from)
}

// referencesTo returns the columns that refer to a table: either those that are
// declared ON DELETE CASCADE, or the others.
func (tx *Tx) referencesTo(table string, cascading bool) ([]reference, error) {
	find := `SELECT t.name, k."from" FROM sqlite_master t, pragma_foreign_key_list(t.name) k
		WHERE t.type = 'table' AND k."table" = $1 AND (k.on_delete = 'CASCADE') = $2`
	if tx.postgres {
		find = `SELECT conrelid::regclass::text, attname::text FROM pg_constraint
			JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]
			WHERE confrelid = $1::text::regclass AND (confdeltype = 'c') = $2`
	}
	return Rows(tx, (*reference).fields, find, table, cascading)
}

// A reference is a column with a foreign key.
type reference struct{ table, column string }

func (r *reference) fields() []any { return []any{&r.table, &r.column} }
