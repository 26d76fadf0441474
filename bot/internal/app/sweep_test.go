package app_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/testkit/stub"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// A sweep is a running sweep on a false clock. Nothing else starts any job.
type sweep struct {
	*testing.T
	db       *store.DB
	jobs     *job.Runner
	handler  chat.Handler
	platform stub.Platform
	// searches counts the bot's, each of which takes thought.
	searches, chores, errorsLogged atomic.Int32
}

const thought = 3 * job.Lease

func sweeping(t *testing.T, test func(*sweep)) {
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.Context(), testdb.MigratedSQLite(t))
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		s := &sweep{T: t, db: db}
		ctx, stop := context.WithCancel(t.Context())
		log := slog.New(slog.NewTextHandler(s, &slog.HandlerOptions{Level: slog.LevelError}))
		chore := func(context.Context, job.Run) error {
			s.chores.Add(1)
			return nil
		}
		bot := app.New(ctx, app.Options{
			DB: db, Platforms: []chat.Platform{&s.platform}, Log: log, Now: time.Now,
			Search: searchpool.Options{Workers: 2, NewSearcher: func(int) searchpool.Searcher { return s }},
		})
		defer bot.Stop()
		s.jobs, s.handler = bot.Jobs, bot.Handler
		bot.Jobs.Register("chore", chore)
		bot.Jobs.Tasks.Go(func() { bot.Jobs.Watch(ctx, &s.platform) })
		defer bot.Jobs.Tasks.Wait(t.Context())
		defer stop()
		test(s)
	})
}

func (s *sweep) Write(record []byte) (int, error) {
	s.errorsLogged.Add(1)
	return len(record), nil
}

func (s *sweep) Search(_ context.Context, game *engine.Game, _ search.Limits) (search.Result, error) {
	s.searches.Add(1)
	time.Sleep(thought)
	return search.Result{Move: game.Position().LegalMoves()[0]}, nil
}

func (s *sweep) at(member string, step func(*play.Actor) error) {
	s.Helper()
	err := s.db.Write(s.Context(), func(tx *store.Tx) error {
		actor, err := actorIn(tx, "club", member)
		actor.Now = time.Now()
		return errors.Join(err, step(&actor))
	})
	if err != nil {
		s.Fatal(err)
	}
}

// owe leaves a game in which the bot is to move, as a crash would.
func (s *sweep) owe(member string) (g *play.Game) {
	s.at(member, func(d *play.Actor) (err error) {
		g, err = d.PlayBot(play.BotTerms{Side: engine.Black})
		return err
	})
	return g
}

func (s *sweep) after(wait time.Duration, gameID int64) (g *play.Game, jobs []job.Job) {
	time.Sleep(wait)
	synctest.Wait()
	s.at("alice", func(d *play.Actor) (err error) {
		if jobs, err = job.Due(d.Tx, stub.Name, d.Now.Add(time.Hour), 1000); err == nil && gameID != 0 {
			g, err = play.Load(d.Tx, gameID)
		}
		return err
	})
	return g, jobs
}

func (s *sweep) schedule(jobs ...job.Job) {
	s.at("alice", func(d *play.Actor) (err error) {
		for _, j := range jobs {
			j.DueAt = d.Now
			err = errors.Join(err, job.Schedule(d.Tx, j))
		}
		return err
	})
}

func TestAnOwedMoveIsMadeOnceAndShown(t *testing.T) {
	sweeping(t, func(s *sweep) {
		g, jobs := s.after(2*thought, s.owe("alice").ID)
		if len(g.Moves) != 1 || s.searches.Load() != 1 || g.Card.Owed || len(jobs) > 0 {
			s.Errorf("after %d searches: %+v, with jobs %v", s.searches.Load(), g, jobs)
		}
	})
}

func TestAMoveThatAChangeOvertakesIsDropped(t *testing.T) {
	sweeping(t, func(s *sweep) {
		owed := s.owe("alice")
		s.after(job.Lease, 0)
		s.at("alice", func(d *play.Actor) error { return d.Do(owed, game.Resign{}) })
		if g, _ := s.after(2*thought, owed.ID); len(g.Moves) != 0 || s.searches.Load() != 1 {
			s.Errorf("after %d searches the game has the moves %v", s.searches.Load(), g.Moves)
		}
	})
}

func TestOnlyAConnectedPlatformIsSwept(t *testing.T) {
	sweeping(t, func(s *sweep) {
		s.platform.Offline.Store(true)
		s.schedule(job.Job{Kind: "chore", SubjectID: 1, Platform: stub.Name}, job.Job{Kind: "chore", SubjectID: 2, Platform: "other"})
		if s.after(time.Minute, 0); s.chores.Load() != 0 {
			s.Error("a job was started while offline")
		}
		s.platform.Offline.Store(false)
		if s.after(job.Lease-job.Interval, 0); s.chores.Load() != 1 {
			s.Errorf("%d starts within a lease, want 1", s.chores.Load())
		}
		if s.after(job.Lease, 0); s.chores.Load() != 2 {
			s.Error("a job that never finished was not started again")
		}
	})
}

func TestJobsWithoutAGameAreDropped(t *testing.T) {
	sweeping(t, func(s *sweep) {
		for _, kind := range []string{outbox.Job(play.CardKind), play.SearchJob, play.ClockJob} {
			s.schedule(job.Job{Kind: kind, SubjectID: 404, Platform: stub.Name})
		}
		if _, jobs := s.after(2*job.Interval, 0); len(jobs) > 0 {
			s.Errorf("left %v", jobs)
		}
	})
}

func TestADamagedGameStopsNoOtherAndDoesNotFloodTheLog(t *testing.T) {
	sweeping(t, func(s *sweep) {
		damaged := s.owe("bob")
		s.at("bob", func(d *play.Actor) error {
			return d.Tx.Exec("UPDATE games SET start_fen = UPPER(start_fen) WHERE id = $1", damaged.ID)
		})
		// Its card and its move both fail, and each kind of job is logged once.
		if g, _ := s.after(job.LogInterval, s.owe("alice").ID); len(g.Moves) != 1 || s.errorsLogged.Load() != 2 {
			s.Errorf("%d moves in the sound game, and %d errors logged", len(g.Moves), s.errorsLogged.Load())
		}
	})
}

func TestOldEventsArePruned(t *testing.T) {
	sweeping(t, func(s *sweep) {
		note := func() (fresh [2]bool) {
			s.at("alice", func(d *play.Actor) (err error) {
				if fresh[0], err = job.NoteEvent(d.Tx, stub.Name, "old", d.Now.Add(-job.EventLife)); err == nil {
					fresh[1], err = job.NoteEvent(d.Tx, stub.Name, "yesterday's", d.Now.Add(-25*time.Hour))
				}
				return err
			})
			return fresh
		}
		note()
		if s.after(uptime.Interval, 0); note() != [2]bool{true, false} {
			s.Error("the wrong events are remembered")
		}
	})
}

func TestAJobOfAnUnknownKindIsKept(t *testing.T) {
	sweeping(t, func(s *sweep) {
		s.schedule(job.Job{Kind: "from-a-later-version", SubjectID: 1, Platform: stub.Name})
		if _, jobs := s.after(2*job.Interval, 0); len(jobs) != 1 || time.Until(jobs[0].DueAt) < time.Minute {
			s.Errorf("left %v", jobs)
		}
	})
}

func (s *sweep) clockOf(server string) (shown time.Time) {
	err := s.db.Write(s.Context(), func(tx *store.Tx) error {
		actor, err := actorIn(tx, server, "alice")
		if err == nil {
			shown, err = uptime.At(tx, actor.Server.ID, time.Now())
		}
		return err
	})
	if err != nil {
		s.Fatal(err)
	}
	return shown
}

func TestEvenAShortOutageIsNotCharged(t *testing.T) {
	sweeping(t, func(s *sweep) {
		s.after(time.Minute, 0)
		before := s.clockOf("club")
		s.platform.Offline.Store(true)
		s.after(8*time.Second, 0)
		s.platform.Offline.Store(false)
		if charged := s.clockOf("club").Sub(before); charged > job.Interval {
			s.Errorf("%v was charged", charged)
		}
	})
}

func TestAWriteThatTheDiskRefusesStopsTheClocks(t *testing.T) {
	sweeping(t, func(s *sweep) {
		s.after(time.Minute+2*job.Interval, 0)
		before := s.clockOf("club")
		for range 14 {
			full := fmt.Errorf("%w: the disk is full", store.ErrUnwritable)
			if err := s.jobs.Write(s.Context(), stub.Name, func(*job.Change) error { return full }); !errors.Is(err, full) {
				s.Fatal(err)
			}
			s.after(job.Interval/2, 0)
		}
		after := s.clockOf("club")
		if charged := after.Sub(before); charged > 0 {
			s.Errorf("%v was charged", charged)
		}
		if s.after(time.Minute, 0); s.clockOf("club").Sub(after) != time.Minute {
			s.Errorf("the next minute took %v", s.clockOf("club").Sub(after))
		}
	})
}

func TestAMoveThatWaitsForTheWriterBeatsTheFlag(t *testing.T) {
	sweeping(t, func(s *sweep) {
		types := func(member, command, text string) {
			if err := s.handler.Handle(s.Context(), s.platform.Request("club", member, command, text)); err != nil {
				s.Fatal(err)
			}
		}
		types("alice", "challenge", "red 1+0")
		types("bob", "accept", "")
		s.after(58*time.Second, 0)
		go func() {
			err := s.db.Write(s.Context(), func(*store.Tx) error {
				time.Sleep(6 * time.Second)
				return nil
			})
			if err != nil {
				s.Error(err)
			}
		}()
		synctest.Wait()
		types("alice", "move", "h2e2")
		if g, _ := s.after(job.Lease, 1); len(g.Moves) != 1 || g.State != game.Playing {
			s.Errorf("the game is %s by %q, with the moves %v", g.State, g.Reason, g.Moves)
		}
	})
}

func TestAShardThatIsDownStopsOnlyItsOwnServersClocks(t *testing.T) {
	sweeping(t, func(s *sweep) {
		s.after(time.Minute, 0)
		club, park := s.clockOf("club"), s.clockOf("park")
		s.platform.Unreached.Store(new("park"))
		s.after(time.Hour, 0)
		if club, park := s.clockOf("club").Sub(club), s.clockOf("park").Sub(park); club != time.Hour || park.Abs() > uptime.Interval {
			s.Errorf("%v passed in the club, and %v in the park", club, park)
		}
	})
}

func TestAShardThatIsDownStopsTheClocksOfItsPrivateChats(t *testing.T) {
	sweeping(t, func(s *sweep) {
		s.after(time.Minute, 0)
		home := s.clockOf("home")
		err := s.db.Write(s.Context(), func(tx *store.Tx) error {
			return tx.Exec("UPDATE servers SET owner_id = (SELECT MIN(id) FROM members) WHERE outside_id = 'home'")
		})
		s.platform.Unreached.Store(new(""))
		s.after(time.Hour, 0)
		if passed := s.clockOf("home").Sub(home); err != nil || passed.Abs() > uptime.Interval {
			s.Errorf("%v passed in the private chat (%v)", passed, err)
		}
	})
}

func actorIn(tx *store.Tx, server, member string) (play.Actor, error) {
	s, err := stub.Seat(tx, server, member)
	return play.Actor{Change: s.Change, Member: s.Member, Server: s.Server, Channel: s.Channel}, err
}
