package command

import (
	"cmp"
	"errors"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// errNotStored ends a read that has found something new about the sender, the server or the channel.
var errNotStored = errors.New("the sender must be stored first")

func (r *Request) save(row store.Row) error {
	if r.Change == nil {
		return errNotStored
	}
	return r.Tx.Save(row)
}

var selectSender = "SELECT EXISTS (SELECT 1 FROM events WHERE platform = $1 AND outside_id = $6), " + store.PresenceColumns + `
	FROM (SELECT 1) one LEFT JOIN members m ON m.platform = $1 AND m.outside_id = $2
	LEFT JOIN servers s ON s.platform = $1 AND s.outside_id = $3
	LEFT JOIN channels c ON c.server_id = s.id AND c.outside_id = $4 AND c.topic = $5` + store.JoinServerMembers

// recognise finds what is stored of the sender and the place, and whether the request's event has been noted.
func (r *Request) recognise() (stored store.Presence, noted bool, err error) {
	id := r.From.ID
	if r.Anonymous {
		id = ""
	}
	err = r.Tx.Row(append([]any{&noted}, stored.Fields()...), selectSender, r.Platform, id, serverKey(r.Place), r.Place.Channel, r.Place.Topic, r.Event)
	r.Member, r.Server, r.Channel = stored.Member, stored.Server, stored.Channel
	r.Restyle()
	return stored, noted, err
}

// enrol stores whatever is new about a sender and a place that have been recognised.
func (r *Request) enrol(stored store.Presence) (err error) {
	if !r.Anonymous && r.From.ID != "" {
		if r.Member, err = r.update(stored.Member, r.From); err != nil {
			return err
		}
	}
	for _, step := range []func(store.Presence) error{r.enrolServer, r.enrolChannel, r.enrolInServer} {
		if err := step(stored); err != nil {
			return err
		}
	}
	r.Restyle()
	return nil
}

// Restyle follows a change to the settings of the request's member or server.
func (r *Request) Restyle() { r.Style = view.MemberStyle(r.Member, r.Server, r.Locale) }

// recall reads the sender and the place again for a later step. It refuses a sender who has since been forgotten.
func (r *Request) recall() error {
	stored, err := r.Tx.Presence(r.Member.ID, r.Server.ID, r.Channel.ID)
	if err == nil && stored.Member.ID != 0 && stored.Member.OutsideID == "" {
		return text.Refuse("forgotten")
	}
	r.Member, r.Server, r.Channel = stored.Member, stored.Server, stored.Channel
	r.Restyle()
	return err
}

// Enrol returns a user as a member, storing whatever is new about them.
func (r *Request) Enrol(user chat.User) (store.Member, error) {
	stored, err := r.Tx.FindMember(r.Platform, user.ID)
	if store.UnlessMissing(err) != nil {
		return stored, err
	}
	return r.update(stored, user)
}

func (r *Request) update(stored store.Member, user chat.User) (store.Member, error) {
	member := stored
	member.Platform, member.OutsideID = r.Platform, user.ID
	member.Name, member.Handle = cmp.Or(text.Quotable(user.Name), text.Quotable(user.Handle), "?"), HandleOf(user)
	if member == stored {
		return member, nil
	}
	err := r.save(&member)
	return member, err
}

// HandleOf returns a user's handle as it is stored.
func HandleOf(user chat.User) string { return strings.ToLower(text.Quotable(user.Handle)) }

// serverKey is a server's outside id, or one made up for a private chat.
func serverKey(place chat.Place) string { return cmp.Or(place.Server, "private:"+place.Channel) }

func (r *Request) enrolServer(stored store.Presence) error {
	r.Server.Platform, r.Server.OutsideID = r.Platform, serverKey(r.Place)
	r.Server.Locale = cmp.Or(r.ServerLocale, stored.Server.Locale)
	if r.Place.Private() {
		r.Server.OwnerID, r.Server.Locale = r.Member.ID, cmp.Or(r.Locale, stored.Server.Locale)
	}
	if r.Server == stored.Server {
		return nil
	}
	return r.save(&r.Server)
}

// enrolChannel also reopens a closed channel, since a request has come from it.
func (r *Request) enrolChannel(stored store.Presence) error {
	r.Channel.ServerID, r.Channel.OutsideID, r.Channel.Topic = r.Server.ID, r.Place.Channel, r.Place.Topic
	r.Channel.Parent, r.Channel.Closed = cmp.Or(r.Place.Parent, stored.Channel.Parent), false
	if r.Channel == stored.Channel {
		return nil
	}
	return r.save(&r.Channel)
}

// enrolInServer notes that the sender has been seen here, with the language of
// their app. A server that has no locale of its own takes the one that most of its members read.
func (r *Request) enrolInServer(stored store.Presence) error {
	if r.Member.ID == 0 || r.Place.Private() || stored.Seen && (stored.Language == r.Locale || r.Locale == "") {
		return nil
	} else if r.Change == nil {
		return errNotStored
	}
	err := r.Tx.Exec(`INSERT INTO server_members VALUES ($1, $2, $3)
		ON CONFLICT (server_id, member_id) DO UPDATE SET language = $3`, r.Server.ID, r.Member.ID, r.Locale)
	// One more reader of the leading language cannot unseat it.
	if err != nil || r.Locale == "" || r.ServerLocale != "" || cmp.Or(r.Member.Language, r.Locale) == r.Server.Locale {
		return err
	}
	// A thousand members are sample enough, and a tie changes nothing.
	r.Server.Locale, err = store.Value[string](r.Tx, `SELECT reads FROM (
			SELECT COALESCE(NULLIF(m.language, ''), a.language) AS reads FROM server_members a JOIN members m ON m.id = member_id
			WHERE server_id = $1 AND a.language <> '' LIMIT 1000) sample
		GROUP BY reads ORDER BY COUNT(*) DESC, reads = $2 DESC, reads LIMIT 1`, r.Server.ID, r.Server.Locale)
	if err != nil {
		return err
	}
	return r.save(&r.Server)
}
