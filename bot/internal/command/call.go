package command

import (
	"cmp"
	"errors"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A call is one request on its way to an answer.
type call struct {
	*Handler
	*outbox.Asker
	// Desk is set inside the transaction. Its Member is the sender; whom the
	// command names is Request.Member.
	play.Desk

	args  arguments
	press button.Payload
	admin bool
}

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
	err = c.Tx.SaveMember(&member)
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
	return c.Tx.SaveServer(&c.Server)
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
	return c.Tx.SaveChannel(&c.Channel)
}

func unlessMissing(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// subject returns whom the command names, or else the sender.
func (c *call) subject() (store.Member, error) {
	named := c.Request.Member
	if named == nil {
		return c.Member, nil
	}
	member, err := c.Tx.FindMember(c.Platform, named.ID)
	if named.ID == "" {
		member, err = c.Tx.MemberByHandle(c.Platform, handleOf(*named))
	}
	if errors.Is(err, store.ErrNotFound) {
		return member, text.Refuse("has-not-played", "Name", text.Quotable(cmp.Or(named.Name, named.Handle)))
	}
	return member, err
}

// rehome brings a card here if its own channel has been closed to the bot.
func (c *call) rehome(g *play.Game) error {
	if g.Card.ChannelID == c.Channel.ID || g.ServerID != c.Server.ID {
		return nil
	}
	home, err := c.Tx.Channel(g.Card.ChannelID)
	if err != nil || !home.Closed {
		return err
	}
	g.Card.ChannelID, g.Card.Message = c.Channel.ID, ""
	return c.Tx.SaveCard(g.ID, g.Card)
}

func (c *call) scene(g *play.Game) (*view.Scene, error) { return view.LoadScene(c.Tx, g, c.Desk.Now) }

// publicStyle is for an answer that the whole channel reads.
func (c *call) publicStyle() view.Style { return view.SharedStyle(c.Member, c.Server) }

func (c *call) note(id string, pairs ...any) view.Draft { return view.Note(c.Style.Say(id, pairs...)) }
