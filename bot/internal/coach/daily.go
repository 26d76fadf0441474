package coach

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// The kinds of job that the coach leaves.
const (
	// ReviewJob's subject is the game.
	ReviewJob = "review"
	// DailyJob's subject is the server.
	DailyJob = "daily-puzzle"
)

// NoDailyPuzzle is the hour of a server that wants none.
const NoDailyPuzzle = -1

// Day returns the number of a moment's UTC day since 1970, which picks its daily puzzle.
func Day(now time.Time) int64 { return now.Unix() / int64(text.Day/time.Second) }

// DailyOf returns a server's setting for the daily puzzle.
func DailyOf(tx *store.Tx, serverID int64) (store.DailyPuzzle, error) {
	daily, err := tx.DailyPuzzle(serverID)
	if errors.Is(err, store.ErrNotFound) {
		return store.DailyPuzzle{ServerID: serverID, Hour: NoDailyPuzzle}, nil
	}
	return daily, err
}

// DailyDue reports whether today's hour has come and its puzzle is not yet posted.
func DailyDue(daily store.DailyPuzzle, now time.Time) bool {
	return daily.Hour != NoDailyPuzzle && daily.PostedDay < Day(now) && !now.Before(postingTime(daily, Day(now)))
}

func postingTime(daily store.DailyPuzzle, day int64) time.Time {
	return time.Unix(0, 0).Add(time.Duration(day)*text.Day + time.Duration(daily.Hour)*time.Hour)
}

// SaveDaily stores a server's setting, and schedules the first puzzle not yet posted.
func SaveDaily(tx *store.Tx, platform string, daily store.DailyPuzzle, now time.Time) error {
	if err := tx.Save(&daily); err != nil {
		return err
	}
	if daily.Hour == NoDailyPuzzle {
		return tx.Unschedule(DailyJob, daily.ServerID)
	}
	due := postingTime(daily, max(Day(now), daily.PostedDay+1))
	return tx.Schedule(store.Job{Kind: DailyJob, SubjectID: daily.ServerID, Platform: platform, DueAt: due})
}
