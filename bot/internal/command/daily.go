package command

import (
	"context"
	"errors"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/puzzle"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// postDaily marks the day as posted before it posts, so that no restart can post
// twice, and takes the mark back if the post fails for a passing reason.
func (h *Handler) postDaily(ctx context.Context, job store.Job) error {
	var (
		before   store.DailyPuzzle
		style    view.Style
		bulletin = outbox.Bulletin{Platform: job.Platform}
		now      = h.Now()
	)
	err := h.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if before, err = coach.DailyOf(tx, job.SubjectID); err != nil {
			return err
		}
		if style, bulletin.Place, err = audienceOf(tx, before.ChannelID); err != nil {
			return err
		}
		after := before
		if coach.DailyDue(before, now) {
			after.PostedDay = coach.Day(now)
		}
		// A private chat has no id once its member is forgotten.
		if bulletin.Place.Channel == "" {
			after.Hour = coach.NoDailyPuzzle
		}
		return coach.SaveDaily(tx, job.Platform, after, now)
	})
	if err != nil || !coach.DailyDue(before, now) || bulletin.Place.Channel == "" {
		return err
	}
	failure := h.Outbox.Publish(&bulletin, view.DailyPuzzle(style, puzzle.Daily(coach.Day(now))))
	if failure == nil || chat.Final(failure) {
		return nil
	}
	return h.DB.Write(ctx, func(tx *store.Tx) error {
		current, err := coach.DailyOf(tx, job.SubjectID)
		if err != nil {
			return err
		}
		current.PostedDay, job.DueAt = before.PostedDay, h.Now().Add(repostAfter)
		return errors.Join(tx.Save(&current), tx.Schedule(job))
	})
}

// openDaily starts an attempt where it spoils the puzzle for nobody: in a
// private reply, or else in the member's private chat.
func (c *call) openDaily(task puzzle.Puzzle) (answer, error) {
	attempt, err := coach.AttemptAt(c.Tx, c.MemberID, task)
	if err != nil {
		return answer{}, err
	}
	if c.Traits.PrivateReplies || c.Traits.OwnsCommands || c.Place.Private() {
		reply, err := c.showAttempt(attempt)
		reply.Replace = false
		return reply, err
	}
	own, err := c.Tx.PrivateChat(c.MemberID)
	if errors.Is(err, store.ErrNotFound) {
		return answer{}, text.Refuse("daily-in-private")
	} else if err != nil {
		return answer{}, err
	}
	if err := attempt.Save(c.Tx, own.ID, c.Desk.Now); err != nil {
		return answer{}, err
	}
	bulletin := &outbox.Bulletin{Platform: c.Platform, Place: outbox.PlaceOf(store.Server{OwnerID: c.MemberID}, own)}
	draft := view.Puzzle(c.Style, attempt)
	reply := afterwards(true, func(context.Context) (answer, error) {
		if c.Outbox.Publish(bulletin, draft) != nil {
			return answer{}, text.Refuse("daily-in-private")
		}
		return say(c.note("daily-sent")), nil
	})
	// Left unacknowledged, the press can still be answered by a pop-up.
	reply.quick = true
	return reply, nil
}
