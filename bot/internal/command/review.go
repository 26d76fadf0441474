package command

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	// Progress is shown soon and then seldom, since a Telegram group counts edits.
	firstProgress = 2 * time.Second
	nextProgress  = 5 * time.Second
	// reviewHandover is how long the asking request has to start a review, before the sweep does.
	reviewHandover = 5 * time.Second
)

func (c *call) review() (answer, error) {
	g, err := c.finished(button.Review)
	if err != nil {
		return answer{}, err
	}
	if len(g.Moves) == 0 {
		return answer{}, text.Refuse("nothing-to-review", "Game", g.ID)
	}
	stored, err := c.Tx.Review(g.ID)
	if errors.Is(err, store.ErrNotFound) {
		return c.beginReview(g)
	} else if err != nil {
		return answer{}, err
	}
	review := &coach.Review{Review: stored, Game: g.Course}
	if !review.Done() {
		return answer{}, text.Refuse("review-under-way", "Game", g.ID, "Percent", review.Percent())
	}
	return c.showReview(g, review)
}

func (c *call) showReview(g *play.Game, review *coach.Review) (answer, error) {
	if err := fairplay.Check(c.Tx, coach.Positions(g.Course)...); err != nil {
		return answer{}, err
	}
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	opens := c.press.Action != button.ReviewStep
	style, private := c.studying(opens)
	draft := scene.Review(style, review)
	if !opens && c.press.Argument != "" {
		draft = scene.TurningPoint(style, review, min(c.plyOf(g), len(g.Moves)-1))
	}
	draft.Private = private
	if opens {
		return say(draft), nil
	}
	return replace(draft), nil
}

func (c *call) beginReview(g *play.Game) (answer, error) {
	if err := c.admit(coach.ReviewCost(g.Course), coach.Positions(g.Course)...); err != nil {
		return answer{}, err
	}
	job := store.Job{Kind: coach.ReviewJob, SubjectID: g.ID, Platform: c.Platform, DueAt: c.Desk.Now.Add(reviewHandover)}
	return afterwards(false, func(ctx context.Context) (answer, error) {
		ran, err := c.runAlone(job, func() error { return c.runReview(ctx, g.ID, c.Asker) })
		if err == nil && ran {
			err = errSilence
		}
		return say(c.note("review-under-way", "Game", g.ID, "Percent", 0)), err
	}), errors.Join(c.Tx.SaveReview(store.Review{GameID: g.ID, MemberID: c.MemberID, ChannelID: c.Channel.ID}), c.Tx.Schedule(job))
}

// A reviewing is one run of a review, from wherever it had got to.
type reviewing struct {
	*Handler
	review   *coach.Review
	scene    *view.Scene
	style    view.Style
	bulletin outbox.Bulletin
}

// runReview judges a game's positions, storing and showing its progress. The
// asker is nil when the review is picked up after a restart.
func (h *Handler) runReview(ctx context.Context, gameID int64, asker *outbox.Asker) error {
	r := &reviewing{Handler: h, bulletin: outbox.Bulletin{Asker: asker}}
	err := h.DB.Read(ctx, func(tx *store.Tx) error { return r.load(tx, gameID) })
	if errors.Is(err, store.ErrNotFound) {
		return h.DB.Write(ctx, func(tx *store.Tx) error { return tx.Unschedule(coach.ReviewJob, gameID) })
	} else if err != nil {
		return err
	}
	find := h.coachSearch(r.scene.ServerID, r.review.MemberID)
	for due := time.Now().Add(firstProgress); !r.review.Done(); {
		if err := r.review.JudgeNext(ctx, find); err != nil {
			return err
		}
		if time.Now().After(due) && !r.review.Done() {
			if err := r.report(ctx); err != nil {
				return err
			}
			due = time.Now().Add(nextProgress)
		}
	}
	return r.report(ctx)
}

func (r *reviewing) load(tx *store.Tx, gameID int64) error {
	stored, err := tx.Review(gameID)
	if err != nil {
		return err
	}
	g, err := play.Load(tx, gameID)
	if err != nil {
		return err
	}
	member, err := tx.Member(stored.MemberID)
	if err != nil {
		return err
	}
	server, place, err := placeOf(tx, stored.ChannelID)
	if err != nil {
		return err
	}
	r.review, r.style = &coach.Review{Review: stored, Game: g.Course}, view.SharedStyle(member, server)
	r.bulletin.Platform, r.bulletin.Place, r.bulletin.Message = server.Platform, place, chat.MessageID(stored.Message)
	r.scene, err = view.LoadScene(tx, g, r.Now())
	return err
}

// report stores the review as it stands, shows it, and stores where it is shown.
// The job ends once the finished review has been shown, or never can be.
func (r *reviewing) report(ctx context.Context) error {
	if err := r.DB.Write(ctx, func(tx *store.Tx) error { return tx.SaveReview(r.review.Review) }); err != nil {
		return err
	}
	failure := r.Outbox.Publish(&r.bulletin, r.scene.Review(r.style, r.review))
	r.review.Message = string(r.bulletin.Message)
	return r.DB.Write(ctx, func(tx *store.Tx) error {
		if err := tx.SaveReview(r.review.Review); err != nil || !r.review.Done() || failure != nil && !chat.Final(failure) {
			return err
		}
		return tx.Unschedule(coach.ReviewJob, r.review.GameID)
	})
}
