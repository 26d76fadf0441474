package outbox

import (
	"context"
	"slices"
	"sync"
	"time"

	"xiangqibot/bot/internal/job"
)

const (
	// pendingWait is how long a card waits for a change that is pending, unless the bot is far behind.
	pendingWait = time.Second
	// keepRequest is how long a card with a change pending keeps its request, to be edited through it.
	keepRequest = 30 * time.Second
)

// A Want is a request for a card.
type Want struct {
	*PendingReply
	// Anew asks for a new message even in answer to a press.
	Anew bool
	// MayPing is set where the card may ping, or be in another chat, and so
	// cannot fill a public placeholder.
	MayPing bool
	// After is a kind of job, if any, that is about to change the card's subject. The card waits a little for it.
	After string
}

// Register adds a kind of card. All are added before any is sent.
func (o *Outbox) Register(kind string, source Source) {
	o.kinds[kind] = true
	o.Jobs.Register(Job(kind), func(_ context.Context, run job.Run) error {
		s := &cardSender{Outbox: o, card: Card{kind, run.SubjectID}, source: source, platform: run.Platform, again: run.Again, trails: map[int]*trail{}}
		return s.run()
	})
}

// ShowCard answers a request with a card, in the background.
func (o *Outbox) ShowCard(card Card, want Want) {
	want.expect(want.MayPing)
	if o.crowded() {
		o.Jobs.Tasks.Go(func() { o.hold(want.PendingReply) })
	}
	o.mu.Lock()
	o.wants[card] = append(o.wants[card], want)
	o.mu.Unlock()
	o.Jobs.Start(job.Job{Kind: Job(card.Kind), SubjectID: card.SubjectID, Platform: want.Platform})
}

// A cardSender is one run of a card's job. No two run for one card, so its
// messages go out in order, changes that wait merge into one, and its retries
// hold up no other card.
type cardSender struct {
	*Outbox
	card     Card
	source   Source
	platform string
	// again holds a token while the card may have changed since it was last read.
	again <-chan struct{}
	// trails are by the number of the address.
	trails map[int]*trail
}

// A trail is what one edition of a card leaves at an address for the next.
type trail struct {
	// through is the request that the card last went out through.
	through *PendingReply
	// watchers saw a pending change in another chat, and are owed its outcome there.
	watchers []Want
}

func (s *cardSender) run() error {
	for {
		e := &edition{cardSender: s}
		if err := e.prepare(); err != nil {
			return e.abandon(err)
		}
		if e.resting() {
			return e.rest()
		}
		if failed := e.publish(); len(failed) > 0 {
			return e.giveUp(failed)
		}
		followed := func(d *delivery) bool { return d.through != nil || len(d.watchers) > 0 }
		if !e.content.Pending || !slices.ContainsFunc(e.deliveries, followed) {
			return nil
		}
		limit, stop := context.WithTimeout(s.ctx, keepRequest)
		changed := s.changesBefore(limit)
		if stop(); !changed {
			return nil
		}
	}
}

// publish sends to all addresses at once, so that one which is held back delays no other.
func (e *edition) publish() (failed []*delivery) {
	var others sync.WaitGroup
	for _, d := range e.deliveries[1:] {
		d.failure = errPanic
		others.Go(func() { e.Jobs.Tasks.Safely(func() { d.failure = d.send() }) })
	}
	e.deliveries[0].failure = e.deliveries[0].send()
	others.Wait()
	return slices.DeleteFunc(slices.Clone(e.deliveries), func(d *delivery) bool { return d.failure == nil })
}

// giveUp leaves the card to the sweep, or ends its job if no address is worth another try.
func (e *edition) giveUp(failed []*delivery) error {
	return e.Jobs.Write(e.ctx, e.platform, func(c *job.Change) error {
		var tries []time.Time
		for _, d := range failed {
			if next, err := d.nextTry(c); err != nil {
				return err
			} else if !next.IsZero() {
				tries = append(tries, next)
			}
		}
		if len(tries) == 0 {
			return job.Unschedule(c.Tx, Job(e.card.Kind), e.card.SubjectID)
		}
		return c.At(Job(e.card.Kind), e.card.SubjectID, slices.MinFunc(tries, time.Time.Compare))
	})
}

// patience is how long the card waits for a pending change. In a burst the change
// queues behind other tasks, and a card that is sent twice would lengthen that queue.
func (s *cardSender) patience() time.Duration {
	const perTask, longest = 4 * time.Millisecond, 8 * time.Second
	return min(max(pendingWait, time.Duration(s.Jobs.Tasks.Running())*perTask), longest)
}

// changesBefore waits for the card to change, and reports false if limit ends first.
func (s *cardSender) changesBefore(limit context.Context) bool {
	select {
	case <-s.again:
		return true
	case <-limit.Done():
	case <-s.Stopping:
	}
	return false
}

// takeWants takes the requests that wait for the card. It is called before the card
// is read, so no request is answered with a card from before it was made.
func (s *cardSender) takeWants() []Want {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-s.again:
	default:
	}
	wants := s.wants[s.card]
	delete(s.wants, s.card)
	return wants
}
