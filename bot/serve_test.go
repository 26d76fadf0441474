package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/stub"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

// A logbook is a log that a test can read while it is written.
type logbook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logbook) Write(record []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(record)
}

func (l *logbook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// twoFakes returns both platforms, and a configuration that names them.
func twoFakes(t *testing.T) (discord, telegram *fake.Service, config Config) {
	t.Parallel()
	discord, telegram = fake.Start(t, "discord"), fake.Start(t, "telegram")
	return discord, telegram, Config{
		Database: testdb.New(t), Log: LogConfig{Level: slog.LevelDebug},
		Discord:  PlatformConfig{Token: discord.Token, APIURL: discord.URL},
		Telegram: PlatformConfig{Token: telegram.Token, APIURL: telegram.URL},
	}
}

func serveLogged(t *testing.T, config Config, now func() time.Time) *logbook {
	log, ended := &logbook{}, make(chan error)
	go func() { ended <- serve(t.Context(), config, newLog(config, log), now) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return log
}

func expectOneLine(t *testing.T, err error, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, want)
		}
	}
}

func TestNoTokenReachesTheLog(t *testing.T) {
	discord, telegram, config := twoFakes(t)
	log := serveLogged(t, config, time.Now)
	for _, service := range []*fake.Service{discord, telegram} {
		service.AwaitReady()
		// A cut connection puts the address in the error, and a proxy may echo anything.
		service.Fail(fake.Fault{})
		service.Fail(fake.Fault{Status: http.StatusBadRequest, Body: fmt.Sprintf(
			`{"code": 50035, "error_code": 400, "message": "echo %s %s", "description": "echo %[1]s %[2]s"}`, discord.Token, telegram.Token)})
		echoes := strings.Count(log.String(), "echo")
		service.Command(fake.Member{Name: "alice"}, world.Club, "help")
		service.Until("the failure to be logged", func() bool { return strings.Count(log.String(), "echo") > echoes })
	}
	if text := log.String(); strings.Contains(text, discord.Token) || strings.Contains(text, telegram.Token) {
		t.Errorf("the log holds a token:\n%s", text)
	}
}

func TestNoFormOfAPasswordReachesTheLog(t *testing.T) {
	const password = `hunter"2\@ 象`
	for _, config := range []Config{
		{Database: "postgres://" + url.UserPassword("me", password).String() + "@db/x"},
		{Database: "postgres://db/x?password=" + url.PathEscape(password) + "&sslmode=disable"},
		{Database: "postgres://me:" + password + "@db:port/x"},
		{Discord: PlatformConfig{Proxy: "socks5://" + url.UserPassword("me", password).String() + "@proxy"}},
		{Telegram: PlatformConfig{Proxy: url.UserPassword("me", password).String() + "@proxy:7890"}},
		{Discord: PlatformConfig{APIURL: "http://" + url.UserPassword("me", password).String() + "@proxy/api/"}},
	} {
		for _, config.Log.JSON = range []bool{false, true} {
			var log logbook
			newLog(config, &log).Error("failed", "error", errors.New(password), "database", config.Database, "url", config.Discord.APIURL)
			if text := log.String(); strings.Contains(text, "hunter") || !strings.Contains(text, "[secret]") {
				t.Errorf("the log reads: %s", text)
			}
		}
	}
}

func TestADatabaseThatCannotBeUsedEndsInOneLineOfAdvice(t *testing.T) {
	_, _, config := twoFakes(t)
	folder := t.TempDir()
	notes := filepath.Join(folder, "notes.txt")
	if err := os.WriteFile(notes, []byte(strings.Repeat("not a database\n", 20)), 0o600); err != nil {
		t.Fatal(err)
	}
	notPostgres := httptest.NewServer(http.NotFoundHandler())
	notPostgres.Close()
	for database, advice := range map[string]string{
		filepath.Join(folder, "absent", "x.db"): "a folder that exists",
		folder:                                  "set database to a file",
		notes:                                   "not a database",
		"postgres://me:hunter2@" + notPostgres.Listener.Addr().String() + "/x": "check that the server runs",
		"postgres://me:hunter2@db:port/x":                                      "cannot parse",
	} {
		config.Database = database
		var log logbook
		failures := []error{serve(t.Context(), config, newLog(config, &log), time.Now), Doctor(t.Context(), config)[1].Problem}
		if store.IsPostgres(database) {
			failures = append(failures, Work(t.Context(), config, ServeOptions{Log: &log}))
		}
		for _, err := range failures {
			expectOneLine(t, err, "cannot use the database", advice)
		}
		failures = append(failures, Backup(t.Context(), config, testdb.SQLite(t)), Transfer(t.Context(), config, notes))
		if said := fmt.Sprint(failures, log.String()); strings.Contains(said, "hunter2") {
			t.Errorf("the password shows: %s", said)
		}
	}
}

func TestDoctorSaysWhatToMendAndMakesNoDatabase(t *testing.T) {
	_, telegram, config := twoFakes(t)
	config.Database = testdb.SQLite(t)
	examine := func() map[string]error {
		problems := map[string]error{}
		for _, finding := range Doctor(t.Context(), config) {
			problems[finding.Part] = finding.Problem
		}
		return problems
	}
	if got := fmt.Sprint(examine()); got != "map[configuration:<nil> database:<nil> discord:<nil> engine:<nil> telegram:<nil>]" {
		t.Errorf("a sound set-up: %s", got)
	}
	if made, _ := os.ReadDir(filepath.Dir(config.Database)); len(made) > 0 {
		t.Errorf("it made %v", made)
	}

	telegram.Configure(func(settings *fake.Settings) { settings.Revoked = true })
	config.Engine.Outside, config.Discord.APIURL = filepath.Join(t.TempDir(), "absent"), "proxy:8080"
	problems := examine()
	expectOneLine(t, problems["telegram"], "BotFather")
	expectOneLine(t, problems["engine"], "no such file", "engine.outside")
	expectOneLine(t, problems["tokens"], "discord.api_url")
}

func TestAWorkerIsUnwellWithoutItsDatabase(t *testing.T) {
	t.Parallel()
	db, err := store.Open(t.Context(), testdb.Migrated(t))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(checkReadable(t.Context(), db), db.Close()); err != nil {
		t.Fatal(err)
	}
	expectOneLine(t, checkReadable(t.Context(), db), "cannot be read")
}

func TestTheMonitorFollowsTheBot(t *testing.T) {
	discord, telegram, config := twoFakes(t)
	config.Monitor.Address = "127.0.0.1:0"
	log := serveLogged(t, config, time.Now)
	discord.AwaitReady()
	address := regexp.MustCompile(`address=(\S+)`).FindStringSubmatch(log.String())[1]
	awaitPage := func(path string, status int, want string) {
		t.Helper()
		discord.Until(path+" to say "+want, func() bool {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)
			request.Close = true
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			page, _ := io.ReadAll(response.Body)
			return response.StatusCode == status && strings.Contains(string(page), want)
		})
	}
	awaitPage("/healthz", http.StatusOK, "ok")
	discord.Command(fake.Member{Name: "alice"}, world.Club, "help").Await()
	awaitPage("/metrics", http.StatusOK, `xiangqibot_request_seconds_count{platform="discord"} 1`)

	telegram.Refuse()
	awaitPage("/healthz", http.StatusServiceUnavailable, "telegram is not connected")
	awaitPage("/metrics", http.StatusOK, "xiangqibot_online{platform=\"discord\"} 1\nxiangqibot_online{platform=\"telegram\"} 0")

	config.Monitor.Address = address
	expectOneLine(t, serve(t.Context(), config, newLog(config, io.Discard), time.Now), "monitor.address")
}

// stubbedApp is the bot on a platform in memory. Nothing sweeps unless the test does.
func stubbedApp(t testing.TB, log io.Writer, now func() time.Time) (*instance, *stub.Platform) {
	platform, config := &stub.Platform{}, Config{Database: testdb.New(t)}.withDefaults()
	a, err := open(context.Background(), config, app.Options{Log: newLog(config, log), Now: now, Platforms: []chat.Platform{platform}}, false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { a.close() })
	return a, platform
}

func TestAStaleHeartbeatIsIllHealth(t *testing.T) {
	t.Parallel()
	a, _ := stubbedApp(t, io.Discard, time.Now)
	for age, well := range map[time.Duration]bool{time.Minute: false, uptime.Interval: true} {
		if err := a.DB.Write(t.Context(), func(tx *store.Tx) error { return uptime.Beat(tx, stub.Name, time.Now().Add(-age)) }); err != nil {
			t.Fatal(err)
		}
		if err := a.check(t.Context()); (err == nil) != well {
			t.Errorf("with a heartbeat %v old: %v", age, err)
		}
	}
}

type panickingResponder struct{ chat.Responder }

func (panickingResponder) Reply(context.Context, chat.Message) (chat.MessageID, error) {
	panic("a bug in sending")
}

func TestAPanicCostsOneAnswerAndNoMove(t *testing.T) {
	t.Parallel()
	var log logbook
	later := time.Now().Add(time.Minute)
	a, platform := stubbedApp(t, &log, time.Now)
	answer := func(r chat.Request) string {
		if err := a.Handler.Handle(t.Context(), r); err != nil {
			t.Fatal(err)
		}
		a.Jobs.Tasks.Wait(t.Context())
		_, last := platform.Take()
		return last.Text
	}
	setLevel := platform.Request("club", "alice", "level", "5")
	setLevel.IsAdmin = func(context.Context) (bool, error) { panic("a bug in a handler") }
	if text := answer(setLevel); !strings.Contains(text, "Something went wrong") {
		t.Errorf("the member is told %q", text)
	}

	answer(platform.Request("club", "alice", "play", "1"))
	move := platform.Request("club", "alice", "move", "h2e2")
	move.Responder = panickingResponder{move.Responder}
	answer(move)
	a.Jobs.Now = func() time.Time { return later }
	a.Jobs.Sweep(t.Context(), platform.Name())
	a.Jobs.Tasks.Wait(t.Context())
	if _, card := platform.Take(); !strings.Contains(card.Text, "h2→e2") {
		t.Errorf("after the sweep the card reads %q", card.Text)
	}
	if text := log.String(); !strings.Contains(text, "a bug in a handler") || !strings.Contains(text, "a bug in sending") {
		t.Errorf("the log reads: %s", text)
	}
}

func TestDoctorTriesARealCard(t *testing.T) {
	discord, telegram, config := twoFakes(t)
	for _, service := range []*fake.Service{discord, telegram} {
		if service == discord {
			// The fake's ids are too short to be told from Telegram's.
			config.Telegram.Token = ""
		} else {
			config.Telegram.Token = telegram.Token
		}
		finding := TryCard(t.Context(), config, service.Place(world.Club).Channel)
		shown := service.History()
		if finding.Problem != nil || finding.Part != service.Name || len(shown) != 3 || shown[0].Picture == nil || !shown[1].Edited || !shown[2].Deleted {
			t.Errorf("%+v, after %v", finding, shown)
		}
		service.Close(world.Club)
		expectOneLine(t, TryCard(t.Context(), config, service.Place(world.Club).Channel).Problem, "cannot post", "check the id")
	}
	expectOneLine(t, TryCard(t.Context(), config, "#general").Problem, "not a channel's id")
}

func TestDamageIsNamedAtTheStartAndByDoctor(t *testing.T) {
	_, _, config := twoFakes(t)
	config.Database = testdb.SQLite(t)
	lines := strings.NewReader("/play 1\nh2e2\n/as bob\n/play 1\n")
	if err := Chat(t.Context(), config, ChatOptions{In: lines, Out: io.Discard}); err != nil {
		t.Fatal(err)
	}
	db, err := store.Open(t.Context(), config.Database)
	if err == nil {
		err = db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec("UPDATE games SET moves = 'a0a9,1,0' WHERE id = 2") })
	}
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	expectOneLine(t, Doctor(t.Context(), config)[1].Problem, "out: #2;", "/void")

	sound, err := os.ReadFile(config.Database)
	if err != nil {
		t.Fatal(err)
	}
	const page = 4096
	scrambled := slices.Concat(sound[:12*page], bytes.Repeat([]byte{0xff}, 4*page), sound[16*page:])
	for _, damaged := range [][]byte{sound[:len(sound)/2], sound[:100], scrambled} {
		config.Database = testdb.SQLite(t)
		if err := os.WriteFile(config.Database, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		expectOneLine(t, serve(t.Context(), config, newLog(config, io.Discard), time.Now), "is damaged", "restore a backup")
		expectOneLine(t, Doctor(t.Context(), config)[1].Problem, "is damaged", "restore a backup")
	}
}
