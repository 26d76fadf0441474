package command

import (
	"cmp"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// arrive drops an event that has come before, and finds out who asks.
func (c *call) arrive() error {
	if c.Event != "" {
		if isNew, err := c.Tx.NoteEvent(c.Platform, c.Event, c.Desk.Now); err != nil || !isNew {
			return cmp.Or(err, errSilence)
		}
	}
	// A second tap on "Forget me" must not store them again.
	if c.press.Action == button.Forget {
		return unlessMissing(c.recognise())
	}
	return c.enrol()
}

// recall reads the sender again after slow work, during which they may have
// asked to be forgotten.
func (c *call) recall() (err error) {
	if c.Member, err = c.Tx.Member(c.MemberID); err == nil && c.Member.OutsideID == "" {
		return text.Refuse("forgotten")
	}
	return err
}

// enrol finds the sender, server and channel, storing whatever is new about them.
func (c *call) enrol() error {
	if !c.Anonymous && c.From.ID != "" {
		var err error
		if c.Member, err = c.enrolMember(c.From); err != nil {
			return err
		}
	}
	if err := c.enrolServer(); err != nil {
		return err
	}
	if err := c.enrolChannel(); err != nil {
		return err
	}
	c.MemberID, c.ChannelID = c.Member.ID, c.Channel.ID
	c.Style = view.MemberStyle(c.Member, c.Server, c.Locale)
	return nil
}

// recognise is enrol without storing anything. It returns
// [store.ErrNotFound] for a sender or a server never seen before.
func (c *call) recognise() (err error) {
	if c.Member, err = c.Tx.FindMember(c.Platform, c.From.ID); err != nil {
		return err
	}
	if c.Server, err = c.Tx.FindServer(c.Platform, serverKey(c.Place)); err != nil && !c.Place.Private() {
		return err
	}
	c.Channel, err = c.Tx.FindChannel(c.Server.ID, c.Place.Channel, c.Place.Topic)
	c.MemberID, c.Style = c.Member.ID, view.MemberStyle(c.Member, c.Server, c.Locale)
	return unlessMissing(err)
}

func (c *call) enrolMember(user chat.User) (store.Member, error) {
	stored, err := c.Tx.FindMember(c.Platform, user.ID)
	member := stored
	member.Platform, member.OutsideID = c.Platform, user.ID
	member.Name, member.Handle = cmp.Or(text.Quotable(user.Name), text.Quotable(user.Handle), "?"), handleOf(user)
	if unlessMissing(err) != nil || member == stored {
		return member, err
	}
	err = c.Tx.Save(&member)
	return member, err
}

func handleOf(user chat.User) string { return strings.ToLower(text.Quotable(user.Handle)) }

// serverKey is a server's outside id, or one made up for a private chat.
func serverKey(place chat.Place) string { return cmp.Or(place.Server, "private:"+place.Channel) }

func (c *call) enrolServer() error {
	stored, err := c.Tx.FindServer(c.Platform, serverKey(c.Place))
	c.Server = stored
	c.Server.Platform, c.Server.OutsideID = c.Platform, serverKey(c.Place)
	c.Server.Locale = cmp.Or(c.ServerLocale, stored.Locale)
	if c.Place.Private() {
		c.Server.OwnerID, c.Server.Locale = c.Member.ID, cmp.Or(c.Locale, stored.Locale)
	}
	if unlessMissing(err) != nil || c.Server == stored {
		return err
	}
	return c.Tx.Save(&c.Server)
}

// enrolChannel also reopens a closed channel, since a request has come from it.
func (c *call) enrolChannel() error {
	stored, err := c.Tx.FindChannel(c.Server.ID, c.Place.Channel, c.Place.Topic)
	c.Channel = stored
	c.Channel.ServerID, c.Channel.OutsideID, c.Channel.Topic = c.Server.ID, c.Place.Channel, c.Place.Topic
	c.Channel.Parent, c.Channel.Closed = cmp.Or(c.Place.Parent, stored.Parent), false
	if unlessMissing(err) != nil || c.Channel == stored {
		return err
	}
	return c.Tx.Save(&c.Channel)
}
