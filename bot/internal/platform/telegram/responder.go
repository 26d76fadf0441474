package telegram

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

const bestEffortTimeout = 2 * time.Second

// A responder answers one message or press.
type responder struct {
	*Platform
	at chat.Place
	// asked is the id of the member's message. It is 0 for an ephemeral message or a press.
	asked int
	// press is nil for a message.
	press *press
	// grant is nil if no answer can be ephemeral.
	grant *ephemeralGrant

	acknowledged bool
	// popUpFailed is set while the press's one answer is kept for another try.
	popUpFailed bool
	// latest is the message that Replace rewrites. Once an ephemeral one is
	// deleted only its receiver is left, so that what replaces it stays private.
	latest messageKey
}

// Hold implements [chat.Responder]. For a command it shows "typing", unless that
// would give a hidden command away or the chat has no use for it.
func (r *responder) Hold(ctx context.Context, private bool) error {
	if r.press != nil && r.latest.ephemeral() {
		return nil // The button spins on, since its pop-up may yet spare the group an edit.
	}
	if r.press != nil {
		return errorOf(r.press.answer(ctx, ""))
	}
	shown := r.acknowledged
	r.acknowledged = true
	topic := topicOf(r.at)
	if shown || private && r.grant != nil || topic.direct != 0 || r.budgets.nearlySpent(r.at) {
		return nil
	}
	r.bestEffort(ctx, func(ctx context.Context) error {
		return r.budgets.call(r.at, func() error {
			return errorOf(r.api.SendChatAction(ctx, &bot.SendChatActionParams{
				ChatID: wireID(r.at.Channel), MessageThreadID: topic.forum, Action: models.ChatActionTyping,
			}))
		})
	})
	return nil
}

// Reply implements [chat.Responder].
func (r *responder) Reply(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	id, err := r.reply(ctx, m)
	r.acknowledge(ctx, err)
	return id, err
}

// acknowledge stops a press's spinner, but not after a failure that the bot may
// want to explain in the press's one pop-up.
func (r *responder) acknowledge(ctx context.Context, failure error) {
	_, slow := errors.AsType[*chat.SlowDownError](failure)
	if r.press != nil && !slow && !errors.Is(failure, chat.ErrNotPrivate) && !r.popUpFailed {
		r.press.stopSpinner(ctx)
	}
}

func (r *responder) reply(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	if m.Audience.Hidden() {
		if used, err := r.popUp(ctx, m); used {
			return "", err
		}
		if err := r.replyEphemeral(ctx, m); err == nil {
			return r.latest.messageID(), nil
		} else if !errors.Is(err, errNotEphemeral) {
			return "", err
		}
	}
	// A reply notifies the asker, whom a card or another's ping should not disturb.
	replyTo := r.asked
	if r.at.Private() || !m.Audience.Hidden() && (m.Ping != nil || m.Picture != nil) {
		replyTo = 0
	}
	return r.replyOrdinary(ctx, m, replyTo)
}

// popUp reports false if the message does not fit one, or there is none to use.
func (r *responder) popUp(ctx context.Context, m chat.Message) (used bool, err error) {
	textOnly := m.Ping == nil && m.Picture == nil && m.File == nil && keyboard(m) == nil
	if r.press == nil || !textOnly || chat.Length(m.Text) > maxPopUp {
		return false, nil
	}
	used, err = r.press.answer(ctx, m.Text)
	r.popUpFailed = err != nil
	return used, err
}

func (r *responder) replyEphemeral(ctx context.Context, m chat.Message) error {
	key, err := r.sendEphemeral(ctx, r.at, r.grant, m)
	if err == nil {
		r.acknowledged, r.latest = true, key
	}
	return err
}

func (r *responder) replyOrdinary(ctx context.Context, m chat.Message, replyTo int) (chat.MessageID, error) {
	at := r.at
	key, err := r.post(ctx, &at, m, replyTo)
	if err != nil {
		return "", err
	}
	if at != r.at {
		r.at, r.asked, r.grant = at, 0, nil // A supergroup numbers its messages afresh.
	}
	r.acknowledged, r.latest = true, key
	return key.messageID(), nil
}

// Replace implements [chat.Responder].
func (r *responder) Replace(ctx context.Context, m chat.Message) (id chat.MessageID, err error) {
	switch {
	case r.latest.id == 0, m.Audience == chat.AskerOnly && !r.latest.ephemeral() && !r.at.Private():
		if r.latest.ephemeral() {
			m.Audience = max(m.Audience, chat.Asker)
		}
		id, err = r.reply(ctx, m)
	case r.latest.ephemeral():
		if err = r.replaceEphemeral(ctx, m); err == nil {
			id = r.latest.messageID()
		}
	default:
		id, err = r.replaceOrdinary(ctx, m)
	}
	r.acknowledge(ctx, err)
	return id, err
}

// replaceOrdinary sends text anew where it replaces a picture, which Telegram
// cannot take out of a message. The old one is deleted or, if it is too old
// for that, loses its buttons.
func (r *responder) replaceOrdinary(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	at, old := r.at, r.latest.messageID()
	err := r.edit(ctx, at, r.latest, m)
	if err == nil {
		return old, nil
	}
	if !errors.Is(err, errHasMedia) {
		return "", err
	}
	id, err := r.replyOrdinary(ctx, withoutPing(m), 0)
	if err == nil {
		r.bestEffort(ctx, func(ctx context.Context) error {
			if r.Delete(ctx, at, old) == nil {
				return nil
			}
			return r.RemoveButtons(ctx, at, old)
		})
	}
	return id, err
}

// replaceEphemeral takes the first way that works: a pop-up, which costs none of
// the group's budget, an edit, or a new ephemeral message.
func (r *responder) replaceEphemeral(ctx context.Context, m chat.Message) error {
	old := r.latest
	if used, err := r.popUp(ctx, m); used {
		if err == nil {
			r.latest.id = 0
			r.deleteEphemeral(ctx, old)
		}
		return err
	}
	err := r.edit(ctx, r.at, old, m)
	if !errors.Is(err, errHasMedia) && !errors.Is(err, chat.ErrMessageGone) && !errors.Is(err, chat.ErrRejected) {
		return err
	}
	switch err = r.replyEphemeral(ctx, m); {
	case err == nil:
		r.deleteEphemeral(ctx, old)
	case errors.Is(err, errNotEphemeral) && m.Audience == chat.AskerOnly:
		return chat.ErrNotPrivate
	case errors.Is(err, errNotEphemeral):
		return fmt.Errorf("%w, nor sent anew as an ephemeral one", chat.ErrMessageGone)
	}
	return err
}

// bestEffort makes a call that is not worth a retry or a long wait.
func (p *Platform) bestEffort(ctx context.Context, call func(context.Context) error) {
	ctx, cancel := context.WithTimeout(ctx, bestEffortTimeout)
	defer cancel()
	if err := call(ctx); err != nil {
		p.log.Debug("an optional call failed", "error", p.explain(err))
	}
}
