package puzzle

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/view"
	"xiangqibot/bot/internal/zone"
	"xiangqibot/store"
)

const (
	// DailyJob posts each day's puzzle as the card of kind dailyCard. The subject of both is the server.
	DailyJob  = "daily-puzzle"
	dailyCard = "daily"
	// noDaily is the hour of a server that wants none.
	noDaily = -1
)

// Day returns the number of a moment's UTC day since 1970, which picks the daily puzzle of a server without a zone.
func Day(now time.Time) int64 { return zone.None.Day(now) }

// dailiesAround returns the day of each puzzle that may be on some server's latest daily card, by its id.
func dailiesAround(now time.Time) map[string]int64 {
	days, today := map[string]int64{}, Day(now)
	for day := today - 2; day <= today+1; day++ {
		for _, id := range collection.DailyIDs(day) {
			days[id] = day
		}
	}
	return days
}

// A schedule is where and when a server wants its daily puzzle.
type schedule struct {
	serverID, channelID int64
	hour, minute        int
	zone                zone.Zone
	postedDay           int64
}

// scheduleOf returns a server's schedule in the zone that it has now. A change
// of zone keeps the moment of the next post, and from then on its local time.
func scheduleOf(tx *store.Tx, serverID int64, now time.Time) (schedule, error) {
	s := schedule{serverID: serverID, hour: noDaily}
	err := tx.Row([]any{&s.channelID, &s.hour, &s.minute, &s.zone, &s.postedDay},
		"SELECT channel_id, hour, minute, zone, posted_day FROM daily_puzzles WHERE server_id = $1", serverID)
	server, zoneErr := tx.Server(serverID)
	local := zone.Of(server)
	if s.hour != noDaily && local != s.zone {
		s.hour, s.minute, _ = s.nextPost(now).In(local.Location()).Clock()
	}
	s.zone = local
	return s, errors.Join(store.UnlessMissing(err), zoneErr)
}

// nextPost returns when the first puzzle not yet posted is due.
func (s schedule) nextPost(now time.Time) time.Time {
	day := s.zone.Day(now)
	// After a move to a zone further west, tomorrow's puzzle may be up already.
	if s.postedDay == day || s.postedDay == day+1 {
		day = s.postedDay + 1
	}
	return s.zone.At(day, s.hour, s.minute)
}

// save stores the schedule with the job for its next puzzle.
func (s schedule) save(c *job.Change) error {
	err := c.Tx.Exec(`INSERT INTO daily_puzzles (server_id, channel_id, hour, minute, zone, posted_day) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (server_id) DO UPDATE SET channel_id = $2, hour = $3, minute = $4, zone = $5, posted_day = $6`,
		s.serverID, s.channelID, s.hour, s.minute, string(s.zone), s.postedDay)
	if err != nil {
		return err
	}
	if s.hour == noDaily {
		return job.Unschedule(c.Tx, DailyJob, s.serverID)
	}
	return c.At(DailyJob, s.serverID, s.nextPost(c.Now))
}

func (f *feature) postDaily(ctx context.Context, run job.Run) error {
	return f.Jobs.Write(ctx, run.Platform, func(c *job.Change) error {
		s, err := scheduleOf(c.Tx, run.SubjectID, c.Now)
		if err != nil {
			return err
		} else if s.hour == noDaily {
			return job.Unschedule(c.Tx, DailyJob, run.SubjectID)
		}
		if !c.Now.Before(s.nextPost(c.Now)) {
			s.postedDay = s.zone.Day(c.Now)
			if err := (outbox.Card{Kind: dailyCard, SubjectID: s.serverID}).Open(c, s.channelID); err != nil {
				return err
			}
		}
		return s.save(c)
	})
}

// forgetDailies stops the daily puzzle of the sender's private chat. Its schedule goes with the chat.
func forgetDailies(r *command.Request) error {
	ids, err := store.Values[int64](r.Tx, "SELECT id FROM servers WHERE owner_id = $1", r.Member.ID)
	for _, id := range ids {
		err = errors.Join(err, r.Change.Cancel(DailyJob, id), outbox.Card{Kind: dailyCard, SubjectID: id}.Remove(r.Tx))
	}
	return err
}

func dailyContent(tx *store.Tx, serverID int64, _ time.Time) (outbox.Content, error) {
	var channelID, day int64
	err := tx.Row([]any{&channelID, &day}, "SELECT channel_id, posted_day FROM daily_puzzles WHERE server_id = $1", serverID)
	if err != nil {
		return outbox.Content{}, err
	}
	style, styleErr := view.StyleIn(tx, channelID, 0)
	solvers, err := countSolvers(tx, serverID, day)
	return outbox.Content{
		Draft:    func(bool) view.Draft { return dailyDraft(style, collection.Daily(day), solvers) },
		KeepsOld: true, Crowd: solvers,
	}, errors.Join(err, styleErr)
}

// openDaily starts an attempt where it spoils the puzzle for nobody.
func (f *feature) openDaily(r *command.Request, task collection.Puzzle) (command.Answer, error) {
	if !r.CanHide() {
		return command.Say(toPrivateChat(r, task)), joinSolvers(r)
	}
	attempt, err := attemptAt(r.Tx, r.Member.ID, task, collection.Any, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	answer, err := f.show(r, attempt)
	answer.Replace = false
	return answer, err
}

func toPrivateChat(r *command.Request, task collection.Puzzle) view.Draft {
	return r.NoteToPrivate("daily-in-private", solveButton(r.Style, task.ID))
}
