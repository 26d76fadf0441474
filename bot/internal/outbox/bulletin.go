package outbox

import (
	"cmp"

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
		send := b.Asker.reply
		if b.Message != "" {
			send = b.Asker.replace
		}
		if id, err := o.through(send, message); err == nil {
			b.Message = cmp.Or(id, b.Message)
			return nil
		}
		b.Asker = nil
	}
	id, err := o.put(b.Platform, b.Place, b.Message, message)
	b.Message = cmp.Or(id, b.Message)
	return err
}
