package outbox

import (
	"context"
	"sync"
	"time"

	"xiangqibot/bot/internal/view"
)

// amendWithin is how long an amendment may take. By then its member has moved on.
const amendWithin = 10 * time.Second

// An amendment is a fuller answer that is still to come. It must never cover a newer one.
type amendment struct {
	wanted  context.Context
	callOff context.CancelFunc
	// wire is full while it is being sent, when it is too late to call it off.
	wire chan struct{}
}

// amendments holds each member's one amendment.
type amendments struct {
	mu       sync.Mutex
	byMember map[int64]*amendment
}

// open notes that an answer will be amended, until end is called.
func (all *amendments) open(ctx context.Context, memberID int64) (a *amendment, end func()) {
	a = &amendment{wire: make(chan struct{}, 1)}
	a.wanted, a.callOff = context.WithTimeout(ctx, amendWithin)
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byMember[memberID] = a
	return a, func() {
		a.callOff()
		all.mu.Lock()
		defer all.mu.Unlock()
		if all.byMember[memberID] == a {
			delete(all.byMember, memberID)
		}
	}
}

// forgo calls off a member's amendment, or waits for it to arrive if it is on its way.
func (all *amendments) forgo(memberID int64) {
	all.mu.Lock()
	a := all.byMember[memberID]
	all.mu.Unlock()
	if a != nil {
		a.callOff()
		a.wire <- struct{}{}
		<-a.wire
	}
}

// send runs a send, unless the amendment has been called off.
func (a *amendment) send(send func()) {
	a.wire <- struct{}{}
	defer func() { <-a.wire }()
	if a.wanted.Err() == nil {
		send()
	}
}

// Amending reports whether any answer is still to be amended.
func (o *Outbox) Amending() bool {
	o.amendments.mu.Lock()
	defer o.amendments.mu.Unlock()
	return len(o.amendments.byMember) > 0
}

// amend works out the fuller answer, and makes one try to put it in the first one's place.
func (o *Outbox) amend(a *amendment, to *PendingReply, first Answer) {
	draft, found := first.Amend(a.wanted)
	if !found {
		return
	}
	if page, onPage := to.Responder.(Page); onPage {
		a.send(func() { page.Show(draft, to.Style) })
		return
	}
	draft.Audience = max(draft.Audience, first.Audience)
	if err := o.rewrite(a, to, draft); err != nil {
		o.Log.Debug("an answer was not amended", "platform", to.Platform, "command", to.Command, "error", err)
	}
}

func (o *Outbox) rewrite(a *amendment, to *PendingReply, draft view.Draft) error {
	m, err := o.finish(draft)
	if err != nil {
		return err
	}
	// Hanging up would not take back what the platform has already received.
	ctx, cancel := context.WithTimeout(o.ctx, amendWithin)
	defer cancel()
	a.send(func() {
		_, err = o.recording(to.target(), m.shows, to.replace)(ctx, o.withDoor(to.target(), m).Message)
	})
	return err
}
