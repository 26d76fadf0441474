package command

import (
	"cmp"
	"context"
	"errors"

	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// read runs a request's first step on the readers.
func (x *exchange) read(ctx context.Context, step Step) (answer Answer, err error) {
	look := func(tx *store.Tx) error {
		r := x.base
		r.Tx, r.Now, r.exchange = tx, x.Jobs.Now(), x
		defer func() { r.Tx = nil }()
		err := x.enter(&r)
		if err == nil {
			answer, err = step(&r)
		}
		return err
	}
	if err = x.sender.Read(ctx, x.DB, look); errors.Is(err, errNotStored) {
		if err = x.Jobs.Write(ctx, x.base.Platform, func(c *job.Change) error { return x.enter(x.within(c)) }); err == nil {
			err = x.sender.Read(ctx, x.DB, look)
		}
	}
	if refused := errors.As(err, new(*text.Refusal)) || errors.As(err, new(*Question)); refused && x.base.Event != "" {
		// The event is stored for the same reason as in write. If that fails, the refusal still stands.
		_ = x.DB.Write(ctx, x.note)
	}
	return answer, err
}

// follow runs the steps that write, until one has the answer.
func (x *exchange) follow(ctx context.Context, answer Answer, err error) (Answer, error) {
	for err == nil && answer.write != nil {
		answer, err = x.write(ctx, answer.write)
	}
	return answer, err
}

// write runs a step on the writer. A step that fails is undone, but its sender and its
// event are stored. Otherwise the platform could deliver it again, and it might then succeed.
func (x *exchange) write(ctx context.Context, step Step) (answer Answer, failure error) {
	start, err := x.Jobs.Commit(ctx, x.base.Platform, func(c *job.Change) error {
		r := x.within(c)
		defer func() { r.Tx, r.Change = nil, nil }()
		if err := x.enter(r); err != nil {
			return err
		}
		if err := x.note(c.Tx); err != nil {
			return err
		}
		failure = x.sender.ChargeIn(c.Tx, func() error {
			return c.Attempt(func() (err error) {
				answer, err = step(r)
				return err
			})
		})
		x.reply.Style = r.Style
		return nil
	})
	// Work that was not stored will never be started.
	if answer.slow != nil && cmp.Or(err, failure) != nil {
		x.slow.CompareAndDelete(answer.slow.id, answer.slow)
	}
	if err != nil {
		return Answer{}, err
	}
	x.starts = append(x.starts, start)
	return answer, failure
}

func (x *exchange) within(c *job.Change) *Request {
	r := x.base
	r.Change, r.Tx, r.Now, r.exchange = c, c.Tx, c.Now, x
	return &r
}

// note stores the request's event, and drops one that has come before.
func (x *exchange) note(tx *store.Tx) error {
	if x.noted || x.base.Event == "" {
		return nil
	}
	x.noted = true
	if isNew, err := job.NoteEvent(tx, x.base.Platform, x.base.Event, x.Jobs.Now()); err != nil || !isNew {
		return cmp.Or(err, errSilence)
	}
	return nil
}

// enter fills in who asks and where.
func (x *exchange) enter(r *Request) (err error) {
	if x.enrolled {
		return r.recall()
	}
	stored, noted, err := r.recognise()
	switch {
	case err != nil || noted:
		return cmp.Or(err, errSilence)
	case !r.always:
		err = r.checkKnown()
	}
	if err == nil && !r.unstored {
		err = r.enrol(stored)
	}
	if err != nil {
		return err
	}
	if r.Replies() {
		if r.Replied, err = outbox.ShownIn(r.Tx, r.Channel.ID, r.Message); err != nil {
			return err
		}
	}
	x.know(r)
	return nil
}

// know keeps who asks and where for the steps that follow.
func (x *exchange) know(r *Request) {
	x.enrolled, x.base.Replied = true, r.Replied
	x.base.Member, x.base.Server, x.base.Channel = r.Member, r.Server, r.Channel
	x.reply.MemberID, x.reply.ServerID, x.reply.ChannelID, x.reply.Style = r.Member.ID, r.Server.ID, r.Channel.ID, r.Style
}
