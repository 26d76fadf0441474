package command

import (
	"context"
	"errors"
	"slices"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// The touch board is one more way to press a button. Its requests take the same
// route as a chat's, as if from a message that only the member sees.

// ErrUnknownVisitor means that a visitor, or their chat, has been forgotten.
var ErrUnknownVisitor = errors.New("the visitor is not known")

// A Visitor is someone on the touch board, who has come from a channel.
type Visitor struct {
	// MemberID is 0 for a guest, who may only look.
	MemberID int64 `json:"m,omitempty"`
	// User is the platform's id. A restored backup may give the member's number to someone else.
	User      string `json:"u"`
	ChannelID int64  `json:"c"`
	Locale    string `json:"l,omitempty"`
}

// Visitor returns the sender as a visitor from this channel.
func (r *Request) Visitor() Visitor { return Visitor{r.Member.ID, r.From.ID, r.Channel.ID, r.Locale} }

// MayOpen refuses a board that the sender may not see. A board that answers with a [Question] may be opened.
func (r *Request) MayOpen(id view.BoardID) error {
	if _, err := r.Board(id); !errors.As(err, new(*Question)) {
		return err
	}
	return nil
}

var selectVisitor = "SELECT " + store.PresenceColumns + ` FROM channels c JOIN servers s ON s.id = c.server_id
	LEFT JOIN members m ON m.id = $1` + store.JoinServerMembers + "WHERE c.id = $2 AND c.outside_id IS NOT NULL"

// requestOf returns a visitor's request, with nothing asked yet.
func (h *Handler) requestOf(tx *store.Tx, v Visitor) (*Request, error) {
	at, err := store.One(tx, (*store.Presence).Fields, selectVisitor, v.MemberID, v.ChannelID)
	if store.UnlessMissing(err) != nil {
		return nil, err
	}
	platform, connected := h.Outbox.Platforms[at.Server.Platform]
	if !connected || v.MemberID != 0 && at.Member.OutsideID != v.User {
		return nil, ErrUnknownVisitor
	}
	r := &Request{Member: at.Member, Server: at.Server, Channel: at.Channel, Traits: platform.Traits(), Tx: tx, Now: h.Jobs.Now(), handler: h}
	r.Request = chat.Request{
		Platform: platform.Name(), Place: outbox.PlaceOf(at.Server, at.Channel), Locale: v.Locale, MessagePrivate: true, OnPage: true,
		From: chat.User{ID: v.User, Name: at.Member.Name, Handle: at.Member.Handle},
	}
	r.Restyle()
	switch {
	case !h.allowed(r.Request):
		return r, text.Refuse("server-not-allowed")
	case h.blocked(r.Request):
		return r, text.Refuse("blocked")
	}
	return r, r.checkKnown()
}

// A Sight is a board as a visitor sees it.
type Sight struct {
	view.Board
	Platform string
	// Refusal, if set, is shown in place of the board.
	Refusal *view.Draft
}

// Look returns a board as a visitor sees it. A look that they have asked for counts
// toward their limit of requests. One that only tells them of a change does not.
func (h *Handler) Look(ctx context.Context, v Visitor, id view.BoardID, asked bool) (sight Sight, err error) {
	var r *Request
	err = h.DB.Read(ctx, func(tx *store.Tx) (err error) {
		if r, err = h.requestOf(tx, v); err != nil {
			return err
		}
		sender := h.senderOf(r.Request)
		if asked && (sender.overworked() || sender.tooFast()) {
			return ErrTooFast
		}
		return sender.ChargeIn(tx, func() (err error) {
			sight.Board, err = r.Board(id)
			return err
		})
	})
	if r == nil || errors.Is(err, ErrTooFast) || ctx.Err() != nil {
		return sight, errors.Join(err, ctx.Err())
	}
	if sight.Platform = r.Platform; err != nil {
		sight.Viewer.Style, sight.Refusal = r.Style, new(h.explain(&outbox.PendingReply{Request: r.Request, Style: r.Style}, err))
	}
	return sight, nil
}

// ErrTooFast means that a visitor must wait before they look again.
var ErrTooFast = errors.New("too many requests")

// A Deed is what a visitor does on a board: a press, or else a command with its text.
type Deed struct {
	On                     view.BoardID
	Payload, Command, Text string
}

// Act handles a visitor's deed as [Handler.Handle] does a request. Unless it fails, the page gets the answer.
func (h *Handler) Act(ctx context.Context, v Visitor, deed Deed, page outbox.Page) error {
	var r *Request
	err := h.DB.Read(ctx, func(tx *store.Tx) (err error) {
		r, err = h.requestOf(tx, v)
		return err
	})
	if r == nil {
		return err
	}
	r.Payload, r.Command, r.Text, r.Responder = deed.Payload, deed.Command, deed.Text, page
	if err != nil {
		reply := h.Outbox.Receive(r.Request)
		reply.Style = r.Style
		h.send(reply, Answer{}, err)
		return nil
	}
	if !r.Pressed() {
		r.Replied = deed.On
	}
	return h.handle(ctx, r.Request, r, h.Jobs.Now())
}

// Admit returns a user who has opened a board from a channel's message. One who
// does not belong to that chat is a guest, and is not stored.
func (h *Handler) Admit(ctx context.Context, host chat.Host, user chat.User, locale string, channelID int64) (Visitor, error) {
	visitor := Visitor{User: user.ID, ChannelID: channelID, Locale: text.Nearest(locale)}
	var (
		r      *Request
		stored store.Presence
	)
	err := h.DB.Read(ctx, func(tx *store.Tx) (err error) {
		if r, err = h.requestOf(tx, visitor); r == nil {
			return err
		}
		stored, _, err = r.recognise()
		return err
	})
	switch {
	case err != nil:
		return visitor, err
	case r.Platform != host.Name(), r.Place.Private() && (r.Member.ID == 0 || r.Member.ID != r.Server.OwnerID):
		return visitor, ErrUnknownVisitor
	case h.senderOf(r.Request).tooFast():
		return visitor, ErrTooFast
	case h.blocked(r.Request) || !h.allowed(r.Request):
		return visitor, nil
	case !r.Place.Private():
		// Where the platform will not say, having been seen in the chat must do.
		if belongs, err := host.Belongs(ctx, r.Place, user.ID); !belongs && (err == nil || !stored.Seen) {
			return visitor, nil
		}
	}
	err = h.Jobs.Write(ctx, r.Platform, func(c *job.Change) (err error) {
		r.From, r.Tx, r.Change = user, c.Tx, c
		if stored, _, err = r.recognise(); err != nil {
			return err
		}
		return r.enrol(stored)
	})
	return r.Visitor(), err
}

// Note tells a board's feature what has become of a member's page. See [Feature.OnPage].
func (h *Handler) Note(ctx context.Context, platform string, memberID int64, id view.BoardID, event PageEvent) error {
	f := h.featureOf(id)
	if f == nil || f.OnPage == nil {
		return nil
	}
	return h.Jobs.Write(ctx, platform, func(c *job.Change) error { return f.OnPage(h.Actor(c), memberID, id, event) })
}

// A PageEvent is what has become of a member's page.
type PageEvent uint8

const (
	// Reached means that the page has been sent a board that [view.Board.Awaited].
	Reached PageEvent = iota
	// Left means that the page has gone, and may have missed the latest change.
	Left
)

// featureOf returns the feature that shows a board, or nil.
func (h *Handler) featureOf(id view.BoardID) *Feature {
	for i, f := range h.features {
		if f.Board != nil && slices.Contains(f.BoardKinds, id.Kind) {
			return &h.features[i]
		}
	}
	return nil
}

// showCardOnPage answers with the card's board. A card that has none goes to the chat.
func (h *Handler) showCardOnPage(to *outbox.PendingReply, card outbox.Card) {
	draft := view.Draft{Entrance: view.Entrance{Board: view.BoardID{Kind: card.Kind, ID: card.SubjectID}}}
	if h.featureOf(draft.Entrance.Board) == nil {
		request := to.Request
		request.Responder, request.MessagePrivate = outbox.Expired{}, false
		inChat := h.Outbox.Receive(request)
		inChat.MemberID, inChat.ServerID, inChat.ChannelID, inChat.Style = to.MemberID, to.ServerID, to.ChannelID, to.Style
		h.Outbox.ShowCard(card, outbox.Want{PendingReply: inChat, Anew: true})
		draft = view.Note(to.Style.Say("shown-in-chat"))
	}
	h.Outbox.Send(to, outbox.Answer{Draft: draft})
}
