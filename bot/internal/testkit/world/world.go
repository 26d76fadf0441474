// Package world is the front door for tests: the whole bot on a fake Discord or
// Telegram, with members who type and press, and checks on what they are shown.
package world

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/platform/discord"
	"xiangqibot/bot/internal/platform/telegram"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

// Club is where members act unless a test says otherwise. Its server speaks English.
var Club = fake.Room{Server: "club"}

// A World is the real bot on a fake platform, with a database and a clock of its own.
type World struct {
	*fake.Service
	T *testing.T
	// Database is the source of DB, which is the test's own connection.
	Database  string
	DB        *store.DB
	Platform  chat.Platform
	configure []func(*app.Options)
	// elapsed is all the time that the test has let pass. Nothing else moves the clock.
	elapsed atomic.Int64
	lag     atomic.Int64
	// bot is nil while it is stopped.
	bot  atomic.Pointer[app.App]
	held atomic.Pointer[hold]
	// Hasty has members act without waiting for an answer to be amended.
	Hasty bool
	// Stop ends the bot, and returns once it has ended.
	Stop func()

	// Alice and Bob play, Carol looks on, and Dana is an admin.
	Alice, Bob, Carol, Dana Person
}

// OnBoth runs a test on Discord and on Telegram.
func OnBoth(t *testing.T, test func(*testing.T, *World), configure ...func(*app.Options)) {
	t.Parallel()
	for _, platform := range []string{"discord", "telegram"} {
		t.Run(platform, func(t *testing.T) { test(t, New(t, platform, configure...)) })
	}
}

// New starts the bot, and makes the test parallel. An error in the bot's log fails it.
func New(t *testing.T, platform string, configure ...func(*app.Options)) *World {
	t.Parallel()
	w := &World{Service: fake.Start(t, platform), T: t, Database: testdb.Migrated(t), configure: configure}
	var err error
	if w.DB, err = store.Open(t.Context(), w.Database); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.DB.Close() })
	w.Write(func(tx *store.Tx) error {
		return tx.Save(&store.Server{Platform: platform, OutsideID: w.Place(Club).Server, Language: "en"})
	})
	w.Alice, w.Bob = w.Person(fake.Member{Name: "alice"}), w.Person(fake.Member{Name: "bob"})
	w.Carol, w.Dana = w.Person(fake.Member{Name: "carol"}), w.Person(fake.Member{Name: "dana", Admin: true})
	w.Pass(0)
	t.Cleanup(func() { w.Stop() })
	w.Start()
	return w
}

func (w *World) OnDiscord() bool { return w.Name == "discord" }

// Start starts the bot, with a connection to the database of its own.
func (w *World) Start() {
	options := app.Options{Log: Log(w.T), Now: w.Now, Quota: 3 * time.Minute, SkipGathering: true}
	options.Search = searchpool.Options{Workers: 1, HashMB: 1, NewSearcher: func(int) searchpool.Searcher {
		return searcher{NewSearcher(options.Tables), w}
	}}
	var err, platformErr error
	options.DB, err = store.Open(w.T.Context(), w.Database)
	if w.OnDiscord() {
		w.Platform, platformErr = discord.New(discord.Options{Token: w.Token, APIURL: w.URL, Log: options.Log})
	} else {
		p := lagging{lag: &w.lag}
		p.Platform, platformErr = telegram.New(telegram.Options{Token: w.Token, APIURL: w.URL, Log: options.Log})
		w.Platform = p
	}
	if err := errors.Join(err, platformErr); err != nil {
		w.T.Fatal(err)
	}
	options.Platforms = []chat.Platform{w.Platform}
	for _, change := range w.configure {
		change(&options)
	}
	ctx, cancel := context.WithCancel(context.Background())
	bot, ended := app.New(ctx, options), make(chan struct{})
	go func() {
		defer close(ended)
		if err := errors.Join(bot.Run(ctx), options.DB.Close()); err != nil {
			w.T.Errorf("the bot ended with: %v", err)
		}
	}()
	w.Stop = func() {
		w.bot.Store(nil)
		cancel()
		<-ended
		w.Drop()
	}
	w.Until("the bot to connect", func() bool { return w.Ready() && w.Platform.Online() })
	w.bot.Store(bot)
	w.sweep()
}

// lagging is Telegram with the lag that a test sets. Its own is in real time, so a
// busy machine would move the players' clocks.
type lagging struct {
	*telegram.Platform
	lag *atomic.Int64
}

func (l lagging) Lag() time.Duration { return time.Duration(l.lag.Load()) }

// FallBehind has Telegram's updates count as having waited there for some time.
func (w *World) FallBehind(lag time.Duration) { w.lag.Store(int64(lag)) }

// RunAgain runs a job to its end, as the bot does after a run that outlasts its lease.
func (w *World) RunAgain(kind string, subjectID int64) {
	jobs := w.bot.Load().Jobs
	jobs.Start(job.Job{Kind: kind, SubjectID: subjectID, Platform: w.Name})
	if ended, underWay := jobs.Ended(kind, subjectID); underWay {
		<-ended
	}
}

// sweep starts what is due, as the bot would within a second.
func (w *World) sweep() {
	if bot := w.bot.Load(); bot != nil && w.Platform.Online() {
		bot.Jobs.Sweep(w.T.Context(), w.Name)
	}
}

// Restart stops the bot, lets time pass as downtime, and starts it again.
func (w *World) Restart(downtime time.Duration) {
	w.Stop()
	w.elapsed.Add(int64(downtime))
	w.Start()
}

func (w *World) Now() time.Time {
	return time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(w.elapsed.Load()))
}

// Pass lets time go by with the bot online, and starts every job that has come due.
func (w *World) Pass(d time.Duration) {
	// Within one write, so that the bot cannot take the jump for a silence.
	w.Write(func(tx *store.Tx) error {
		defer w.elapsed.Add(int64(d))
		return StayOnline(tx, w.Name, w.Now(), d)
	})
	w.sweep()
}

// StayOnline stores the heartbeats that a platform would have from now, for some time.
func StayOnline(tx *store.Tx, platform string, now time.Time, d time.Duration) error {
	if err := uptime.Beat(tx, platform, now); err != nil {
		return err
	}
	beat, err := uptime.Last(tx, platform)
	if err != nil {
		return err
	}
	beat.SeenAt = now.Add(d)
	return beat.Save(tx)
}

func (w *World) Write(change func(*store.Tx) error) {
	w.T.Helper()
	if err := w.DB.Write(w.T.Context(), change); err != nil {
		w.T.Fatal(err)
	}
}

func (w *World) Read(look func(*store.Tx) error) {
	w.T.Helper()
	if err := w.DB.Read(w.T.Context(), look); err != nil {
		w.T.Fatal(err)
	}
}

// Settle waits until the bot owes no move, no card and no amendment.
func (w *World) Settle() {
	w.T.Helper()
	w.Until("every amendment", func() bool {
		bot := w.bot.Load()
		return w.Hasty || bot == nil || !bot.Outbox.Amending()
	})
	w.Until("every card and move", func() bool {
		var jobs []job.Job
		w.Read(func(tx *store.Tx) (err error) {
			jobs, err = job.Due(tx, w.Name, w.Now().AddDate(1, 0, 0), 1000)
			return err
		})
		return !slices.ContainsFunc(jobs, func(j job.Job) bool { return strings.HasSuffix(j.Kind, outbox.Job("")) || j.Kind == play.SearchJob })
	})
}

// Gathering has the bot gather a card's edits as it really does, which takes seconds.
func Gathering(o *app.Options) { o.SkipGathering = false }

// Main is a package's TestMain. It runs more tests at once than a small machine
// has cores, since they mostly wait, and then looks for goroutines left behind.
func Main(m *testing.M) {
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	fake.Main(m)
}

// Log returns a log in which an error fails the test.
func Log(t *testing.T) *slog.Logger {
	return slog.New(slog.NewTextHandler(FaultLog{t}, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

// A FaultLog fails a test for each error that the bot logs, and shows its warnings.
type FaultLog struct{ T *testing.T }

func (l FaultLog) Write(record []byte) (int, error) {
	if line := strings.TrimSpace(string(record)); strings.Contains(line, "level=ERROR") {
		l.T.Error(line)
	} else {
		l.T.Log(line)
	}
	return len(record), nil
}

// Stored returns the bytes of a copy of the whole database.
func (w *World) Stored() []byte {
	w.T.Helper()
	path := filepath.Join(w.T.TempDir(), "copy.db")
	if err := store.Copy(w.T.Context(), w.Database, path); err != nil {
		w.T.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		w.T.Fatal(err)
	}
	return data
}
