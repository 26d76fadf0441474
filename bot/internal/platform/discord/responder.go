package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"xiangqibot/bot/internal/chat"
)

const (
	// tokenLife is a little under Discord's 15 minutes, to allow for the journey.
	tokenLife = 15*time.Minute - 10*time.Second
	// original names the first response or, once a press is held, the pressed message.
	original = "@original"
)

// A responder answers one interaction: first by its one callback, then through
// the webhook that its token opens.
type responder struct {
	rest             *client
	id, appID, token string
	expires          time.Time
	inServer         bool
	pressed          *sent

	// tried is set once a callback has been sent, whatever came of it.
	tried        bool
	acknowledged bool
	// placeholder is a first response that the next reply takes the place of.
	placeholder *sent
	// latest is what Replace rewrites, with the id that the webhook knows it by.
	latest *sent
}

func newResponder(rest *client, in *interaction) *responder {
	r := &responder{
		rest: rest.forInteraction(in.Token), id: in.ID, appID: in.AppID, token: in.Token,
		expires: rest.now().Add(tokenLife), inServer: in.GuildID != "", pressed: in.Message,
	}
	if in.Message != nil {
		r.latest = &sent{ID: original, Flags: in.Message.Flags}
	}
	return r
}

// Hold implements [chat.Responder].
func (r *responder) Hold(ctx context.Context, private bool) error {
	if r.acknowledged {
		return nil
	}
	if r.pressed != nil {
		_, err := r.callback(ctx, discordgo.InteractionResponseDeferredMessageUpdate, nil, nil)
		return err
	}
	var thinking sent
	if r.hides(private) {
		thinking.Flags = discordgo.MessageFlagsEphemeral
	}
	data := map[string]any{"flags": thinking.Flags}
	_, err := r.callback(ctx, discordgo.InteractionResponseDeferredChannelMessageWithSource, data, nil)
	if err == nil && r.placeholder == nil {
		r.placeholder = &thinking
	}
	return err
}

// holdForUpload acknowledges a press before a picture goes up, which on a slow
// link could outlast Discord's three seconds. A command is not held, because a
// reply that fills a placeholder cannot ping.
func (r *responder) holdForUpload(ctx context.Context, m chat.Message) error {
	if r.pressed == nil || m.Picture == nil && m.File == nil {
		return nil
	}
	return r.Hold(ctx, m.Audience.Hidden())
}

// hides reports whether an answer is to be ephemeral. A direct message is
// private as it is, and lasts.
func (r *responder) hides(private bool) bool { return private && r.inServer }

// Reply implements [chat.Responder].
func (r *responder) Reply(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	if err := r.holdForUpload(ctx, m); err != nil {
		return "", err
	}
	hidden := r.hides(m.Audience.Hidden())
	b := newBody(m, hidden)
	if !r.acknowledged {
		message, err := r.callback(ctx, discordgo.InteractionResponseChannelMessageWithSource, b, b.file)
		if err != nil {
			return "", err
		}
		if message != nil {
			return r.shown(original, *message), nil
		}
	}
	if r.placeholder != nil {
		if r.placeholder.ephemeral() == hidden {
			id, err := r.edit(ctx, original, m)
			if !errors.Is(err, chat.ErrMessageGone) {
				return id, err
			}
		} else if err := r.deletePlaceholder(ctx); err != nil {
			return "", err
		}
		r.placeholder = nil
	}
	var message sent
	if err := r.webhook(ctx, call{method: http.MethodPost, body: b, file: b.file}, &message); err != nil {
		return "", err
	}
	return r.shown(message.ID, message), nil
}

// deletePlaceholder clears the way for a reply with another audience. The
// callback fixed who sees the placeholder, and a follow-up would merely fill it.
func (r *responder) deletePlaceholder(ctx context.Context) error {
	err := r.webhook(ctx, call{method: http.MethodDelete, path: "/messages/" + original}, nil)
	if errors.Is(err, chat.ErrMessageGone) {
		return nil
	}
	return err
}

// Replace implements [chat.Responder]. Private words never replace a public
// message: they become a reply.
func (r *responder) Replace(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	if err := r.holdForUpload(ctx, m); err != nil {
		return "", err
	}
	if r.latest == nil || r.placeholder != nil || r.hides(m.Audience.Hidden()) && !r.latest.ephemeral() {
		return r.Reply(ctx, m)
	}
	if !r.acknowledged {
		b := editBody(m)
		message, err := r.callback(ctx, discordgo.InteractionResponseUpdateMessage, b, b.file)
		if err != nil {
			return "", err
		}
		if message != nil {
			return r.shown(original, *message), nil
		}
		return r.Replace(ctx, m)
	}
	return r.edit(ctx, r.latest.ID, m)
}

func (r *responder) edit(ctx context.Context, target string, m chat.Message) (chat.MessageID, error) {
	b := editBody(m)
	var message sent
	err := r.webhook(ctx, call{method: http.MethodPatch, path: "/messages/" + target, body: b, file: b.file}, &message)
	if err != nil {
		return "", err
	}
	return r.shown(target, message), nil
}

// shown records the latest answer. An ephemeral one has no id that a channel
// would know.
func (r *responder) shown(target string, message sent) chat.MessageID {
	r.placeholder, r.latest = nil, &sent{ID: target, Flags: message.Flags}
	if message.ephemeral() {
		return ""
	}
	return chat.MessageID(message.ID)
}

// callback acknowledges the interaction. It returns the message that it made or
// changed, or nil when the caller must go on through the webhook.
func (r *responder) callback(ctx context.Context, kind discordgo.InteractionResponseType, data any, file *chat.File) (*sent, error) {
	path := "/interactions/" + r.id + "/" + r.token + "/callback"
	_, isMessage := data.(body)
	if isMessage {
		path += "?with_response=true"
	}
	request := struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data,omitempty"`
	}{kind, data}
	var response struct{ Resource struct{ Message *sent } }
	err := r.do(ctx, call{method: http.MethodPost, path: path, bucket: "callback", body: request, file: file}, &response)

	if errors.Is(err, errAcknowledged) && !r.tried {
		return nil, fmt.Errorf("%w: another copy of the bot has answered", chat.ErrRejected)
	}
	r.tried = true
	if errors.Is(err, errAcknowledged) || err == nil && isMessage && response.Resource.Message == nil {
		return nil, r.readOriginal(ctx)
	}
	r.acknowledged = err == nil
	return response.Resource.Message, err
}

// readOriginal learns what came of a callback whose answer was lost or empty.
func (r *responder) readOriginal(ctx context.Context) error {
	var message sent
	err := r.webhook(ctx, call{method: http.MethodGet, path: "/messages/" + original}, &message)
	if err != nil && !errors.Is(err, chat.ErrMessageGone) {
		return err
	}
	r.acknowledged = true
	if err == nil && (r.pressed == nil || r.pressed.ID != message.ID) {
		r.placeholder = &message
	}
	return nil
}

func (r *responder) webhook(ctx context.Context, c call, result any) error {
	c.path = "/webhooks/" + r.appID + "/" + r.token + c.path
	return r.do(ctx, c, result)
}

func (r *responder) do(ctx context.Context, c call, result any) error {
	if r.rest.now().After(r.expires) {
		return chat.ErrExpired
	}
	err := r.rest.do(ctx, c, result)
	if errors.Is(err, chat.ErrExpired) {
		r.expires = time.Time{}
	}
	return err
}

// suggest answers an autocomplete request.
func (r *responder) suggest(ctx context.Context, choices []chat.Choice) error {
	list := []discordgo.ApplicationCommandOptionChoice{}
	for _, c := range choices {
		if len(list) < maxChoices && c.Label != "" && chat.Length(c.Value) <= maxLabel {
			list = append(list, discordgo.ApplicationCommandOptionChoice{Name: chat.Clip(c.Label, maxLabel), Value: c.Value})
		}
	}
	_, err := r.callback(ctx, discordgo.InteractionApplicationCommandAutocompleteResult, map[string]any{"choices": list}, nil)
	return err
}
