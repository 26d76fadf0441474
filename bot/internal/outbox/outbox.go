// Package outbox sends what the bot says. A card is a row and a job, and is
// sent at least once; any other answer is tried a few times and never stored.
package outbox

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// busyAt is the number of tasks, or of requests without a response, at which an
// answer is acknowledged before it is drawn.
const busyAt = 16

// Options are what an [Outbox] works with.
type Options struct {
	DB        *store.DB
	Platforms map[string]chat.Platform
	Jobs      *job.Runner
	Log       *slog.Logger
	// Stopping is closed when the bot will change nothing more, so that no card waits for that.
	Stopping <-chan struct{}
	// Door returns the button that opens a board on the touch board. It is nil where there is none.
	Door func(context.Context, Doorway) chat.Button
	// SkipGathering sends each edit at once. Tests set it, since gathering takes real time.
	SkipGathering bool
}

// An Outbox sends answers and cards in the background.
type Outbox struct {
	Options
	// ctx ends when even the last sends are given up.
	ctx context.Context
	// cores has a place for each picture that may be drawn at once.
	cores      chan struct{}
	backlog    backlog
	recorder   recorder
	amendments amendments
	// rations limit the dispensable answers in each channel.
	rations *lru.Cache[int64, *rate.Limiter]

	kinds map[string]bool

	mu    sync.Mutex
	wants map[Card][]Want
}

// New returns an outbox that sends until ctx ends.
func New(ctx context.Context, options Options) *Outbox {
	return &Outbox{
		Options: options, ctx: ctx, cores: make(chan struct{}, runtime.GOMAXPROCS(0)), wants: map[Card][]Want{}, kinds: map[string]bool{},
		rations:    chat.NewRecent[int64, *rate.Limiter](),
		amendments: amendments{byMember: map[int64]*amendment{}},
		recorder:   recorder{stored: chat.NewRecent[messageKey, view.BoardID]()},
	}
}

// An Answer is a message that goes straight back to a request.
type Answer struct {
	view.Draft
	// Replace puts it in place of the pressed message, if there is one.
	Replace bool
	// Dispensable lets it go unsent in a chat that has few messages to spare, since a card will say as much.
	Dispensable bool
	// Instead is said in place of a message for [chat.AskerOnly] that others could see.
	Instead *view.Draft
	// Overtaken, if set, is asked before each retry, so that an answer which was
	// held back never covers a newer one.
	Overtaken func(*store.Tx) (bool, error)
	// HeldBack, if set, is told each time a rate limit holds the answer back, and for how long.
	HeldBack func(*job.Change, time.Duration) error
	// Amend, if set, runs once the answer has been sent, and may find a fuller one to put in
	// its place. So what is slow holds nothing back. The member's next answer ends its context.
	Amend func(context.Context) (fuller view.Draft, found bool)
}

// Send answers a request in the background.
func (o *Outbox) Send(to *PendingReply, answer Answer) {
	if answer.Dispensable && !to.OnPage && !o.affords(to) {
		to.Ignore()
		return
	}
	to.expect(answer.Audience.Hidden())
	o.Jobs.Tasks.Go(func() { o.SendNow(to, answer) })
}

// SendNow answers a request, and returns once that is done or given up.
func (o *Outbox) SendNow(to *PendingReply, answer Answer) {
	o.amendments.forgo(to.MemberID)
	if _, onPage := to.Responder.(Page); onPage {
		defer to.Ignore()
	}
	if answer.Amend == nil {
		o.answer(to, answer)
		return
	}
	a, end := o.amendments.open(o.ctx, to.MemberID)
	defer end()
	if o.answer(to, answer) {
		o.amend(a, to, answer)
	}
}

func (o *Outbox) answer(to *PendingReply, answer Answer) (delivered bool) {
	if page, onPage := to.Responder.(Page); onPage {
		page.Show(answer.Draft, to.Style)
		return true
	}
	// A board without a card changes only in its answers.
	if board := answer.Entrance.Board; board.Kind != "" {
		o.Jobs.Watchers.Tell(board.Kind, board.ID)
	}
	if answer.Illustrated() && o.crowded() {
		o.Hold(to, answer.Audience)
	}
	var m message
	err := to.Meter.Charge(func() (err error) {
		m, err = o.finish(answer.Draft)
		return err
	})
	if err != nil {
		o.Log.Error("an answer could not be drawn", "platform", to.Platform, "command", to.Command, "error", err)
		m = message{Message: view.Note(to.Style.Say("card-failed")).Message}
	}
	if m.excuse == "" {
		m.excuse = to.Style.NoAttachments()
	}
	err = o.respond(to, m, answer)
	// What came too late for its request is said in the channel, if anyone may read it.
	words := m.Picture == nil && m.File == nil && m.Menu == nil && len(m.Buttons) == 0
	if errors.Is(err, chat.ErrExpired) && (m.Audience == chat.Everyone || to.Place.Private() || words && m.Audience == chat.Asker) {
		m.Audience = chat.Everyone
		_, err = o.post(to.target(), m)
	}
	if errors.Is(err, chat.ErrNotPrivate) && answer.Instead != nil {
		o.answer(to, Answer{Draft: *answer.Instead})
	} else if err != nil && o.ctx.Err() == nil {
		o.Log.Warn("an answer was not delivered", "platform", to.Platform, "command", to.Command, "error", err)
	}
	return err == nil
}

// Hold acknowledges a request whose answer will take a while.
func (o *Outbox) Hold(to *PendingReply, audience chat.Audience) {
	to.expect(audience.Hidden())
	o.hold(to)
}

func (o *Outbox) hold(to *PendingReply) {
	defer to.responded()
	if err := o.persist(func() error { return to.hold(o.ctx) }); err != nil && o.ctx.Err() == nil {
		o.Log.Warn("a request was not acknowledged", "platform", to.Platform, "error", err)
	}
}

// Post sends a message that answers no request, and is no card.
func (o *Outbox) Post(platform string, at chat.Place, draft view.Draft) error {
	m, err := o.finish(draft)
	if err == nil {
		_, err = o.post(target{platform: platform, place: at}, m)
	}
	return err
}

func (o *Outbox) crowded() bool { return o.Jobs.Tasks.Running() > busyAt || o.backlog.end() != nil }

func (o *Outbox) finish(draft view.Draft) (m message, err error) {
	if !draft.Illustrated() {
		return drawn(draft)
	}
	o.backlog.wait(o.ctx)
	err = o.inTurn(func() error {
		m, err = drawn(draft)
		return err
	})
	return m, err
}
