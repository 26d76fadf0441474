// Package outbox sends what the bot says. A game's card is a job in the
// database and is sent at least once; any other answer is tried a few times
// and never stored.
package outbox

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/crew"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// crowd is the number of tasks, or of requests without a response, at which an
// answer is acknowledged before it is drawn.
const crowd = 16

// Options are what an [Outbox] works with.
type Options struct {
	DB        *store.DB
	Platforms map[string]chat.Platform
	Crew      *crew.Crew
	Log       *slog.Logger
	Now       func() time.Time
	// Stopping is closed when the bot will make no more moves, so that no card waits for one.
	Stopping <-chan struct{}
}

// An Outbox sends answers and cards in the background.
type Outbox struct {
	Options
	// ctx ends when even the last sends are given up.
	ctx    context.Context
	studio *studio
	rush   rush

	mu       sync.Mutex
	couriers map[int64]*courier
}

// New returns an outbox that sends until ctx ends.
func New(ctx context.Context, options Options) *Outbox {
	return &Outbox{
		Options:  options,
		ctx:      ctx,
		studio:   newStudio(),
		couriers: map[int64]*courier{},
	}
}

// An Answer is a message that goes straight back to a request.
type Answer struct {
	view.Draft
	// Replace puts it in place of the pressed message, if there is one.
	Replace bool
}

// Send answers a request in the background.
func (o *Outbox) Send(to *Asker, answer Answer) {
	to.expect(answer.Private)
	o.Crew.Go(func() { o.SendNow(to, answer) })
}

// SendNow answers a request, and returns once that is done or given up.
func (o *Outbox) SendNow(to *Asker, answer Answer) {
	if illustrated(answer.Draft) && o.crowded() {
		o.Hold(to, answer.Private)
	}
	message, err := o.finish(answer.Draft)
	if err == nil {
		err = o.respond(to, message, answer.Replace)
	}
	// What came too late for its request is said in the channel, if anyone may read it.
	harmless := !message.Private || message.Picture == nil && message.File == nil && message.Menu == nil && len(message.Buttons) == 0
	if errors.Is(err, chat.ErrExpired) && harmless {
		message.Private = false
		err = o.Post(to.Platform, to.Place, message)
	}
	if err != nil && o.ctx.Err() == nil {
		o.Log.Warn("an answer was not delivered", "platform", to.Platform, "command", to.Command, "error", err)
	}
}

// Hold acknowledges a request whose answer will take a while.
func (o *Outbox) Hold(to *Asker, private bool) {
	to.expect(private)
	o.hold(to)
}

func (o *Outbox) hold(to *Asker) {
	defer to.heard()
	if err := o.persist(func() error { return to.hold(o.ctx) }); err != nil && o.ctx.Err() == nil {
		o.Log.Warn("a request was not acknowledged", "platform", to.Platform, "error", err)
	}
}

// Post sends a message that answers no request.
func (o *Outbox) Post(platform string, at chat.Place, message chat.Message) error {
	_, err := o.put(platform, at, "", message)
	return err
}

func (o *Outbox) crowded() bool { return o.Crew.Running() > crowd || o.rush.end() != nil }

func (o *Outbox) finish(draft view.Draft) (message chat.Message, err error) {
	if !illustrated(draft) {
		return draft.Finish()
	}
	o.rush.giveWay(o.ctx)
	err = o.studio.atEasel(o.ctx, func() error {
		message, err = o.studio.draw(draft)
		return err
	})
	return message, err
}

func illustrated(draft view.Draft) bool { return draft.Board != nil || draft.Chart != nil }
