package review

import (
	"cmp"
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

const (
	// Job judges a game's positions, and cardKind shows how far it has got. The subject of both is the game.
	Job      = "review"
	cardKind = "review"
	// Progress is shown soon and then seldom, since a Telegram group counts edits.
	firstProgress = 2 * time.Second
	nextProgress  = 5 * time.Second
)

func cardOf(gameID int64) outbox.Card { return outbox.Card{Kind: cardKind, SubjectID: gameID} }

func review(r *command.Request) (command.Answer, error) {
	g, err := r.FinishedGame()
	if err != nil {
		return command.Answer{}, err
	}
	if len(g.Moves) == 0 {
		return command.Answer{}, text.Refuse("nothing-to-review", "Game", g.ID)
	}
	review, err := load(r.Tx, g)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return begin(g), r.Share().Admit(r.Tx, positions(g.Course)...)
	case err != nil:
		return command.Answer{}, err
	case !review.Done():
		return command.Answer{}, text.Refuse("review-under-way", "Game", g.ID, "Percent", review.Percent())
	}
	if err := fairplay.Check(r.Tx, positions(g.Course)...); err != nil {
		return command.Answer{}, err
	}
	return show(r, review)
}

// show answers with the part of a finished review that a button names, or else with its summary.
func show(r *command.Request, review report) (command.Answer, error) {
	var ply *int
	switch {
	case r.Press.Is(reviewStep):
		ply = reviewStep.Of(r.Press)
	case r.Press.Is(mistakeStep):
		ply = new(mistakeStep.Of(r.Press))
	case r.Press.Is(mistakeLine):
		ply = new(mistakeLine.Of(r.Press).Ply)
	}
	display := r.Display(ply == nil && !r.Press.Is(reviewStep))
	if ply == nil {
		findings, err := review.findingsFor(r.Tx, r.Member.ID)
		return display.Show(findings.summary(display.Style)), err
	}
	viewer := display.Viewer(review.Scene)
	e, err := review.explain(r.Tx, min(*ply, review.Game.Plies()-1))
	switch {
	case r.Press.Is(mistakeLine):
		return display.Show(review.along(viewer, e, mistakeLine.Of(r.Press))), err
	case r.Press.Is(mistakeStep):
		return display.Show(review.mistake(viewer, e, "")), err
	}
	return display.Show(review.mistake(viewer, e, viewer.Say("arrow-key"))), err
}

func begin(g *play.Game) command.Answer {
	return command.Write(func(r *command.Request) (command.Answer, error) {
		if _, err := loadReview(r.Tx, g); !errors.Is(err, store.ErrNotFound) {
			return command.Answer{}, cmp.Or(err, text.Refuse("review-under-way", "Game", g.ID, "Percent", 0))
		}
		if err := r.Charge(cost(g.Course)); err != nil {
			return command.Answer{}, err
		}
		return command.Answer{Card: cardOf(g.ID), Anew: true}, errors.Join(
			r.Tx.Exec("INSERT INTO reviews (game_id, member_id, channel_id, verdicts) VALUES ($1, $2, $3, '')", g.ID, r.Member.ID, r.Channel.ID),
			r.Change.Soon(Job, g.ID), cardOf(g.ID).Open(r.Change, r.Channel.ID))
	})
}

// content is the [outbox.Source] of the card that shows a review's progress, and then its findings.
func content(tx *store.Tx, gameID int64, _ time.Time) (outbox.Content, error) {
	review, err := loadByNumber(tx, gameID)
	if errors.Is(err, store.ErrNotFound) {
		// An imported game goes, and its review with it, when its member is forgotten.
		return outbox.Content{}, text.Refuse("no-such-game", "Game", gameID)
	} else if err != nil {
		return outbox.Content{}, err
	}
	findings, err := review.findingsFor(tx, review.MemberID)
	if err != nil {
		return outbox.Content{}, err
	}
	style, err := view.StyleIn(tx, review.ChannelID, review.MemberID)
	return outbox.Content{Draft: func(bool) view.Draft { return findings.summary(style) }, Pending: !review.Done()}, err
}

// judge goes on with a review from wherever it had got to.
func (f feature) judge(ctx context.Context, run job.Run) error {
	var review report
	var owed bool
	err := f.DB.Read(ctx, func(tx *store.Tx) (err error) {
		if owed, err = job.Owed(tx, Job, run.SubjectID); owed {
			review, err = loadByNumber(tx, run.SubjectID)
		}
		return err
	})
	// Ending a review twice would take its reader back to the summary.
	if err == nil && owed {
		err = f.judgeRest(ctx, run.Platform, review)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return f.Jobs.Write(ctx, run.Platform, func(c *job.Change) error {
		return errors.Join(job.Unschedule(c.Tx, Job, run.SubjectID), cardOf(run.SubjectID).Refresh(c))
	})
}

func (f feature) judgeRest(ctx context.Context, platform string, review report) error {
	share := &coach.Share{Pool: f.Pool, ServerID: review.Scene.ServerID, MemberID: review.MemberID}
	for due := time.Now().Add(firstProgress); !review.Done(); {
		if err := review.JudgeNext(ctx, share.Search); err != nil {
			return err
		}
		if time.Now().After(due) && !review.Done() {
			if err := f.Jobs.Write(ctx, platform, review.save); err != nil {
				return err
			}
			due = time.Now().Add(nextProgress)
		}
	}
	entries := review.notebookEntries()
	return f.Jobs.Write(ctx, platform, func(c *job.Change) error {
		err := cmp.Or(review.save(c), job.Unschedule(c.Tx, Job, review.GameID))
		for memberID, own := range entries {
			for i := 0; i < len(own) && err == nil; i++ {
				err = notebook.Notebook{Tx: c.Tx, MemberID: memberID, Now: f.Jobs.Now()}.Add(own[i])
			}
		}
		return err
	})
}

// notebookEntries returns each player's turning points, by member. An imported
// game against the bot is taken to be its importer's own.
func (r report) notebookEntries() map[int64][]notebook.Entry {
	entries, players := map[int64][]notebook.Entry{}, r.Scene.MemberIDs()
	if people := r.people(); r.Scene.Imported() && len(people) == 1 {
		players[people[0]] = r.Scene.CreatorID
	}
	for side, memberID := range players {
		if memberID == 0 {
			continue
		}
		for _, e := range r.TurningPoints(engine.Side(side)) {
			if e.Best != e.Played {
				entries[memberID] = append(entries[memberID], notebook.Entry{GameID: r.GameID, Ply: e.Ply})
			}
		}
	}
	return entries
}
