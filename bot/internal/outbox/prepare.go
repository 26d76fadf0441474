package outbox

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"xiangqibot/bot/internal/meter"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// An edition is one state of a card, on its way to the card's addresses and to those who asked.
type edition struct {
	*cardSender
	wanted     []Want
	content    Content
	deliveries []*delivery
	// attended is set if all of [Content.Actors] were on the touch board when the card was read.
	attended bool
}

var errPanic = errors.New("panic")

// prepare reads the card, waits for what is worth waiting for, and draws it.
func (e *edition) prepare() error {
	err := errPanic
	e.Jobs.Tasks.Safely(func() {
		if err = e.readSettled(); err == nil && !e.resting() && slices.ContainsFunc(e.deliveries, (*delivery).due) {
			err = e.draw()
		}
	})
	return err
}

func (e *edition) readSettled() error {
	limit, stop := context.WithTimeout(e.ctx, e.patience())
	defer stop()
	e.awaitJobs(limit)
	e.backlog.wait(e.ctx)
	err := e.read()
	gathered, stop := context.WithTimeout(e.ctx, e.content.gathersFor())
	defer stop()
	for err == nil && !e.resting() && (e.content.Pending && e.changesBefore(limit) || e.gathering() && e.changesBefore(gathered)) {
		err = e.read()
	}
	return err
}

// awaitJobs spares a reading of a card that a job is known to be about to change.
func (e *edition) awaitJobs(limit context.Context) {
	e.wanted = e.takeWants()
	for _, want := range e.wanted {
		if ended, running := e.Jobs.Ended(want.After, e.card.SubjectID); running {
			select {
			case <-ended:
			case <-limit.Done():
			case <-e.Stopping:
			}
		}
	}
}

func (e *edition) gathering() bool {
	first := e.deliveries[0]
	return !e.SkipGathering && e.content.Crowd > 0 && len(e.wanted) == 0 && first.stale() && !first.news()
}

// payer is the meter of whoever last asked for the card, if anyone did.
func (e *edition) payer() *meter.Meter {
	if len(e.wanted) == 0 {
		return nil
	}
	return e.wanted[len(e.wanted)-1].Meter
}

func (e *edition) read() (err error) {
	e.wanted = append(e.wanted, e.takeWants()...)
	e.payer().InTurn(func() { err = e.readContent() })
	return err
}

func (e *edition) readContent() error {
	var all []destination
	err := e.payer().Read(e.ctx, e.DB, func(tx *store.Tx) (err error) {
		// The content is read second, since it may release the transaction, and must be no older than the addresses.
		var addressErr error
		all, addressErr = e.card.destinations(tx)
		e.content, err = e.source(tx, e.card.SubjectID, e.Jobs.Now())
		return cmp.Or(err, addressErr)
	})
	if err != nil {
		return err
	}
	e.deliveries, e.attended = nil, e.allOnPage()
	for _, to := range all {
		// Any new message notifies the member whose private chat it is in.
		if e.attended || e.Jobs.Watchers.Has(e.card.Kind, e.card.SubjectID, to.Member.ID) {
			to.at.news = 0
		}
		if e.trails[to.at.number] == nil {
			e.trails[to.at.number] = &trail{}
		}
		e.deliveries = append(e.deliveries, &delivery{edition: e, destination: to, trail: e.trails[to.at.number]})
	}
	// A request is answered at the address in its channel, or else from the first.
	for _, want := range e.wanted {
		d := e.deliveries[max(slices.IndexFunc(all, func(to destination) bool { return to.Channel.ID == want.ChannelID }), 0)]
		d.asked = append(d.asked, want)
	}
	return e.deliveries[0].comeToAsker()
}

// draw takes the card as it stands when its turn to be drawn comes, which under
// load spares one that says "thinking" after the bot has moved.
func (e *edition) draw() error {
	e.backlog.wait(e.ctx)
	return e.inTurn(func() (err error) {
		if len(e.again) > 0 {
			err = e.read()
		}
		for _, d := range e.deliveries {
			if err == nil && d.due() {
				err = e.payer().Charge(func() (err error) {
					d.message, err = drawn(d.draftOf(e.content))
					return err
				})
			}
		}
		return err
	})
}

// abandon tells those who asked that the card cannot be read or drawn. It is
// tried again unless its subject is gone.
func (e *edition) abandon(cause error) error {
	reason := text.New("card-failed")
	refusal, gone := errors.AsType[*text.Refusal](cause)
	if gone {
		reason = refusal.Phrase
	} else if gone = errors.Is(cause, store.ErrNotFound); gone {
		reason = text.New("card-is-gone")
	}
	for _, want := range e.wanted {
		e.Send(want.PendingReply, Answer{Draft: view.Note(reason.Say(want.Style.Printer))})
	}
	if gone {
		return e.DB.Write(e.ctx, e.card.Remove)
	}
	return cause
}
