package outbox

import (
	"context"
	"errors"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A message is a finished draft.
type message struct {
	chat.Message
	shows    view.BoardID
	entrance view.Entrance
	// excuse is said if its picture or file cannot be sent.
	excuse string
}

type sender func(context.Context, chat.Message) (chat.MessageID, error)

// respond sends a message through a request, anew if the pressed one is gone.
func (o *Outbox) respond(to *PendingReply, m message, answer Answer) error {
	if answer.Replace && to.Pressed() {
		if _, err := o.deliver(to.target(), o.watched(to.replace, to.Platform, answer), m); !errors.Is(err, chat.ErrMessageGone) {
			return err
		}
	}
	_, err := o.deliver(to.target(), o.watched(to.reply, to.Platform, answer), m)
	return err
}

// watched returns a way to send that heeds [Answer.Overtaken] and [Answer.HeldBack].
func (o *Outbox) watched(send sender, platform string, answer Answer) sender {
	tried := false
	return func(ctx context.Context, m chat.Message) (chat.MessageID, error) {
		if tried && answer.Overtaken != nil {
			var late bool
			err := o.DB.Read(ctx, func(tx *store.Tx) (err error) {
				late, err = answer.Overtaken(tx)
				return err
			})
			if late || err != nil {
				return "", err
			}
		}
		tried = true
		id, err := send(ctx, m)
		if slowDown, limited := errors.AsType[*chat.SlowDownError](err); limited && answer.HeldBack != nil {
			err = errors.Join(err, o.Jobs.Write(ctx, platform, func(c *job.Change) error { return answer.HeldBack(c, slowDown.Wait) }))
		}
		return id, err
	}
}

// put rewrites a message through its channel, or posts one if there is no old one or it is gone.
func (o *Outbox) put(to target, m message) (chat.MessageID, error) {
	if to.old != "" {
		edit := func(ctx context.Context, m chat.Message) (chat.MessageID, error) {
			return to.old, o.Platforms[to.platform].Edit(ctx, to.place, to.old, m)
		}
		if _, err := o.deliver(to, edit, m); !errors.Is(err, chat.ErrMessageGone) {
			return to.old, err
		}
	}
	return o.post(to, m)
}

func (o *Outbox) post(to target, m message) (chat.MessageID, error) {
	post := func(ctx context.Context, m chat.Message) (chat.MessageID, error) {
		return o.Platforms[to.platform].Post(ctx, to.place, m)
	}
	return o.deliver(to, post, m)
}

// deliver persists with one way to send a message. If the platform will not
// have its picture or file, the message goes in text alone.
func (o *Outbox) deliver(to target, send sender, m message) (id chat.MessageID, err error) {
	send, m = o.recording(to, m.shows, send), o.withDoor(to, m)
	attempt := func() (err error) {
		id, err = send(o.ctx, m.Message)
		return err
	}
	err = o.persist(attempt)
	rejected := errors.Is(err, chat.ErrRejected)
	if (m.Picture != nil || m.File != nil) && (rejected || errors.Is(err, chat.ErrNoAttachments)) {
		if rejected {
			o.Log.Warn("a message goes in text alone", "error", err)
			m.excuse = ""
		}
		m.Message = view.InText(m.Message, m.excuse)
		err = o.persist(attempt)
	}
	return id, err
}

func (o *Outbox) persist(send func() error) error { return chat.Insist(o.ctx, send) }
