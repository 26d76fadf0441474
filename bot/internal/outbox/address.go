package outbox

import (
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// An Address is one channel in which a card is shown. In a member's private
// chat the card is as that member sees it, and elsewhere as everyone does.
type Address struct {
	ChannelID int64
	// Message is empty until the card has been sent there.
	Message chat.MessageID

	card   Card
	number int
	// These count the card's changes: the last that was sent here, the latest, and the last that called for a new message.
	sent, wanted, news int64
}

const addressColumns = "a.address, a.channel_id, a.message, a.revision, a.wanted, a.news"

func (a *Address) fields() []any {
	return []any{&a.number, &a.ChannelID, &a.Message, &a.sent, &a.wanted, &a.news}
}

// Address returns the card's first address.
func (c Card) Address(tx *store.Tx) (Address, error) { return Address{card: c}.current(tx) }

// AddAddress has a card that is open shown in one more channel, on the same platform.
func (c Card) AddAddress(change *job.Change, channelID int64) error {
	err := change.Tx.Exec(`INSERT INTO cards SELECT kind, subject_id, CAST($3 AS BIGINT), '', 0, 1, 1, MAX(address) + 1 FROM cards WHERE `+thisCard+`
		GROUP BY kind, subject_id HAVING COUNT(*) FILTER (WHERE channel_id = $3) = 0`, c.Kind, c.SubjectID, channelID)
	if err != nil {
		return err
	}
	return change.Soon(Job(c.Kind), c.SubjectID)
}

// Adopt has a card that is about to be sent to a channel take the place of one of the bot's messages there.
func (c Card) Adopt(tx *store.Tx, channelID int64, message chat.MessageID) error {
	return tx.Exec("UPDATE cards SET message = $4, news = 0 WHERE "+thisCard+" AND channel_id = $3 AND message = ''",
		c.Kind, c.SubjectID, channelID, string(message))
}

const thisAddress = thisCard + " AND address = $3"

func (a Address) key(more ...any) []any {
	return append([]any{a.card.Kind, a.card.SubjectID, a.number}, more...)
}

// current returns the address as it is stored now.
func (a Address) current(tx *store.Tx) (Address, error) {
	err := tx.Row(a.fields(), "SELECT "+addressColumns+" FROM cards a WHERE "+thisAddress, a.key()...)
	return a, err
}

// moveTo leaves the card's message behind.
func (a Address) moveTo(tx *store.Tx, channelID int64) error {
	return tx.Exec("UPDATE cards SET channel_id = $4, message = '' WHERE "+thisAddress, a.key(channelID)...)
}

// markSent records the message that shows the card as it was when the address
// was read. It reports whether the card is still owed at any address, and
// returns [store.ErrNotFound] if this one has moved since.
func (a Address) markSent(tx *store.Tx, id chat.MessageID) (owed bool, err error) {
	return store.Value[bool](tx, "UPDATE cards SET message = $5, revision = $6 WHERE "+thisAddress+` AND channel_id = $4
		RETURNING wanted > revision OR EXISTS (SELECT 1 FROM cards other
			WHERE other.kind = $1 AND other.subject_id = $2 AND other.address <> $3 AND other.wanted > other.revision)`,
		a.key(a.ChannelID, string(id), a.wanted)...)
}

// A destination is an address with its channel, its server and, for a private chat, its member.
type destination struct {
	at Address
	store.Presence
}

var selectDestinations = "SELECT " + addressColumns + ", " + store.PresenceColumns + ` FROM cards a JOIN channels c ON c.id = a.channel_id
	JOIN servers s ON s.id = c.server_id LEFT JOIN members m ON m.id = s.owner_id` + store.JoinServerMembers +
	"WHERE a.kind = $1 AND a.subject_id = $2 ORDER BY a.address"

// destinations returns [store.ErrNotFound] for a card that has none.
func (c Card) destinations(tx *store.Tx) ([]destination, error) {
	all, err := store.Rows(tx, func(d *destination) []any {
		d.at.card = c
		return append(d.at.fields(), d.Fields()...)
	}, selectDestinations, c.Kind, c.SubjectID)
	if err == nil && len(all) == 0 {
		err = store.ErrNotFound
	}
	return all, err
}

func (d destination) place() chat.Place { return PlaceOf(d.Server, d.Channel) }
func (d destination) stale() bool       { return d.at.sent < d.at.wanted }
func (d destination) news() bool        { return d.at.sent < d.at.news || d.at.Message == "" }

// draftOf returns the card as it is seen at the destination.
func (d destination) draftOf(content Content) view.Draft {
	news := d.stale() && d.news()
	if d.Member.ID == 0 || content.Own == nil {
		return content.Draft(news)
	}
	return content.Own(d.Member.ID, view.MemberStyle(d.Member, d.Server, d.Language), news)
}

// PlaceOf returns where a stored channel is.
func PlaceOf(server store.Server, channel store.Channel) chat.Place {
	place := chat.Place{Channel: channel.OutsideID, Topic: channel.Topic, Parent: channel.Parent}
	if server.OwnerID == 0 {
		place.Server = server.OutsideID
	}
	return place
}
