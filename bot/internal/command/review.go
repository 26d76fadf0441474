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
	g, err := c.finished()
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
	viewer, private := c.student(scene, opens)
	if opens || c.press.Argument == "" {
		return study(scene.Review(viewer.Style, review), private, opens), nil
	}
	return study(scene.TurningPoint(viewer, review, min(c.plyOf(g), len(g.Moves)-1)), private, opens), nil
}

func (c *call) beginReview(g *play.Game) (answer, error) {
	if err := c.admit(coach.ReviewCost(g.Course), coach.Positions(g.Course)...); err != nil {
		return answer{}, err
	}
	job := store.Job{Kind: coach.ReviewJob, SubjectID: g.ID, Platform: c.Platform, DueAt: c.Desk.Now.Add(reviewHandover)}
	review := store.Review{GameID: g.ID, MemberID: c.MemberID, ChannelID: c.Channel.ID}
	return afterwards(false, func(ctx context.Context) (answer, error) {
		ran, err := c.runAlone(job, func() error { return c.runReview(ctx, g.ID, c.Asker) })
		switch {
		case err != nil:
			return answer{}, err
		case !ran:
			return answer{}, text.Refuse("review-under-way", "Game", g.ID, "Percent", 0)
		}
		return answer{}, errSilence
	}), errors.Join(c.Tx.Save(&review), c.Tx.Schedule(job))
}

// A reviewing is one run of a review, from wherever it had got to.
type reviewing struct {
	*Handler
	review   *coach.Review
	scene    *view.Scene
	style    view.Style
	bulletin outbox.Bulletin
}

func (h *Handler) resumeReview(ctx context.Context, job store.Job) error {
	return h.runReview(ctx, job.SubjectID, nil)
}

// runReview judges a game's positions, storing and showing its progress. The
// asker is nil when the review is picked up after a restart.
func (h *Handler) runReview(ctx context.Context, gameID int64, asker *outbox.Asker) error {
	r := &reviewing{Handler: h, bulletin: outbox.Bulletin{Asker: asker}}
	err := h.DB.Read(ctx, func(tx *store.Tx) error { return r.load(tx, gameID) })
	if err == nil {
		err = r.judge(ctx)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	// An imported game goes, and its review with it, when its member is forgotten.
	err = h.DB.Write(ctx, func(tx *store.Tx) error { return tx.Unschedule(coach.ReviewJob, gameID) })
	if err == nil && asker != nil {
		return text.Refuse("no-such-game", "Game", gameID)
	}
	return err
}

func (r *reviewing) judge(ctx context.Context) error {
	find := r.coachSearch(r.scene.ServerID, r.review.MemberID)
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
	if err := r.DB.Write(ctx, r.save); err != nil {
		return err
	}
	var failure error
	// A private chat has no id once its member is forgotten.
	if r.bulletin.Place.Channel != "" {
		failure = r.Outbox.Publish(&r.bulletin, r.scene.Review(r.style, r.review))
	}
	r.review.Message = string(r.bulletin.Message)
	return r.DB.Write(ctx, func(tx *store.Tx) error {
		if err := r.save(tx); err != nil || !r.review.Done() {
			return err
		}
		if failure == nil || chat.Final(failure) {
			return tx.Unschedule(coach.ReviewJob, r.review.GameID)
		}
		return tx.Schedule(store.Job{
			Kind: coach.ReviewJob, SubjectID: r.review.GameID, Platform: r.bulletin.Platform, DueAt: r.Now().Add(repostAfter),
		})
	})
}

// save returns [store.ErrNotFound] if the review has been deleted meanwhile.
func (r *reviewing) save(tx *store.Tx) error {
	if _, err := tx.Review(r.review.GameID); err != nil {
		return err
	}
	return tx.Save(&r.review.Review)
}
