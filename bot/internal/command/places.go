package command

import (
	"context"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// Joined implements [chat.Handler].
func (h *Handler) Joined(ctx context.Context, r chat.Request) error {
	r.From = chat.User{}
	c := &call{Handler: h, Asker: &outbox.Asker{Request: r}}
	if !c.allowed() {
		return nil
	}
	var greet bool
	err := h.DB.Write(ctx, func(tx *store.Tx) error {
		if r.Place.Private() {
			// A member who unblocks the bot is greeted by their own /start.
			return setClosed(tx, r.Platform, r.Place, false)
		}
		c.Desk = play.Desk{Tx: tx, Now: h.Now()}
		if err := c.enrol(); err != nil {
			return err
		}
		greet, c.Server.Greeted = !c.Server.Greeted && r.Place.Channel != "", true
		if err := tx.Save(&c.Server); err != nil {
			return err
		}
		return tx.SetChannelsClosed(c.Server.ID, "", false)
	})
	if err == nil && greet {
		h.Crew.Go(func() {
			if err := h.Outbox.Post(r.Platform, r.Place, c.greeting().Message); err != nil {
				h.Log.Warn("a greeting was not delivered", "platform", r.Platform, "error", err)
			}
		})
	}
	return err
}

// Closed implements [chat.Handler].
func (h *Handler) Closed(ctx context.Context, platform string, at chat.Place) error {
	return h.DB.Write(ctx, func(tx *store.Tx) error { return setClosed(tx, platform, at, true) })
}

func setClosed(tx *store.Tx, platform string, at chat.Place, closed bool) error {
	server, err := tx.FindServer(platform, serverKey(at))
	if err != nil {
		return unlessMissing(err)
	}
	// A server that adds the bot again is greeted again.
	if closed && (at.Channel == "" || at.Channel == at.Server) {
		server.Greeted = false
		if err := tx.Save(&server); err != nil {
			return err
		}
	}
	return tx.SetChannelsClosed(server.ID, at.Channel, closed)
}

// Renumbered implements [chat.Handler].
func (h *Handler) Renumbered(ctx context.Context, platform, oldID, newID string) error {
	return h.DB.Write(ctx, func(tx *store.Tx) error { return tx.RenumberChat(platform, oldID, newID) })
}

func placeOf(tx *store.Tx, channelID int64) (store.Server, chat.Place, error) {
	channel, err := tx.Channel(channelID)
	if err != nil {
		return store.Server{}, chat.Place{}, err
	}
	server, err := tx.Server(channel.ServerID)
	return server, outbox.PlaceOf(server, channel), err
}

// audienceOf returns where a channel is, and the style of its server or of its one member.
func audienceOf(tx *store.Tx, channelID int64) (view.Style, chat.Place, error) {
	server, place, err := placeOf(tx, channelID)
	if err != nil || server.OwnerID == 0 {
		return view.ServerStyle(server), place, err
	}
	owner, err := tx.Member(server.OwnerID)
	return view.SharedStyle(owner, server), place, err
}
