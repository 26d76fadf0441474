package outbox

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/chat"
)

const (
	attempts     = 4
	firstBackoff = 250 * time.Millisecond
	// longestPause is the longest rate limit that is sat out between attempts.
	longestPause = time.Minute
)

// respond sends a message through a request, anew if the pressed one is gone.
func (o *Outbox) respond(to *Asker, message chat.Message, replace bool) error {
	if replace && to.Pressed() {
		if _, err := o.through(to.replace, message); !errors.Is(err, chat.ErrMessageGone) {
			return err
		}
	}
	_, err := o.through(to.reply, message)
	return err
}

// put rewrites a message through its channel, or posts one if id is empty or that message is gone.
func (o *Outbox) put(platformName string, at chat.Place, id chat.MessageID, message chat.Message) (chat.MessageID, error) {
	platform := o.Platforms[platformName]
	if id != "" {
		if err := o.persist(func() error { return platform.Edit(o.ctx, at, id, message) }); !errors.Is(err, chat.ErrMessageGone) {
			return id, err
		}
	}
	return o.through(func(ctx context.Context, m chat.Message) (chat.MessageID, error) { return platform.Post(ctx, at, m) }, message)
}

type sender func(context.Context, chat.Message) (chat.MessageID, error)

// through persists with one way to send a message.
func (o *Outbox) through(send sender, message chat.Message) (id chat.MessageID, err error) {
	err = o.persist(func() (err error) {
		id, err = send(o.ctx, message)
		return err
	})
	return id, err
}

// persist repeats a send that fails for a passing reason, a few times.
func (o *Outbox) persist(send func() error) error { return o.retry(send(), send) }

// retry is persist, once the first attempt has come to err.
func (o *Outbox) retry(err error, send func() error) error {
	for attempt := 1; attempt < attempts && err != nil && !chat.Final(err); attempt++ {
		pause := firstBackoff << (attempt - 1)
		if slowDown, ok := errors.AsType[*chat.SlowDownError](err); ok {
			pause = slowDown.Wait
		}
		if pause > longestPause || !chat.Pause(o.ctx, pause) {
			break
		}
		err = send()
	}
	return err
}
