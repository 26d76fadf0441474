package bot

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/platform/terminal"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

// A screen answers requests as a terminal does, so that payloads can be pressed by value.
type screen struct{ *terminal.Platform }

func (screen) Hold(context.Context, bool) error { return nil }

func (s screen) Reply(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	return s.Post(ctx, chat.Place{}, m)
}

func (s screen) Replace(ctx context.Context, m chat.Message) (chat.MessageID, error) {
	return s.Reply(ctx, m)
}

// An oldInstallation is today's bot on a copy of a database that a release wrote.
type oldInstallation struct {
	*testing.T
	*instance
	screen screen
	said   *strings.Builder
	// now is the clock, in Unix milliseconds.
	now *atomic.Int64
}

// upgrade has today's bot upgrade a copy of a fixture, after any statements that stand
// for more of the release's own. It returns the copy, and a time just after its last move.
func upgrade(t *testing.T, fixture string, statements ...string) (source string, now time.Time) {
	file, source := testdb.Clone(t, fixture), testdb.New(t)
	old, err := sql.Open("sqlite3", file)
	if err != nil {
		t.Fatal(err)
	}
	var written int64
	err = old.QueryRow("SELECT MAX(updated_at) FROM games").Scan(&written)
	for _, statement := range statements {
		_, changeErr := old.Exec(statement)
		err = errors.Join(err, changeErr)
	}
	// A copy keeps its format, so PostgreSQL makes the upgrade itself.
	if err := errors.Join(err, old.Close(), store.Copy(t.Context(), file, source)); err != nil {
		t.Fatal(err)
	}
	// There it leaves a backup in the working folder, which parallel tests would share.
	if testdb.OnPostgres() {
		t.Chdir(t.TempDir())
	} else {
		t.Parallel()
	}
	db, err := openDatabase(t.Context(), source, false)
	if err == nil {
		err = db.Close()
	}
	if err != nil {
		t.Fatal(err)
	}
	return source, time.UnixMilli(written).Add(10 * time.Second)
}

// resume starts the bot on a database that has been upgraded.
func resume(t *testing.T, source string, now time.Time) oldInstallation {
	r := oldInstallation{T: t, said: &strings.Builder{}, now: &atomic.Int64{}}
	r.now.Store(now.UnixMilli())
	r.screen = screen{terminal.New(terminal.Options{Out: r.said, Images: t.TempDir()})}
	config := Config{Database: source, Engine: EngineConfig{Workers: 1, HashMB: 1, TablesMB: 16}}
	options := app.Options{Log: world.Log(t), Now: func() time.Time { return time.UnixMilli(r.now.Load()) }, Platforms: []chat.Platform{r.screen}}
	var err error
	if r.instance, err = open(t.Context(), config.withDefaults(), options, false); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.close() })

	// The same bot, but with searches that count nodes.
	r.Stop()
	r.Search.NewSearcher = func(int) searchpool.Searcher { return world.NewSearcher(r.Tables) }
	r.App = app.New(t.Context(), r.Options)
	return r
}

func reopen(t *testing.T, fixture string, statements ...string) oldInstallation {
	source, now := upgrade(t, fixture, statements...)
	return resume(t, source, now)
}

// pass lets time go by with the bot online, and starts what has come due.
func (r oldInstallation) pass(d time.Duration) oldInstallation {
	err := r.DB.Write(r.Context(), func(tx *store.Tx) error {
		return world.StayOnline(tx, r.screen.Name(), r.Now(), d)
	})
	if err != nil {
		r.Fatal(err)
	}
	r.now.Add(d.Milliseconds())
	r.Jobs.Sweep(r.Context(), r.screen.Name())
	return r
}

// wants waits for the bot to finish, and looks for some words in all that it has said since the last look.
func (r oldInstallation) wants(words ...string) {
	r.Helper()
	r.Jobs.Tasks.Wait(r.Context())
	for _, want := range words {
		if !strings.Contains(r.said.String(), want) {
			r.Errorf("want %q in:\n%s", want, r.said)
		}
	}
	r.said.Reset()
}

// ask gives a command or a button's payload.
func (r oldInstallation) ask(member, asked string) oldInstallation {
	request := chat.Request{
		Platform: r.screen.Name(), Place: chat.Place{Server: "terminal", Channel: "terminal"},
		From: chat.User{ID: member, Name: member}, Responder: r.screen,
		IsAdmin: func(context.Context) (bool, error) { return true, nil },
	}
	if command, typed := strings.CutPrefix(asked, "/"); typed {
		request.Command, request.Text, _ = strings.Cut(command, " ")
	} else {
		request.Payload = asked
	}
	if err := r.Handler.Handle(r.Context(), request); err != nil {
		r.Fatal(err)
	}
	return r
}

// finishes sweeps for the work that was owed, and wants it all done.
func (r oldInstallation) finishes(words ...string) {
	r.Jobs.Sweep(r.Context(), r.screen.Name())
	r.wants(words...)
	err := r.DB.Read(r.Context(), func(tx *store.Tx) error {
		due, err := job.Due(tx, r.screen.Name(), r.Jobs.Now().Add(time.Minute), 10)
		if len(due) > 0 {
			r.Errorf("%v is still owed", due)
		}
		return err
	})
	if err != nil {
		r.Fatal(err)
	}
}

func TestWhatAReleaseStoredAndSentStillWorks(t *testing.T) {
	lists, _ := filepath.Glob("testdata/*.tsv")
	if len(lists) == 0 {
		t.Fatal("there is no release to test")
	}
	for _, list := range lists {
		t.Run(filepath.Base(list), func(t *testing.T) {
			cases, err := os.ReadFile(list)
			if err != nil {
				t.Fatal(err)
			}
			upgraded, now := upgrade(t, strings.TrimSuffix(list, ".tsv")+".db")
			for i, line := range strings.Split(strings.TrimSpace(string(cases)), "\n")[1:] {
				fields := strings.Split(line, "\t")
				t.Run(fmt.Sprint("line ", i+2), func(t *testing.T) {
					t.Parallel()
					resume(t, testdb.Clone(t, upgraded), now).ask(fields[0], fields[1]).wants(fields[2])
				})
			}
		})
	}
}

func TestAReleasedConfigurationMeansWhatItDid(t *testing.T) {
	t.Setenv("DISCORD_TOKEN", "")
	t.Setenv("TELEGRAM_TOKEN", "")
	config, err := LoadConfig("testdata/release-1.toml")
	expectConfig(t, config, err, Config{
		Database: "postgres://bot@db/games",
		Discord:  PlatformConfig{Token: "d", APIURL: "http://127.0.0.1:8080/api/"},
		Telegram: PlatformConfig{Token: "t", APIURL: "http://127.0.0.1:8081"},
		Engine: EngineConfig{
			Workers: 3, HashMB: 32, TablesMB: -1,
			Outside: "pikafish", OutsideArgs: []string{"quiet"}, OutsideOptions: map[string]any{"Threads": int64(2)},
		},
		Limits:  LimitsConfig{AllowedServers: []ServerID{"-100123", "456"}, CoachMinutes: 10},
		Monitor: MonitorConfig{Address: "127.0.0.1:9090"},
		Log:     LogConfig{Level: slog.LevelWarn, JSON: true},
	})
}

func TestTheSecondReleasesKeysMeanWhatTheyDid(t *testing.T) {
	config, err := LoadConfig("testdata/release-2.toml")
	if err != nil || config.Limits.RequestsPerMinute != 60 {
		t.Errorf("the limits are %+v, and the error %v", config.Limits, err)
	}
}

func TestTheThirdReleasesKeysMeanWhatTheyDid(t *testing.T) {
	config, err := LoadConfig("testdata/release-3.toml")
	expectConfig(t, Config{Backup: config.Backup, Web: config.Web, Limits: config.Limits}, err, Config{
		Backup: BackupConfig{Days: 3},
		Web:    WebConfig{Listen: "127.0.0.1:8080", URL: "https://xiangqi.example.com"},
		Limits: LimitsConfig{BlockedMembers: []ServerID{"123"}, MemberMB: 10, ServerMB: -1},
	})
	if config.Discord.Proxy != "http://127.0.0.1:7890" || config.Telegram.Proxy != "socks5://127.0.0.1:1080" {
		t.Errorf("the proxies are %q and %q", config.Discord.Proxy, config.Telegram.Proxy)
	}
}

func TestAnUpgradeLogsWhereItsCopyIs(t *testing.T) {
	var log strings.Builder
	config := Config{Database: testdb.Clone(t, "testdata/release-2.db")}.withDefaults()
	upgraded, err := open(t.Context(), config, app.Options{Log: slog.New(slog.NewTextHandler(&log, nil)), Now: time.Now}, false)
	if err != nil {
		t.Fatal(err)
	}
	upgraded.close()
	saved := config.Database + ".format-2"
	if _, err := os.Stat(saved); err != nil || !strings.Contains(log.String(), saved) {
		t.Errorf("the copy: %v; the log: %s", err, &log)
	}
}

func TestCardsThatTheFirstReleaseOwedGoOut(t *testing.T) {
	reopen(t, "testdata/release-1.db", "UPDATE games SET card_revision = revision - 1 WHERE id IN (2, 3)",
		"INSERT INTO jobs VALUES ('card', 2, 'terminal', 1), ('card', 3, 'terminal', 1), ('review', 1, 'terminal', 1)",
	).finishes("#2 🔴", "#3 🔴", "%")
}

func TestWhatTheFirstReleaseWasDoingWhenKilledIsFinished(t *testing.T) {
	r := reopen(t, "testdata/killed-1.db")
	r.finishes("#4 🔴Bot (level 8", "Bot: ", "Accuracy")
	r.ask("alice", "/accept").wants("Draw: by agreement")
	r.ask("dana", "/accept").wants("#2 🔴carol vs ⚫dana")
	r.ask("erin", "/move 将5进1").wants("move 2")
}

func TestWhatTheSecondReleaseWasDoingWhenKilledCarriesOn(t *testing.T) {
	r := reopen(t, "testdata/killed-2.db")
	r.pass(0).wants("#7 🔴alice vs ⚫bob", "alice: 马二进三", "⏱ 🔴9:47 · ⚫9:56", "@bob, your move",
		"⚫Bot (level 10 · Champion) · move 3", "The channel: 车一进一", "2 of 2 voted for it", "Bot: ")

	// The ballots from before the upgrade count towards the last card.
	r.ask("dana", "/vote resign").wants("Your vote: Resign")
	r.pass(10*time.Second).wants("Bot wins: Red resigned", "carol · 2/2", "dana · 1/2")

	// Bob's clock started when his card went out.
	r.pass(9*time.Minute + 46*time.Second).wants()
	r.ask("bob", "/board #7").wants("bob, your move · due in 1 second")
	r.pass(time.Second).wants("alice wins: Black ran out of time")

	for _, loser := range []string{"grace #2", "henry #3", "frank #4", "henry #5"} {
		member, game, _ := strings.Cut(loser, " ")
		r.ask(member, "/resign "+game).wants("Autumn", "resigned")
	}
	r.ask("grace", "/resign #6").wants("Final standings", "1. erin 🥇 · 6", "2. frank 🥈 · 4", "3. grace 🥉 · 2", "4. henry · 0")
	r.ask("carol", "/play").wants("#8 🔴carol")
	r.finishes()
}

func TestWhatTheThirdReleaseWasDoingWhenKilledCarriesOn(t *testing.T) {
	r := reopen(t, "testdata/killed-3.db")
	r.finishes("Accuracy", "#4 🔴erin vs ⚫Bot (level 10", "Bot: ", "Red to move", "①")
	r.ask("alice", "/move 马二进三 #1").wants("#1 🔴alice vs ⚫bob", "@bob, your move")
	r.pass(2*time.Hour).wants("alice wins: Black ran out of time", "Solution: 车八进二")
	r.pass(10 * time.Hour).wants("The channel: 炮二平五")
}

func TestAHiddenStudyOfTheThirdReleaseCanBeShared(t *testing.T) {
	reopen(t, "testdata/release-3.db", "UPDATE studies SET hidden = TRUE").ask("dana", "1:study-share:1:0:").wants("Study 1 · dana")
}

func TestExercisesThatAReleaseLeftOpenTakeTypedMoves(t *testing.T) {
	const noGames = "UPDATE games SET state = 'over'"
	t.Run("format 1", func(t *testing.T) {
		reopen(t, "testdata/release-1.db", noGames).ask("dana", "/move a6a5").wants("is not it")
	})
	t.Run("format 2", func(t *testing.T) {
		// Dana's attempt has been set aside, which format 2 stored as channel 0.
		r := reopen(t, "testdata/release-2.db", noGames, "UPDATE vote_games SET state = 'over'", "DELETE FROM conditional_moves", "UPDATE studies SET hidden = TRUE",
			"INSERT INTO puzzle_attempts SELECT 2, 4, puzzle, 0, ply, hinted, rated, finished, updated_at, theme FROM puzzle_attempts")
		r.ask("erin", "/hint").wants("piece to play", "Fork")
		r.ask("erin", "/move i6i9").wants("is right")
		r.ask("bob", "/move h9g7").wants("🔁", "✅")
		r.ask("grace", "/move h2e2").wants("🎯", " of 1")
		r.ask("dana", "/puzzle h2e2").wants("no puzzle open")
		r.ask("dana", "/puzzle").wants("🧩")
		r.ask("dana", "1:puzzle-reveal:2:0:").wants("Solution: 马4进3")
	})
}

func TestRatingsThatAReleaseGotWrongAreMended(t *testing.T) {
	r := reopen(t, "testdata/release-2.db", "UPDATE ratings SET rating = 2345")
	r.finishes()
	r.ask("alice", "/rank").wants("1662")
}
