package command

import (
	"cmp"
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A call is one request on its way to an answer: the bot's parts, the request
// itself, and the desk at which it changes games.
type call struct {
	*Handler
	*outbox.Asker
	// Desk is set inside the transaction. Its Member is the sender.
	play.Desk

	args  arguments
	press button.Payload
	admin bool
}

func unlessMissing(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// subject returns whom the command names, or else the sender.
func (c *call) subject() (store.Member, error) {
	named := c.Mentioned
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
