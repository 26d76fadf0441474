// Package fake plays Discord and Telegram on loopback, for tests. The real
// adapters talk to it over HTTP and WebSocket, and a test plays the members.
//
// Both are driven through one type, so one test can run on either:
//
//	s := fake.Start(t, "discord") // or "telegram"
//	startBot(s.Token, s.URL)
//	s.AwaitReady()
//
//	alice, club := fake.Member{Name: "alice"}, fake.Room{Server: "club"}
//	card := s.Command(alice, club, "play", fake.Option("level", "1")).Await(fake.HasPicture)
//	s.PressOn(alice, card, "认输").Await(fake.HasText("认输"))
//
// Members act through [Service.Command], [Service.Say], [Service.Press],
// [Service.PressOn] and [Service.Suggest]. Each returns an [Action], whose
// Await waits for a message shown in that room afterwards. [Service.Await]
// looks at all rooms, [Service.Until] waits for any condition, and
// [Service.Messages], [Service.History] and [Service.Calls] tell what there is.
//
// Calls to the API are disturbed by [Service.Fail] and [Service.Flaky]; the
// gateway or long poll by [Service.Drop], [Service.HangUp], [Service.Stall],
// [Service.Refuse] and [Service.Heal]; events by [Service.Duplicate] and [Service.Reorder]. The
// world changes through [Service.ExpireTokens], [Service.Delete],
// [Service.Deny], [Service.Close], [Service.Join], [Service.Kick],
// [Service.Migrate] and [Service.Configure].
//
// What the real service would refuse as malformed, such as an overlong caption
// or a repeated custom_id, is refused and fails the test. What a sound bot may
// meet, such as a deleted message or a late answer, is only refused. Rate limits
// apply only when injected.
//
// [Main] checks a package's tests for leaked goroutines, and [Bot] stands in for
// the bot in the tests of an adapter.
//
// Members and rooms exist once named. All methods may be called concurrently,
// but those that wait end the test when they time out.
package fake

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"xiangqibot/bot/internal/chat"
)

// patience is how long a wait may take before it fails the test. It only ends a hang, so it
// leaves room for a whole review under the race detector on a busy machine.
const patience = 90 * time.Second

// A Service is a fake Discord or Telegram with one bot on it.
type Service struct {
	// Name is "discord" or "telegram". URL and Token go into the bot's configuration.
	Name, URL, Token string

	t       testing.TB
	server  *httptest.Server
	dialect dialect

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced at every change
	stopped  bool
	settings Settings
	link     linkState
	lastID   int64
	members  map[string]*member
	rooms    map[Room]*room
	servers  map[string]*server
	history  []Message
	calls    []Call
	faults   faults
}

// A dialect is what differs between the services. Its methods, but for
// ServeHTTP, are called under the lock.
type dialect interface {
	http.Handler
	ready() bool
	place(r *room) chat.Place
	// speak delivers a command or, if that is empty, plain text.
	speak(a *Action, command, text string, args []Arg)
	press(a *Action, on *post, b Button)
	// emit sends the bot an event, now or when it next connects.
	emit(e event)
	inject(kind string, data any) event
	joined(sv *server, in bool)
	closed(r *room)
	migrate(sv *server)
	expireTokens()
	cutLink()
	faultBody(status int) string
}

// Settings are the rarer states of a service.
type Settings struct {
	// Revoked refuses the bot's token.
	Revoked bool
	// Webhook sends events to a web address and not to the bot.
	Webhook bool
	// SkipUploads keeps only the first bytes of each picture and file, for long runs.
	SkipUploads bool

	// Shards, IdentifiesLeft and IdentifiesAtOnce are what Discord's /gateway/bot reports.
	Shards, IdentifiesLeft, IdentifiesAtOnce int
	// CloseCode answers every identify and resume on Discord.
	CloseCode int
	// FirstOpcode is sent in place of READY and RESUMED.
	FirstOpcode int
	// Application is a JSON object of further settings of the Discord application.
	Application string
	// Activities gives the Discord application an entry point command, which a list of commands must keep.
	Activities bool
	// CommunityLocale makes every Discord server a Community with that locale.
	CommunityLocale string
	// UploadsLimited refuses files in Discord's servers, though not in private chats.
	UploadsLimited bool

	// MainApp says that the bot has a main Mini App on Telegram.
	MainApp bool
	// HearsAll turns Telegram's privacy mode off.
	HearsAll bool
	// SecondPoller answers Telegram's getUpdates with a conflict.
	SecondPoller bool
	// SlowUploads holds up Telegram's editMessageMedia for as long as it is set.
	SlowUploads bool
	// FilePath is what Telegram's getFile reports in place of its own path.
	FilePath string
	// Ephemeral says what becomes of Telegram's ephemeral messages.
	Ephemeral EphemeralMode
}

// Start runs the service of that name until the test ends.
func Start(t testing.TB, name string) *Service {
	t.Helper()
	s := &Service{
		Name: name, t: t, changed: make(chan struct{}),
		settings: Settings{Shards: 1, IdentifiesLeft: 1000},
		members:  map[string]*member{}, rooms: map[Room]*room{}, servers: map[string]*server{},
	}
	s.server = httptest.NewUnstartedServer(nil)
	origin := "http://" + s.server.Listener.Addr().String()
	switch name {
	case "discord":
		s.URL, s.Token, s.dialect = origin+"/api/", discordToken, newDiscord(s, origin)
	case "telegram":
		s.URL, s.Token, s.dialect = origin, telegramToken, newTelegram(s)
	default:
		t.Fatalf("no fake is called %q", name)
	}
	s.server.Config.Handler = s.dialect
	s.server.Start()
	t.Cleanup(func() {
		s.update(func() {
			s.stopped = true
			s.dialect.cutLink()
		})
		s.server.Close()
	})
	return s
}

// Configure changes the settings.
func (s *Service) Configure(change func(*Settings)) { s.update(func() { change(&s.settings) }) }

// update makes a change under the lock and wakes whoever waits.
func (s *Service) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.wake()
	change()
}

func (s *Service) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

func read[T any](s *Service, get func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return get()
}

// Until waits for a condition, which may use the service's methods. It is tried
// after every change, and every few milliseconds for what the service cannot see.
func (s *Service) Until(what string, holds func() bool) {
	s.t.Helper()
	deadline := time.After(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, 20*time.Millisecond) {
		changed := read(s, func() chan struct{} { return s.changed })
		if holds() {
			return
		}
		select {
		case <-changed:
			pause = time.Millisecond
		case <-time.After(pause):
		case <-deadline:
			s.t.Fatalf("%s: gave up waiting for %s; the last messages were:\n%s", s.Name, what, s.transcript())
		}
	}
}

// AwaitReady waits until the bot is connected and has published its commands.
func (s *Service) AwaitReady() {
	s.t.Helper()
	s.Until("the bot to connect", s.Ready)
}

// Ready reports whether the bot is connected and has published its commands.
// After killing a bot, call [Service.Drop] so that its connection does not count.
func (s *Service) Ready() bool { return read(s, s.dialect.ready) }

// Await returns the first message ever shown, in any room, that meets every
// condition, and waits for one if need be.
func (s *Service) Await(conditions ...Condition) Message {
	s.t.Helper()
	return s.awaitFrom(0, "a message", conditions)
}

func (s *Service) awaitFrom(next int, what string, conditions []Condition) (found Message) {
	s.t.Helper()
	s.Until(what, func() bool {
		for _, found = range read(s, func() []Message { return s.history[next:] }) {
			next++
			if !slices.ContainsFunc(conditions, func(holds Condition) bool { return !holds(found) }) {
				return true
			}
		}
		return false
	})
	return found
}

// History is everything that the bot has shown, in order: each new message,
// edit, deletion and pop-up.
func (s *Service) History() []Message {
	return read(s, func() []Message { return slices.Clip(s.history) })
}

// Messages are the bot's messages that stand in a room now, oldest first.
func (s *Service) Messages(in Room) []Message {
	return read(s, func() (all []Message) {
		for _, p := range s.room(in).posts {
			if p.standing() {
				all = append(all, p.Message)
			}
		}
		return all
	})
}

// Calls are the bot's calls whose route contains a text, in order.
func (s *Service) Calls(route string) []Call {
	return read(s, func() (all []Call) {
		for _, c := range s.calls {
			if strings.Contains(c.Route, route) {
				all = append(all, c)
			}
		}
		return all
	})
}

// Place is a room as the bot knows it.
func (s *Service) Place(r Room) chat.Place {
	return read(s, func() chat.Place { return s.dialect.place(s.room(r)) })
}

// User is a member as the bot knows them.
func (s *Service) User(m Member) chat.User {
	return read(s, func() chat.User {
		known := s.member(m)
		return chat.User{ID: fmt.Sprint(known.id), Name: known.shownName(), Handle: known.handle(), Bot: m.Bot}
	})
}

func (s *Service) transcript() string {
	var b strings.Builder
	history := s.History()
	for _, m := range history[max(len(history)-12, 0):] {
		fmt.Fprintln(&b, "  ", m)
	}
	return b.String()
}

// malformed fails the test for something that no bot should send.
func (s *Service) malformed(route, why string) {
	if !s.stopped {
		s.t.Errorf("%s refuses %s: %s", s.Name, route, why)
	}
}
