package command

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// slowJob does a request's slow work. Its subject is a row of slow_requests.
const slowJob = "slow-request"

// Work is what a request needs done outside any transaction: a search, a
// download, a GIF. It should change nothing but through the [Write] that it ends in.
type Work struct {
	// Audience is whom the answer will be for.
	Audience chat.Audience
	// Cost is taken from the member's quota first, and any more that the work takes afterwards.
	Cost time.Duration
	Do   func(context.Context, *coach.Share) (Answer, error)
}

// Later answers by slow work. If the bot stops before that is done, the member
// gets the cost back. The request is then handled afresh if its answer can go
// to the channel, and otherwise the member is told to ask again.
func Later(work Work) Answer {
	return Write(func(r *Request) (Answer, error) {
		if err := r.Charge(work.Cost); err != nil {
			return Answer{}, err
		}
		encoded, err := json.Marshal(r.saved(work))
		if err != nil {
			return Answer{}, err
		}
		id, err := store.Value[int64](r.Tx, "INSERT INTO slow_requests (member_id, channel_id, request, cost) VALUES ($1, $2, $3, $4) RETURNING id",
			r.Member.ID, r.Channel.ID, string(encoded), work.Cost)
		if err != nil {
			return Answer{}, err
		}
		// The work gets an exchange of its own, since this one has yet to start the job.
		own := *r.exchange
		own.starts = nil
		s := &slowRequest{&own, id, work, r.Share()}
		r.handler.slow.Store(id, s)
		return Answer{slow: s}, r.Change.Soon(slowJob, id)
	})
}

type slowRequest struct {
	*exchange
	id    int64
	work  Work
	share *coach.Share
}

// A savedRequest is enough of a request to handle it again.
type savedRequest struct {
	Command, Text, Payload, Locale string
	RepliesTo                      chat.MessageID
	Options                        map[string]string
	// Repeatable is cleared before the request is repeated, so one that crashes the bot does so only twice.
	Repeatable bool
}

func (r *Request) saved(work Work) savedRequest {
	_, repeated := r.Responder.(outbox.Expired)
	// A file, a named member and a page's board are not saved, and without them the text could mean something else.
	incomplete := r.Upload() != nil || r.Mentioned != nil || r.OnPage && !r.Pressed()
	if repeated || incomplete || work.Audience.Hidden() && !r.Place.Private() {
		return savedRequest{Payload: r.Payload, Locale: r.Locale}
	}
	return savedRequest{r.Command, r.Text, r.Payload, r.Locale, r.Message, r.Options, true}
}

func (h *Handler) runSlow(ctx context.Context, run job.Run) error {
	live, ours := h.slow.LoadAndDelete(run.SubjectID)
	if !ours {
		return h.recoverSlow(ctx, run)
	}
	s := live.(*slowRequest)
	h.Outbox.Hold(s.reply, s.work.Audience)
	answer, err := Answer{}, errPanic
	h.Jobs.Tasks.Safely(func() {
		// What the work does outside its share of the pool is charged too.
		took := s.sender.Time(func() { answer, err = s.work.Do(ctx, s.share) })
		s.share.Used = max(s.share.Used, took)
		s.sender.InTurn(func() { answer, err = s.follow(ctx, answer, err) })
	})
	if err != nil && ctx.Err() != nil {
		h.send(s.reply, Answer{}, text.Refuse("restarting"))
		return err
	}
	if err == nil && answer.Card.Kind == "" && answer.slow == nil {
		h.Outbox.SendNow(s.reply, answer.Answer)
	} else {
		h.send(s.reply, answer, err)
	}
	s.startJobs()
	return h.DB.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
		stored, err := endSlow(tx, run.SubjectID)
		if excess := s.share.Used - s.work.Cost; err == nil && stored && excess > 0 {
			err = h.Quota.Correct(tx, s.share.MemberID, excess, h.Jobs.Now())
		}
		return err
	})
}

// endSlow reports false if the request has gone already, with its forgotten member.
func endSlow(tx *store.Tx, id int64) (stored bool, err error) {
	deleted, err := store.Values[int64](tx, "DELETE FROM slow_requests WHERE id = $1 RETURNING id", id)
	return len(deleted) > 0, errors.Join(err, job.Unschedule(tx, slowJob, id))
}

// recoverSlow makes up for slow work that a stop has cut off.
func (h *Handler) recoverSlow(ctx context.Context, run job.Run) error {
	var cut *interruption
	err := h.DB.Write(ctx, func(tx *store.Tx) (err error) {
		cut, err = h.refund(tx, run.SubjectID)
		return store.UnlessMissing(err)
	})
	switch {
	case err != nil || cut == nil:
	case cut.Repeatable:
		err = h.Handle(ctx, chat.Request{
			Platform: run.Platform, Place: cut.place, From: cut.user, Locale: cut.Locale, Responder: outbox.Expired{},
			Command: cut.Command, Options: cut.Options, Text: cut.Text, Payload: cut.Payload, Message: cut.RepliesTo,
		})
	default:
		if err = h.Outbox.Post(run.Platform, cut.place, cut.apology()); chat.Final(err) {
			err = nil
		}
	}
	if err != nil {
		return err
	}
	return h.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := endSlow(tx, run.SubjectID)
		return err
	})
}

// An interruption is a request that was never answered.
type interruption struct {
	savedRequest
	user  chat.User
	place chat.Place
	style view.Style
}

// refund gives a request's cost back, once.
func (h *Handler) refund(tx *store.Tx, id int64) (*interruption, error) {
	var (
		r       = Request{Tx: tx}
		cut     interruption
		encoded []byte
		cost    time.Duration
	)
	err := tx.Row([]any{&r.Member.ID, &r.Channel.ID, &r.Server.ID, &encoded, &cost},
		"SELECT member_id, channel_id, server_id, request, cost FROM slow_requests s JOIN channels c ON c.id = channel_id WHERE s.id = $1", id)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(r.recall(), json.Unmarshal(encoded, &cut.savedRequest)); err != nil {
		return nil, err
	}
	cut.user = chat.User{ID: r.Member.OutsideID, Name: r.Member.Name, Handle: r.Member.Handle}
	cut.place, cut.style = outbox.PlaceOf(r.Server, r.Channel), view.MemberStyle(r.Member, r.Server, cut.Locale)
	if encoded, err = json.Marshal(savedRequest{Payload: cut.Payload, Locale: cut.Locale}); err != nil {
		return nil, err
	}
	return &cut, errors.Join(h.Quota.Correct(tx, r.Member.ID, -cost, h.Jobs.Now()),
		tx.Exec("UPDATE slow_requests SET request = $2, cost = 0 WHERE id = $1", id, string(encoded)))
}

func (cut *interruption) apology() (draft view.Draft) {
	draft.Text, draft.Ping = cut.style.Say("interrupted"), &chat.Ping{User: cut.user, Line: cut.style.Say("call-ask-again")}
	if cut.Payload != "" {
		draft.Buttons = [][]chat.Button{{{Label: cut.style.Say("button-again"), Payload: cut.Payload, Style: chat.Primary}}}
	}
	return draft
}
