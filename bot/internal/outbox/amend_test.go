package outbox

import (
	"context"
	"testing"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/view"
)

// A slowEditor's edits take a second to arrive, and arrive even if the sender hangs up.
type slowEditor struct{ chat.Responder }

func (s slowEditor) Replace(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	time.Sleep(time.Second)
	return s.Responder.Replace(ctx, m)
}

func amendedAfter(wait time.Duration) Answer {
	return Answer{Draft: view.Note("verdict"), Amend: func(context.Context) (view.Draft, bool) {
		time.Sleep(wait)
		return view.Note("reason"), true
	}}
}

func TestAnAmendmentNeverCoversANewerAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		takes time.Duration
		sends []string
	}{
		"still being worked out": {time.Second, []string{"reply 2"}},
		"on its way":             {0, []string{"replace 1", "reply 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(o *rig) {
				first := o.ask()
				first.Responder = slowEditor{first.Responder}
				o.Send(first, amendedAfter(c.takes))
				o.expect(time.Second/2, "reply 1")
				o.Send(o.ask(), Answer{Draft: view.Note("solution")})
				if last := o.expect(time.Minute, c.sends...); last != "solution" || o.Amending() {
					o.Errorf("the last message is %q, and an amendment is awaited: %v", last, o.Amending())
				}
			})
		})
	}
}

func TestAnAmendmentThatTakesTooLongIsDropped(t *testing.T) {
	withRig(t, func(o *rig) {
		o.Send(o.ask(), amendedAfter(amendWithin+time.Second))
		o.expect(time.Minute, "reply 1")
	})
}
