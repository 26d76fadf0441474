package outbox

import (
	"errors"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/view"
)

// A Bulletin is one public message that is rewritten as some work goes on.
type Bulletin struct {
	// Asker is nil when the work was picked up after a restart.
	Asker    *Asker
	Platform string
	Place    chat.Place
	// Message is empty until the first Publish.
	Message chat.MessageID
}

// Publish sends or rewrites a bulletin: through its request while that lives,
// and through its channel after that.
func (o *Outbox) Publish(b *Bulletin, draft view.Draft) error {
	message, err := o.finish(draft)
	if err != nil {
		return err
	}
	if b.Asker != nil {
		if err := o.persist(func() error { return b.throughRequest(o, message) }); err == nil {
			return nil
		}
		b.Asker = nil
	}
	platform := o.Platforms[b.Platform]
	if b.Message != "" {
		if err := o.persist(func() error { return platform.Edit(o.ctx, b.Place, b.Message, message) }); !errors.Is(err, chat.ErrMessageGone) {
			return err
		}
	}
	return o.persist(func() (err error) {
		b.Message, err = platform.Post(o.ctx, b.Place, message)
		return err
	})
}

func (b *Bulletin) throughRequest(o *Outbox, message chat.Message) (err error) {
	if b.Message != "" {
		return b.Asker.replace(o.ctx, message)
	}
	b.Message, err = b.Asker.reply(o.ctx, message)
	return err
}
