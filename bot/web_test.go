package bot

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/page"
	"xiangqibot/bot/internal/testkit/testdb"
)

func TestInTheTerminalEachBoardHasTheSpeakersLink(t *testing.T) {
	s := newTerminalSession(t, "en")
	in, typed := io.Pipe()
	out, ended := &logbook{}, make(chan error)
	s.options.In, s.options.Out, s.options.Web = in, out, "127.0.0.1:0"
	go func() { ended <- Chat(t.Context(), s.config, s.options) }()
	// A line is read only once the one before the last has been answered.
	for _, line := range []string{"/challenge @bob", "/as bob", "/accept", "/as player", "/board", "", ""} {
		_, _ = io.WriteString(typed, line+"\n")
	}
	links := regexp.MustCompile(`Touch board → (http://127\.0\.0\.1:\d+)/#(\S+)`).FindAllStringSubmatch(out.String(), -1)
	if len(links) != 3 {
		t.Fatalf("want three links in:\n%s", out)
	}
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for i, mayMove := range map[int]bool{1: false, 2: true} {
		first, err := page.Page{Client: client, Address: links[i][1], Ticket: links[i][2]}.Look(t.Context())
		if err != nil || (first.Board.Offered("h2e2") != "") != mayMove {
			t.Errorf("link %d opens %+v, %v", i, first.Board, err)
		}
	}
	typed.Close()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestATakenPortEndsInOneLineOfAdvice(t *testing.T) {
	_, _, config := twoFakes(t)
	taken := httptest.NewServer(nil)
	defer taken.Close()
	config.Web.Listen = taken.Listener.Addr().String()
	expectOneLine(t, serve(t.Context(), config, newLog(config, io.Discard), time.Now), "touch board", "web.listen")
}

func TestDoctorTriesTheTouchBoardsAddress(t *testing.T) {
	_, telegram, config := twoFakes(t)
	config.Database = testdb.SQLite(t)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	config.Web.Listen = free.Addr().String()
	free.Close()
	examine := func(part string) (found Finding) {
		for _, finding := range Doctor(t.Context(), config) {
			if finding.Part == part {
				found = finding
			}
		}
		return found
	}
	for problem, proxy := range map[string]http.Handler{
		"":             httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: config.Web.Listen}),
		"404":          http.NotFoundHandler(),
		"301":          http.RedirectHandler("/elsewhere", http.StatusMovedPermanently),
		"another page": http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}),
	} {
		server := httptest.NewServer(proxy)
		config.Web.URL = server.URL
		if found := examine("web"); problem != "" {
			expectOneLine(t, found.Problem, problem, "web.url")
		} else if !strings.Contains(found.Detail, "only to this machine") {
			t.Errorf("a sound proxy: %+v", found)
		}
		server.Close()
	}

	config.Web.URL = "https://" + config.Web.Listen
	if found := examine("mini app"); !strings.HasPrefix(found.Detail, "not set up") {
		t.Errorf("without a main Mini App: %+v", found)
	}
	telegram.Configure(func(settings *fake.Settings) { settings.MainApp = true })
	if found := examine("mini app"); !strings.HasPrefix(found.Detail, "set up") {
		t.Errorf("with one: %+v", found)
	}
}
