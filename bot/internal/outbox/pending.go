package outbox

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/meter"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// holdAfter leaves half of Discord's three seconds for the acknowledgement to arrive.
const holdAfter = 1500 * time.Millisecond

// done is the answer to a request whose real answer is another message.
const done = "✓"

// A PendingReply is a request that waits for its answer. It is acknowledged in time,
// however long that takes.
type PendingReply struct {
	chat.Request
	Traits chat.Traits

	// These say who asked and where. They are set before a card is asked for.
	MemberID, ServerID, ChannelID int64
	Style                         view.Style
	// Meter is charged for reading and drawing the answer.
	Meter *meter.Meter

	// public is set once the answer is known to be for the whole channel. Until then a hold is
	// private. A public answer can follow a private hold, but a private one cannot follow a public hold.
	public   atomic.Bool
	watchdog *time.Timer
	// responded takes the request out of the backlog.
	responded func()

	mu            sync.Mutex
	held          bool
	heldPrivately bool
	answered      bool
}

// Receive starts the wait for a request's answer. The reply must then be given
// to Send, SendNow, ShowCard or Ignore.
func (o *Outbox) Receive(request chat.Request) *PendingReply {
	if request.Replies() {
		o.awaitRecord(request)
	}
	p := &PendingReply{Request: request, Traits: o.Platforms[request.Platform].Traits(), responded: o.backlog.join()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watchdog = time.AfterFunc(holdAfter, func() { o.Jobs.Tasks.Safely(func() { o.hold(p) }) })
	return p
}

func (p *PendingReply) target() target {
	to := target{platform: p.Platform, place: p.Place, channelID: p.ChannelID, memberID: p.MemberID}
	if p.Pressed() {
		to.old = p.Message
	}
	return to
}

// Ignore gives a request no answer, or no more.
func (p *PendingReply) Ignore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if page, onPage := p.Responder.(Page); onPage && !p.answered {
		page.End()
	}
	p.settle()
}

func (p *PendingReply) settle() {
	p.answered = true
	p.responded()
	p.watchdog.Stop()
}

func (p *PendingReply) expect(private bool) { p.public.Store(!private) }

func (p *PendingReply) hold(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.held || p.answered {
		return nil
	}
	private := !p.public.Load() && !p.Place.Private()
	if err := p.Responder.Hold(ctx, private); err != nil {
		return err
	}
	p.held, p.heldPrivately = true, private
	p.watchdog.Stop()
	return nil
}

func (p *PendingReply) reply(ctx context.Context, message chat.Message) (chat.MessageID, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// The placeholder of a held command can neither turn public nor ping, so it is filled first.
	placeholder := p.held && !p.answered && !p.Pressed() && p.Traits.PrivateReplies
	if placeholder && !message.Audience.Hidden() && (p.heldPrivately || message.Ping != nil) {
		filler := chat.Message{Text: done}
		if p.heldPrivately {
			filler.Audience = chat.Asker
		}
		if _, err := p.Responder.Reply(ctx, filler); err != nil {
			return "", err
		}
		p.settle()
	}
	id, err := p.Responder.Reply(ctx, message)
	p.explainWait(ctx, err)
	if err == nil || chat.Final(err) {
		p.settle()
	}
	return id, err
}

// replace returns a new id where the platform could not edit, and sent anew.
func (p *PendingReply) replace(ctx context.Context, message chat.Message) (chat.MessageID, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	id, err := p.Responder.Replace(ctx, message)
	p.explainWait(ctx, err)
	if err == nil {
		p.settle()
	}
	return id, err
}

// explainWait uses a press's pop-up, which no rate limit holds back, to say when its answer will come.
func (p *PendingReply) explainWait(ctx context.Context, failure error) {
	slowDown, limited := errors.AsType[*chat.SlowDownError](failure)
	if limited && p.PrefersPopUp() && !p.held && !p.answered {
		words := p.Style.Say("chat-is-limited", "Time", text.Duration(slowDown.Wait))
		// The answer itself is tried again whatever becomes of this.
		_, _ = p.Responder.Reply(ctx, chat.Message{Text: words, Audience: chat.Asker})
		p.held = true
		p.responded()
	}
}

// Expired is the responder of a request from before a restart, which can be
// answered only through its channel.
type Expired struct{}

// Hold implements [chat.Responder].
func (Expired) Hold(context.Context, bool) error { return nil }

// Reply implements [chat.Responder].
func (Expired) Reply(context.Context, chat.Message) (chat.MessageID, error) {
	return "", chat.ErrExpired
}

// Replace implements [chat.Responder].
func (Expired) Replace(context.Context, chat.Message) (chat.MessageID, error) {
	return "", chat.ErrExpired
}
