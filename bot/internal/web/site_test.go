package web_test

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/page"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/web"
)

func TestMain(m *testing.M) { world.Main(m) }

const publicURL = "https://xiangqi.example"

// A site is a world with a touch board.
type site struct {
	*world.World
	client *http.Client
	// listen stays the same across a restart.
	listen string

	mu  sync.Mutex
	log strings.Builder
}

func newSite(t *testing.T, platform string, configure ...func(*app.Options)) *site {
	s := &site{client: &http.Client{Transport: &http.Transport{}}}
	t.Cleanup(s.client.CloseIdleConnections)
	serve := func(o *app.Options) {
		listener, err := net.Listen("tcp", cmp.Or(s.listen, "127.0.0.1:0"))
		if err != nil {
			t.Fatal(err)
		}
		s.listen = listener.Addr().String()
		o.Log = slog.New(slog.NewMultiHandler(o.Log.Handler(), slog.NewTextHandler(s, &slog.HandlerOptions{Level: slog.LevelDebug})))
		options := web.Options{Listener: listener, URL: publicURL, DB: o.DB, Log: o.Log, Now: o.Now}
		if o.Web, err = web.New(t.Context(), options); err != nil {
			t.Fatal(err)
		}
	}
	s.World = world.New(t, platform, append([]func(*app.Options){serve}, configure...)...)
	t.Cleanup(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		// All that is sealed is JSON in Base64, and all launch data has a hash.
		if log := s.log.String(); strings.Contains(log, "eyJ") || strings.Contains(log, "hash=") {
			t.Errorf("the log has a secret:\n%s", log)
		}
	})
	return s
}

func onBoth(t *testing.T, test func(*testing.T, *site)) {
	t.Parallel()
	for _, platform := range []string{"discord", "telegram"} {
		t.Run(platform, func(t *testing.T) { test(t, newSite(t, platform)) })
	}
}

func (s *site) Write(record []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(record)
}

func (s *site) page(ticket string) page.Page {
	return page.Page{Client: s.client, Address: "http://" + s.listen, Ticket: ticket}
}

// door returns the button that opens a message's board.
func (s *site) door(on fake.Message) fake.Button {
	s.T.Helper()
	b, found := on.Button("👆")
	s.Reply(on).Want(found, "a button for the touch board")
	return b
}

// ticket has a person ask for their link to a message's board.
func (s *site) ticket(who world.Person, on world.Reply) string {
	s.T.Helper()
	if b := s.door(on.Message); b.URL != "" {
		ticket, err := s.enter(startOf(b), s.initData(who, s.Now()))
		s.must(err)
		return ticket
	}
	// A card may be resting, so this does not wait for the bot to owe none.
	answer := s.Reply(s.PressOn(who.Member, on.Message, "👆").Await(func(m fake.Message) bool { return len(m.Buttons) == 1 && m.Buttons[0].URL != "" }))
	answer.Want(answer.Private(), "a private link")
	ticket, found := strings.CutPrefix(answer.Buttons[0].URL, publicURL+"/#")
	answer.Want(found, "the ticket in the link's fragment")
	return ticket
}

func startOf(door fake.Button) string { return door.URL[strings.LastIndex(door.URL, "=")+1:] }

// initData is what Telegram would hand to a Mini App that a person opens.
func (s *site) initData(who world.Person, at time.Time) string {
	sign := func(key []byte, words string) []byte {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(words))
		return mac.Sum(nil)
	}
	user := fmt.Sprintf(`{"id":%s,"first_name":%q,"username":%q,"language_code":"en"}`, s.User(who.Member).ID, who.Name, who.Name)
	date := fmt.Sprint(at.Unix())
	hash := sign(sign([]byte("WebAppData"), s.Token), "auth_date="+date+"\nuser="+user)
	return url.Values{"user": {user}, "auth_date": {date}, "hash": {hex.EncodeToString(hash)}}.Encode()
}

func (s *site) enter(start, initData string) (ticket string, err error) {
	body := map[string]string{"start": start, "initData": initData}
	err = s.page("").Call(s.T.Context(), "enter", body, func(e page.Event) { ticket = e.Ticket })
	return ticket, err
}

func (s *site) must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

// A tab is a page that is open.
type tab struct {
	page.Page
	*site
	events chan page.Event
	// board is the latest that it has been sent.
	board *page.Board
	stop  context.CancelFunc
}

func (s *site) open(who world.Person, on world.Reply) *tab {
	s.T.Helper()
	return s.follow(s.ticket(who, on))
}

func (s *site) follow(ticket string) *tab {
	s.T.Helper()
	ctx, stop := context.WithCancel(s.T.Context())
	t := &tab{Page: s.page(ticket), site: s, events: make(chan page.Event, 1000), stop: stop}
	go func() {
		defer close(t.events)
		_ = t.Follow(ctx, func(e page.Event) { t.events <- e })
	}()
	t.await("a board", func(*page.Board) bool { return true })
	return t
}

// next reports false once the call has ended.
func (t *tab) next() (e page.Event, more bool) {
	t.T.Helper()
	select {
	case e, more = <-t.events:
	case <-time.After(time.Minute):
		t.T.Fatal("the page has been sent nothing")
	}
	t.board = cmp.Or(e.Board, t.board)
	return e, more
}

func (t *tab) await(what string, holds func(*page.Board) bool) {
	t.T.Helper()
	for t.board == nil || !holds(t.board) {
		if e, more := t.next(); !more || e.Closed != nil {
			t.T.Fatalf("want %s, but the page was closed: %v", what, e.Closed)
		}
	}
}

// press waits for a move or a button to be offered, and presses it.
func (t *tab) press(name string) page.Event {
	t.T.Helper()
	t.await(name, func(b *page.Board) bool { return b.Offered(name) != "" })
	answer, err := t.Press(t.T.Context(), t.board.Offered(name), "")
	t.must(err)
	t.board = cmp.Or(answer.Board, t.board)
	return answer
}

func (t *tab) awaitPly(ply int) {
	t.T.Helper()
	t.await(fmt.Sprint("ply ", ply), func(b *page.Board) bool { return b.Course.Ply == ply })
}
