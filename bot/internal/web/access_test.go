package web_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/page"
	"xiangqibot/bot/internal/testkit/world"
)

func (s *site) wantStatus(what string, err error, want int) {
	s.T.Helper()
	if !errors.Is(err, page.Status(want)) {
		s.T.Errorf("%s got %v, want status %d", what, err, want)
	}
}

// wantShutOut wants a ticket to neither show its board nor take a press that it was once offered.
func (s *site) wantShutOut(what, ticket, press string) {
	s.T.Helper()
	_, err := s.page(ticket).Look(s.T.Context())
	s.wantStatus(what, err, http.StatusUnauthorized)
	_, err = s.page(ticket).Press(s.T.Context(), press, "")
	s.wantStatus(what, err, http.StatusUnauthorized)
}

func TestAForgedExpiredOrForgottenTicketIsRefused(t *testing.T) {
	s := newSite(t, "discord")
	card := s.StartGame(s.Alice, s.Bob)
	alice, bob := s.open(s.Alice, card), s.open(s.Bob, card)
	press := alice.board.Offered("h2e2")
	for _, forged := range []string{"", "x", alice.Ticket[:len(alice.Ticket)-1], bob.Ticket[:20] + alice.Ticket[20:], alice.Ticket + "A", press} {
		s.wantShutOut("a forged ticket", forged, press)
	}

	s.Pass(23 * time.Hour)
	next := s.follow(alice.Ticket).board.Ticket
	s.Pass(time.Hour)
	s.wantShutOut("an expired ticket", alice.Ticket, press)
	s.wantShutOut("a ticket that an expired one led to", next, press)

	alice = s.open(s.Alice, card)
	question := s.Alice.Types("/forget")
	s.Alice.PressesOn(question, question.Buttons[0].Label)
	s.wantShutOut("a forgotten member's ticket", alice.Ticket, alice.board.Offered("h2e2"))
	// The page that was open is closed too.
	for open := true; open; {
		_, open = alice.next()
	}
	s.Alice.Types("/play level=1")
	s.wantShutOut("the ticket of a member who has come back", alice.Ticket, alice.board.Offered("h2e2"))
	s.WantMoves(1, "")
}

func TestAPageCanDoOnlyWhatItWasOffered(t *testing.T) {
	s := newSite(t, "discord")
	card := s.StartGame(s.Alice, s.Bob)
	s.StartGame(s.Alice, s.Dana)
	alice, carol := s.open(s.Alice, card), s.open(s.Carol, card)
	if len(carol.board.Moves)+len(carol.board.Actions) > 0 || carol.board.Typing != "" {
		t.Errorf("an onlooker is offered %+v", carol.board)
	}
	press := alice.board.Offered("h2e2")
	_, err := carol.Press(t.Context(), press, "")
	s.wantStatus("another member's press", err, http.StatusForbidden)
	for _, made := range []string{press[20:], strings.Replace(press, ":move:1:", ":move:2:", 1), press[:20] + "/forget", press[:20] + "edit"} {
		_, err = alice.Press(t.Context(), made, "")
		s.wantStatus(made, err, http.StatusForbidden)
	}
	_, err = alice.Press(t.Context(), alice.board.Typing, "#2 炮二平五")
	s.must(err)
	s.WantMoves(1, "h2e2")
	s.WantMoves(2, "")
}

func TestWhatIsTypedOnAPageReachesNoOtherBoard(t *testing.T) {
	s := newSite(t, "discord")
	typing := s.open(s.Alice, s.StartGame(s.Alice, s.Bob)).board.Typing
	// Another member's set-up takes no moves from her.
	onlooker := s.open(s.Alice, s.Carol.Types("/setup"))
	for _, typed := range []string{"", "#1", "s", "h2e2"} {
		answer, err := onlooker.Press(t.Context(), typing, typed)
		if s.must(err); answer.Note == nil || len(answer.Note.Actions) > 0 || strings.Contains(answer.Note.Text, "#1") {
			t.Errorf("%q got the board %v and the note %v", typed, answer.Board != nil, answer.Note)
		}
	}
	s.WantMoves(1, "")
}

// pressMade presses a button that the bot never showed, as a Telegram client can.
func (s *site) pressMade(who world.Person, payload string) world.Reply {
	s.T.Helper()
	return who.AnswerTo(s.PressButton(who.Member, who.Types("/help").Message, fake.Button{Label: "made", Payload: payload}))
}

func TestNoLinkIsGivenToWhatAMemberMayNotSee(t *testing.T) {
	s := newSite(t, "telegram")
	card := s.StartGame(s.Alice, s.Bob)
	s.Alice.Moves("h2e2")
	home := s.Alice.InPrivate()
	study := home.Types("/study game=1 moves=h9g7 h0g2")
	home.PressesOn(study, "Conditional").Says("h0→g2")
	s.Alice.Types("/puzzle")

	game := s.door(card.Message).Payload
	s.pressMade(s.Carol.In(fake.Room{Server: "other"}), game).Withholds("Open").Says("#1")
	s.pressMade(s.Carol.InPrivate(), game).Withholds("Open")
	for _, asker := range []world.Person{s.Bob, s.Bob.InPrivate()} {
		s.pressMade(asker, strings.Replace(game, "game", "study", 1)).Withholds("Open")
		s.pressMade(asker, strings.Replace(game, "game", "puzzle", 1)).Withholds("Open")
	}
	s.pressMade(s.Bob, game).Offers("Open")

	_, err := s.enter(startOf(s.door(study.Message)), s.initData(s.Bob, s.Now()))
	s.wantStatus("a forwarded private study", err, http.StatusUnauthorized)
	if stops := s.open(s.Bob, card).board.Course.Stops; len(stops) != 2 {
		t.Errorf("the opponent's page has the moves %+v", stops)
	}
}

func TestThePageMeetsTheFairPlayGate(t *testing.T) {
	s := newSite(t, "discord")
	const moves = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h6 c6c5 h6g6 b7a7 g6f6 a9b9 a3a4 i6i5 b2d2 b9b1 d2d6 h7h3 e3e4 a7a8 a0a2 a8e8"
	s.StartGame(s.Alice, s.Bob, "fen="+world.PositionAfter(t, strings.Fields(moves)...).FEN())
	study := s.open(s.Carol, s.Carol.Types("/study moves="+moves))
	if answer := study.press("Analyze"); answer.Note == nil || !strings.Contains(answer.Note.Text, "For fair play") {
		t.Errorf("the analysis of a live game's position got %+v", answer)
	}
}

func TestThePageHasTheChatsLimits(t *testing.T) {
	var blocked []string
	s := newSite(t, "discord", func(o *app.Options) { o.Limits.RequestsPerMinute, o.Limits.BlockedMembers = 20, blocked })
	card := s.StartGame(s.Alice, s.Bob)
	alice, bob := s.open(s.Alice, card), s.open(s.Bob, card)
	var answer page.Event
	for range 10 {
		answer, _ = bob.Press(t.Context(), bob.board.Offered("Resign"), "")
	}
	if answer.Note == nil || !strings.Contains(answer.Note.Text, "fast") {
		t.Errorf("a flood of presses got %+v", answer)
	}
	_, err := bob.Look(t.Context())
	s.wantStatus("a flood of pages", err, http.StatusTooManyRequests)

	blocked = []string{s.User(s.Alice.Member).ID}
	s.Restart(0)
	if first, err := alice.Look(t.Context()); first.Closed == nil {
		t.Errorf("a blocked member sees %+v, %v", first, err)
	}
	if answer := alice.press("h2e2"); answer.Note == nil {
		t.Errorf("a blocked member's move got %+v", answer)
	}
	s.WantMoves(1, "")
}

func TestAMemberHasOnlySoManyPagesOpen(t *testing.T) {
	s := newSite(t, "discord")
	card := s.StartGame(s.Alice, s.Bob)
	ticket := s.ticket(s.Alice, card)
	var last *tab
	for range 6 {
		last = s.follow(ticket)
	}
	_, err := last.Look(t.Context())
	s.wantStatus("a seventh page", err, http.StatusTooManyRequests)
	s.open(s.Bob, card)
	last.stop()
	s.Until("room for another page", func() bool {
		_, err := last.Look(t.Context())
		return err == nil
	})
}

func (s *site) request(method, path, body string, header http.Header) *http.Response {
	s.T.Helper()
	request, err := http.NewRequestWithContext(s.T.Context(), method, "http://"+s.listen+path, strings.NewReader(body))
	s.must(err)
	request.Header = header
	response, err := s.client.Do(request)
	s.must(err)
	return response
}

func TestARequestFromAnotherOriginOrOfAnotherShapeIsRefused(t *testing.T) {
	s := newSite(t, "discord")
	alice := s.open(s.Alice, s.StartGame(s.Alice, s.Bob))
	move := `{"ticket":"` + alice.Ticket + `","action":"` + alice.board.Offered("h2e2") + `"}`
	for _, c := range []struct {
		method, body string
		header       http.Header
		want         int
	}{
		{"POST", move, http.Header{"Origin": {"https://other.example"}}, http.StatusForbidden},
		{"POST", move, http.Header{"Origin": {"null"}}, http.StatusForbidden},
		{"POST", move, http.Header{"Sec-Fetch-Site": {"same-site"}}, http.StatusForbidden},
		{"GET", move, nil, http.StatusNotFound},
		{"POST", move[1:], nil, http.StatusBadRequest},
		{"POST", move + strings.Repeat(" ", 16<<10), nil, http.StatusRequestEntityTooLarge},
		{"POST", move, http.Header{"Cookie": {strings.Repeat("x", 16<<10)}}, http.StatusRequestHeaderFieldsTooLarge},
	} {
		response := s.request(c.method, "/api/press", c.body, c.header)
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%s with %.60v got %s, want %d", c.method, c.header, response.Status, c.want)
		}
	}
	s.WantMoves(1, "")
	s.request("POST", "/api/press", move, http.Header{"Origin": {publicURL}}).Body.Close()
	s.WantMoves(1, "h2e2")
}

func TestASlowClientIsCutOff(t *testing.T) {
	s := newSite(t, "discord", func(o *app.Options) { o.Web.Patience = time.Millisecond })
	for _, begun := range []string{"", "POST /api/press HTTP/1.1\r\n", "POST /api/press HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"} {
		connection, err := net.Dial("tcp", s.listen)
		s.must(err)
		_, _ = io.WriteString(connection, begun)
		s.must(connection.SetDeadline(time.Now().Add(time.Minute)))
		if _, err := io.ReadAll(connection); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("after %q the connection stays open", begun)
		}
		connection.Close()
	}
}

// A pipeListener first accepts a connection that has no buffer.
type pipeListener struct {
	net.Listener
	first net.Conn
}

func (l *pipeListener) Accept() (first net.Conn, err error) {
	if first, l.first = l.first, nil; first == nil {
		return l.Listener.Accept()
	}
	return first, nil
}

// A pipeEnd lets a request take its time, so that only the answer's limit can close it.
type pipeEnd struct {
	net.Conn
	closed atomic.Bool
}

func (e *pipeEnd) SetReadDeadline(at time.Time) error {
	// The server breaks off its own reads with a deadline long past.
	if time.Since(at) > time.Hour {
		return e.Conn.SetReadDeadline(at)
	}
	return nil
}

func (e *pipeEnd) Close() error {
	e.closed.Store(true)
	return e.Conn.Close()
}

func TestAClientThatStopsReadingIsCutOff(t *testing.T) {
	client, server := net.Pipe()
	defer client.Close()
	end := &pipeEnd{Conn: server}
	s := newSite(t, "discord", func(o *app.Options) {
		o.Web.Patience, o.Web.Listener = time.Millisecond, &pipeListener{o.Web.Listener, end}
		o.Web.After = func(time.Duration) <-chan time.Time { return nil }
	})
	body := `{"ticket":"` + s.ticket(s.Alice, s.StartGame(s.Alice, s.Bob)) + `"}`
	_, err := fmt.Fprintf(client, "POST /api/follow HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	s.must(err)
	s.Until("the bot to hang up", end.closed.Load)
}

func TestThePageIsSmallAndAsksNoOtherHost(t *testing.T) {
	s := newSite(t, "discord")
	size := 0
	for _, path := range []string{"/", "/main.js", "/page.css", "/board.ttf", "/words.json", "/icon.svg"} {
		response := s.request("GET", path, "", http.Header{"Accept-Encoding": {"gzip"}})
		data, err := io.ReadAll(response.Body)
		response.Body.Close()
		policy := response.Header.Get("Content-Security-Policy")
		if err != nil || response.StatusCode != http.StatusOK || !strings.HasPrefix(policy, "default-src 'none'") ||
			strings.Count(policy, "http") != 1 || !strings.Contains(policy, "frame-ancestors https://web.telegram.org;") {
			t.Errorf("%s: %s, %q, %v", path, response.Status, policy, err)
		}
		size += len(data)
	}
	if t.Log(size, "bytes"); size > 200_000 {
		t.Errorf("the page takes %d bytes", size)
	}
}

func TestAMiniAppLetsInOnlyWhomTelegramNames(t *testing.T) {
	s := newSite(t, "telegram")
	s.Configure(func(settings *fake.Settings) { settings.MainApp = true })
	s.Restart(0)
	door := s.door(s.StartGame(s.Alice, s.Bob).Message)
	if !strings.HasPrefix(door.URL, "https://t.me/") {
		t.Fatalf("the group's card has %+v", door)
	}
	start, genuine := startOf(door), s.initData(s.Alice, s.Now())
	asBob, _ := url.ParseQuery(s.initData(s.Bob, s.Now()))
	asAlice, _ := url.ParseQuery(genuine)
	asBob["user"] = asAlice["user"]
	for what, launch := range map[string][2]string{
		"stale initData": {start, s.initData(s.Alice, s.Now().Add(-61*time.Minute))}, "forged initData": {start, asBob.Encode()}, "no initData": {start, ""},
		"a forged start": {start[1:] + "A", genuine}, "no start": {"", genuine},
	} {
		_, err := s.enter(launch[0], launch[1])
		s.wantStatus(what, err, http.StatusUnauthorized)
	}
	s.wantShutOut("a start as a ticket", start, "")
	ticket, err := s.enter(start, genuine)
	s.must(err)
	s.follow(ticket).press("h2e2")
	s.WantMoves(1, "h2e2")

	_, err = s.enter(startOf(s.door(s.Alice.Send("/puzzle").Await(fake.HasText("🧩")))), s.initData(s.Bob, s.Now()))
	s.wantStatus("another member's puzzle", err, http.StatusForbidden)
	if b := s.door(s.Alice.InPrivate().Send("/play level=1").Await(fake.HasPicture)); !b.InApp {
		t.Errorf("the private card has %+v", b)
	}
}

func TestAStrangerToTheGroupSeesNoMoreThanTheCard(t *testing.T) {
	s := newSite(t, "telegram")
	s.Configure(func(settings *fake.Settings) { settings.MainApp = true })
	s.Restart(0)
	study := s.Alice.PressesOn(s.Alice.Types("/study moves=h2e2 h9g7"), "Previous")
	challenge, vote := s.Alice.Types("/challenge"), s.Dana.Types("/vote level=1")
	stranger := s.Person(fake.Member{Name: "stranger"})
	for _, on := range []world.Reply{study, challenge, vote} {
		s.Fail(fake.Fault{Route: "getChatMember", Status: http.StatusOK, Body: `{"ok":true,"result":{"status":"left","user":{"id":1}}}`})
		guest := s.open(stranger, on)
		if b := guest.board; len(b.Moves)+len(b.Actions) > 0 || b.Typing != "" || len(b.Course.Stops) != 1 || !strings.Contains(b.Text, "only watch") {
			t.Errorf("a stranger is sent %+v", b)
		}
	}
	if strings.Contains(string(s.Stored()), "stranger") {
		t.Error("a guest was stored")
	}
	// One who has never used the bot votes all the same, if Telegram says that they are in the group.
	if answer := s.open(s.Carol, vote).press("h2e2"); answer.Note == nil || !strings.Contains(answer.Note.Text, "炮二平五") {
		t.Errorf("a member's vote got %+v", answer)
	}
	s.Await(fake.HasText("carol"))
}
