package store

import "errors"

// A Server is a Discord server, a Telegram group or a private chat. A setting
// that is zero has not been chosen.
type Server struct {
	ID        int64
	Platform  string
	OutsideID string
	// OwnerID is the member whose private chat this is, or 0.
	OwnerID int64
	// Locale is what the platform last reported.
	Locale string

	Language string
	Pieces   string
	Level    int
	// Levels is the range that members may pick from, such as "1-5".
	Levels  string
	Threads bool
	Greeted bool
}

const serverColumns = "id, platform, outside_id, owner_id, locale, language, pieces, level, levels, threads, greeted"

func (s *Server) fields() []any {
	return []any{
		&s.ID, &s.Platform, orNull(&s.OutsideID), orNull(&s.OwnerID), &s.Locale,
		&s.Language, &s.Pieces, &s.Level, &s.Levels, &s.Threads, &s.Greeted,
	}
}

// Server returns the server with our id.
func (tx *Tx) Server(id int64) (Server, error) {
	return one[Server](tx, "SELECT "+serverColumns+" FROM servers WHERE id = $1", id)
}

// FindServer returns the server with the platform's id.
func (tx *Tx) FindServer(platform, outsideID string) (Server, error) {
	return one[Server](tx, "SELECT "+serverColumns+" FROM servers WHERE platform = $1 AND outside_id = $2", platform, outsideID)
}

// SaveServer stores s, giving it an id if it has none.
func (tx *Tx) SaveServer(s *Server) error { return tx.save("servers", serverColumns, s.fields()) }

// A Channel is a channel, thread, chat or forum topic within a server.
type Channel struct {
	ID        int64
	ServerID  int64
	OutsideID string
	Topic     string
	// Parent is the outside id of the channel that holds a thread.
	Parent string
	// Closed is set while the bot cannot write there.
	Closed bool
	// ForGames is set on the channels that an admin has kept games to.
	ForGames bool
}

const channelColumns = "id, server_id, outside_id, topic, parent, closed, for_games"

func (c *Channel) fields() []any {
	return []any{&c.ID, &c.ServerID, orNull(&c.OutsideID), &c.Topic, &c.Parent, &c.Closed, &c.ForGames}
}

// Channel returns the channel with our id.
func (tx *Tx) Channel(id int64) (Channel, error) {
	return one[Channel](tx, "SELECT "+channelColumns+" FROM channels WHERE id = $1", id)
}

// FindChannel returns a server's channel by the platform's ids.
func (tx *Tx) FindChannel(serverID int64, outsideID, topic string) (Channel, error) {
	return one[Channel](tx, "SELECT "+channelColumns+" FROM channels WHERE server_id = $1 AND outside_id = $2 AND topic = $3",
		serverID, outsideID, topic)
}

// GameChannels returns the channels that a server keeps games to. None means all.
func (tx *Tx) GameChannels(serverID int64) ([]Channel, error) {
	return all[Channel](tx, "SELECT "+channelColumns+" FROM channels WHERE server_id = $1 AND for_games", serverID)
}

// SaveChannel stores c, giving it an id if it has none.
func (tx *Tx) SaveChannel(c *Channel) error { return tx.save("channels", channelColumns, c.fields()) }

// SetChannelsClosed closes or reopens a server's channel, with its topics, or
// every channel of the server when outsideID is empty.
func (tx *Tx) SetChannelsClosed(serverID int64, outsideID string, closed bool) error {
	return tx.exec("UPDATE channels SET closed = $3 WHERE server_id = $1 AND ($2 = '' OR outside_id = $2)", serverID, outsideID, closed)
}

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
	if err := tx.exec("UPDATE games SET card_message = '' WHERE server_id = $1 AND card_message <> ''", group.ID); err != nil {
		return err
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
	return tx.SaveServer(&group)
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
