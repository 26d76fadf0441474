package outbox

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"xiangqibot/bot/internal/text"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/view"
)

// holdAfter leaves half of Discord's three seconds for the acknowledgement to arrive.
const holdAfter = 1500 * time.Millisecond

// done is the answer to a request whose real answer is another message.
const done = "✓"

// An Asker is a request that waits for its answer. It is acknowledged in time,
// however long that takes.
type Asker struct {
	chat.Request
	Traits chat.Traits

	// These say who asked and where. They are set before a card is asked for.
	MemberID, ChannelID int64
	Style               view.Style

	// public is set once the answer is known to be for the whole channel. Until
	// then a hold is private, since a public answer can follow that and not the reverse.
	public   atomic.Bool
	watchdog *time.Timer
	// heard takes the request out of the rush.
	heard func()

	mu            sync.Mutex
	held          bool
	heldPrivately bool
	answered      bool
}

// Receive starts the wait for a request's answer. The asker must then be given
// to Send, SendNow, ShowCard or Ignore.
func (o *Outbox) Receive(request chat.Request) *Asker {
	a := &Asker{Request: request, Traits: o.Platforms[request.Platform].Traits(), heard: o.rush.join()}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.watchdog = time.AfterFunc(holdAfter, func() { o.Crew.Shield(func() { o.hold(a) }) })
	return a
}

// Ignore leaves a request unanswered.
func (a *Asker) Ignore() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.settle()
}

func (a *Asker) settle() {
	a.answered = true
	a.heard()
	a.watchdog.Stop()
}

func (a *Asker) expect(private bool) { a.public.Store(!private) }

func (a *Asker) hold(ctx context.Context) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.held || a.answered {
		return nil
	}
	private := !a.public.Load() && !a.Place.Private()
	if err := a.Responder.Hold(ctx, private); err != nil {
		return err
	}
	a.held, a.heldPrivately = true, private
	a.watchdog.Stop()
	return nil
}

func (a *Asker) reply(ctx context.Context, message chat.Message) (chat.MessageID, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	// The placeholder of a held command can neither turn public nor ping, so it is filled first.
	placeholder := a.held && !a.answered && !a.Pressed() && a.Traits.PrivateReplies
	if placeholder && !message.Private && (a.heldPrivately || message.Ping != nil) {
		if _, err := a.Responder.Reply(ctx, chat.Message{Text: done, Private: a.heldPrivately}); err != nil {
			return "", err
		}
		a.settle()
	}
	id, err := a.Responder.Reply(ctx, message)
	a.excuse(ctx, err)
	if err == nil || chat.Final(err) {
		a.settle()
	}
	return id, err
}

// replace returns a new id where the platform could not edit, and sent anew.
func (a *Asker) replace(ctx context.Context, message chat.Message) (chat.MessageID, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	id, err := a.Responder.Replace(ctx, message)
	a.excuse(ctx, err)
	if err == nil {
		a.settle()
	}
	return id, err
}

// excuse says why nothing came, in a group that takes text but no pictures.
func (a *Asker) excuse(ctx context.Context, failure error) {
	if errors.Is(failure, chat.ErrNoAttachments) && !a.answered {
		words := a.Style.Say("missing-permissions", "Permissions", text.New("permission-"+string(chat.AttachFiles)))
		// The caller reports the first failure, which is the one to mend.
		_, _ = a.Responder.Reply(ctx, chat.Message{Text: words, Private: true})
		a.settle()
	}
}
