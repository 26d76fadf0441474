package command

import (
	"context"
	"errors"
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	// shelfJob clears a member's upload away. Its subject is the member.
	shelfJob  = "shelf"
	shelfLife = text.Day
)

// offerGames imports a lone sound game at once, and shelves anything else for the member to decide.
func (c *call) offerGames(games []store.ShelvedGame) (answer, error) {
	if len(games) == 1 && games[0].Fault == "" {
		return c.take(games[0])
	}
	for i := range games {
		games[i].MemberID, games[i].UploadedAt = c.MemberID, c.Desk.Now
	}
	clearing := store.Job{Kind: shelfJob, SubjectID: c.MemberID, Platform: c.Platform, DueAt: c.Desk.Now.Add(shelfLife)}
	if err := errors.Join(c.Tx.Shelve(c.MemberID, games), c.Tx.Schedule(clearing)); err != nil {
		return answer{}, err
	}
	if len(games) == 1 {
		return say(view.FaultyRecord(c.Style, games[0])), nil
	}
	return say(view.Shelf(c.Style, games)), nil
}

func (c *call) pressShelf() (answer, error) {
	if c.press.Game != c.MemberID {
		return answer{}, text.Refuse("not-your-button")
	}
	place, _ := strconv.Atoi(c.press.Argument)
	games, err := c.Tx.Shelf(c.MemberID, min(max(place, 1), mostShelved), view.ShelfPage+1)
	switch {
	case err != nil:
		return answer{}, err
	case len(games) == 0 || games[0].UploadedAt.UnixMilli() != c.press.Revision:
		return answer{}, text.Refuse("upload-is-gone")
	case c.press.Action == button.ShelfPage:
		return replace(view.Shelf(c.Style, games)), nil
	case games[0].StartFEN == "", games[0].Fault != "" && c.press.Action == button.ShelfPick:
		return say(view.FaultyRecord(c.Style, games[0])), nil
	}
	if err := c.charge(importCost); err != nil {
		return answer{}, err
	}
	return c.take(games[0])
}

func (h *Handler) clearShelf(ctx context.Context, job store.Job) error {
	return h.DB.Write(ctx, func(tx *store.Tx) error {
		games, err := tx.Shelf(job.SubjectID, 1, 1)
		if err != nil {
			return err
		}
		if len(games) > 0 && h.Now().Before(games[0].UploadedAt.Add(shelfLife)) {
			job.DueAt = games[0].UploadedAt.Add(shelfLife)
			return tx.Schedule(job)
		}
		return errors.Join(tx.Shelve(job.SubjectID, nil), tx.Unschedule(shelfJob, job.SubjectID))
	})
}
