// Package command takes a request to the feature that it is for. It reads the
// arguments, checks access and limits, decides which board is meant, and runs
// each step in a transaction. It imports no feature.
package command

import (
	"context"
	"errors"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

var (
	// errSilence ends a request that deserves no answer.
	errSilence = errors.New("not meant for the bot, or already handled")
	errPanic   = errors.New("panic")
)

// A Handler is the bot's [chat.Handler].
type Handler struct {
	*Services
	limits   Limits
	features []Feature
	commands []Command
	called   map[string]Command
	buttons  map[string]pressable

	// seen spares a request that only reads the write that would note its event.
	seen    *lru.Cache[eventKey, struct{}]
	senders *lru.Cache[senderKey, *sender]
	pressed *lru.Cache[pressKey, struct{}]
	// slow holds a *slowRequest for each row of slow_requests that this process has stored.
	slow sync.Map
}

type eventKey struct{ platform, event string }

// New returns the handler of some features, and registers their cards and jobs.
func New(services *Services, limits Limits, features []Feature) *Handler {
	h := &Handler{Services: services, limits: limits, features: features, commands: CommandsOf(features), buttons: map[string]pressable{}}
	h.seen, h.senders = chat.NewRecent[eventKey, struct{}](), chat.NewRecent[senderKey, *sender]()
	h.pressed = chat.NewRecent[pressKey, struct{}]()
	h.called = byEveryName(h.commands)
	h.Jobs.Register(slowJob, h.runSlow)
	for _, f := range features {
		for kind, action := range f.Buttons {
			if _, taken := h.buttons[kind.Name()]; taken {
				panic("command: two buttons are called " + kind.Name())
			}
			h.buttons[kind.Name()] = pressable{kind, action}
		}
		for kind, source := range f.Cards {
			h.Outbox.Register(kind, source)
		}
		for kind, do := range f.Jobs {
			h.Jobs.Register(kind, do)
		}
		if f.OnGame != nil {
			h.listeners = append(h.listeners, f.OnGame)
		}
	}
	return h
}

// Handle implements [chat.Handler].
func (h *Handler) Handle(ctx context.Context, event chat.Request) error {
	return h.handle(ctx, event, nil, h.Jobs.Now().Add(-h.Jobs.Arrivals.Lag(event.Platform)))
}

// handle answers a request. known, if not nil, has its sender and place, which are then not looked up.
func (h *Handler) handle(ctx context.Context, event chat.Request, known *Request, arrived time.Time) error {
	done := h.Jobs.Arrivals.Add(event.Platform, event.From.ID, arrived)
	defer done()
	x := h.receive(event)
	if x.base.Arrived = arrived; known != nil {
		x.know(known)
	}
	answer, err := Answer{}, errPanic
	h.Jobs.Tasks.Safely(func() { answer, err = x.begin(ctx) })
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		h.seen.Remove(eventKey{event.Platform, event.Event})
		x.reply.Ignore()
		return err
	}
	h.send(x.reply, answer, err)
	x.startJobs()
	return nil
}

// An exchange is a request's whole way to its answer, through one transaction or several.
type exchange struct {
	*Handler
	reply  *outbox.PendingReply
	sender *sender
	// base is what each step's request starts from.
	base Request
	// enrolled and noted are set once the sender and the event are stored.
	enrolled, noted bool
	// starts are held back until the answer is on its way, so that a card can be that answer.
	starts []func()
}

func (h *Handler) receive(event chat.Request) *exchange {
	event.Locale = text.Nearest(event.Locale)
	reply := h.Outbox.Receive(event)
	reply.Style = view.MemberStyle(store.Member{}, store.Server{Locale: event.ServerLocale}, event.Locale)
	x := &exchange{Handler: h, reply: reply, sender: h.senderOf(event)}
	reply.Meter = &x.sender.Meter
	x.base = Request{Request: event, Traits: reply.Traits, Style: reply.Style, handler: h}
	return x
}

// begin does all that may wait on the network, and then the steps.
func (x *exchange) begin(ctx context.Context) (answer Answer, err error) {
	r := &x.base
	if r.From.Bot && !r.Anonymous || x.repeated() {
		return Answer{}, errSilence
	}
	var action Action
	err = x.sender.Charge(func() (err error) {
		action, err = x.route(r)
		return err
	})
	if err == nil {
		err = x.admit(action)
	}
	if err == nil {
		err = r.askIfAdmin(ctx, action.Access)
	}
	if err != nil {
		return Answer{}, err
	}
	r.unstored, r.always = action.Access == Unstored, action.Always
	x.sender.InTurn(func() { answer, err = x.run(ctx, action) })
	return answer, err
}

// run takes an action through its steps. The sender has the turn throughout, so
// however much they ask at once, they hold one reader or one place at the writer.
func (x *exchange) run(ctx context.Context, action Action) (Answer, error) {
	if x.sender.overworked() {
		return Answer{}, x.turnAway(text.Refuse("too-much-work", "Time", text.Duration(x.sender.Wait()+time.Second)))
	}
	step := func(r *Request) (Answer, error) {
		if err := r.checkAccess(action.Access); err != nil {
			return Answer{}, err
		}
		return action.Run(r)
	}
	if action.Writes {
		return x.follow(ctx, Write(step), nil)
	}
	answer, err := x.read(ctx, step)
	return x.follow(ctx, answer, err)
}

// repeated notes the request's event in memory, and reports whether it was there already.
func (x *exchange) repeated() bool {
	if x.base.Event == "" {
		return false
	}
	seen, _ := x.seen.ContainsOrAdd(eventKey{x.base.Platform, x.base.Event}, struct{}{})
	return seen
}

func (x *exchange) startJobs() {
	for _, start := range x.starts {
		start()
	}
	x.starts = nil
}
