//go:build linux

package e2e

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"xiangqibot/bot"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/page"
	"xiangqibot/bot/internal/testkit/testdb"
)

var (
	pagesFor  = flag.Duration("pages-for", 3*time.Minute, "how long BenchmarkPages plays")
	liveGames = flag.Int("games", 1000, "how many games BenchmarkPages plays at once")
	portsUsed atomic.Int32
)

// openWeb configures the touch board, and returns a page that lacks only its ticket. The port
// is below those that the system hands out, so that no connection takes it while the bot is down.
func (s *site) openWeb() page.Page {
	for {
		address := fmt.Sprint("127.0.0.1:", 10_000+(os.Getpid()*16+int(portsUsed.Add(1)))%15_000)
		if listener, err := net.Listen("tcp", address); err == nil {
			s.must(listener.Close())
			s.config.Web = bot.WebConfig{Listen: address, URL: "https://xiangqi.example"}
			client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 10_000}}
			s.Cleanup(client.CloseIdleConnections)
			return page.Page{Client: client, Address: "http://" + address}
		}
	}
}

// ticketIn returns that of a message with a link to the touch board, or nothing.
func ticketIn(m fake.Message) string {
	b, _ := m.Button("Open the board")
	_, ticket, _ := strings.Cut(b.URL, "#")
	return ticket
}

func askForTicket(service *fake.Service, who fake.Member, card fake.Message) string {
	return ticketIn(service.PressOn(who, card, "Touch board").Await(fake.HasButton("Open the board")))
}

// meanThink is the pace of a game of three minutes and two seconds a move.
const meanThink = 5 * time.Second

// BenchmarkPages has live games played on the touch board, with both players' pages
// open. The pages and the fake Discord share the machine with the bot.
func BenchmarkPages(b *testing.B) {
	for b.Loop() {
		s := newSite(b, testdb.New(b), "discord")
		service, blank := s.services[0], s.openWeb()
		s.speakEnglish(service, club)
		p := s.serve()
		games := make([]*liveGame, *liveGames)
		for i := range games {
			games[i] = newLiveGame(service, blank, i)
		}
		var playing sync.WaitGroup
		ctx, stop := context.WithTimeout(b.Context(), *pagesFor)
		before := p.cpuTime()
		for i, g := range games {
			for side := range g.pages {
				playing.Go(func() { g.play(ctx, b, side, rand.New(rand.NewPCG(uint64(i), uint64(side)))) })
			}
		}
		<-ctx.Done()
		used, peak := p.cpuTime()-before, p.megabytes("VmHWM")
		playing.Wait()
		stop()
		var delays []time.Duration
		for _, g := range games {
			delays = append(delays, g.delays...)
		}
		slices.Sort(delays)
		for name, share := range map[string]int{"median": 50, "p95": 95, "p99": 99} {
			b.ReportMetric(delays[len(delays)*share/100].Seconds()*1000, name+"-ms")
		}
		b.ReportMetric(float64(len(delays))/pagesFor.Seconds(), "moves/s")
		b.ReportMetric(used.Seconds()*1000/float64(len(delays)), "cpu-ms/move")
		b.ReportMetric(peak, "peak-MB")
		p.stop()
	}
	b.ReportMetric(0, "ns/op")
}

type liveGame struct {
	pages [2]page.Page

	mu sync.Mutex
	// ply is the latest at which a move was due, and sentAt when the move before it was sent.
	ply    int
	sentAt time.Time
	delays []time.Duration
}

func newLiveGame(service *fake.Service, blank page.Page, number int) *liveGame {
	room := fake.Room{Server: club.Server, Channel: fmt.Sprint("table", number)}
	red, black := fake.Member{Name: fmt.Sprint("red", number)}, fake.Member{Name: fmt.Sprint("black", number)}
	challenge := service.Command(red, room, "challenge", fake.Option("time", "30+5")).Await(fake.HasButton("Accept"))
	card := service.PressOn(black, challenge, "Accept").Await(fake.HasButton("Resign"))
	g := &liveGame{pages: [2]page.Page{blank, blank}, ply: -1}
	g.pages[0].Ticket, g.pages[1].Ticket = askForTicket(service, red, card), askForTicket(service, black, card)
	return g
}

// play keeps one side's page open as a browser does, and answers each move after a think.
func (g *liveGame) play(ctx context.Context, b *testing.B, side int, random *rand.Rand) {
	var calls sync.WaitGroup
	defer calls.Wait()
	var follow func(hangUpLast func())
	follow = func(hangUpLast func()) {
		call, hangUp := context.WithCancel(ctx)
		defer hangUp()
		err := g.pages[side].Follow(call, func(e page.Event) {
			if hangUpLast(); e.Again {
				calls.Go(func() { follow(hangUp) })
			}
			if e.Board != nil && len(e.Board.Moves) > 0 && g.arrived(e.Board.Course.Ply) {
				press, think := e.Board.Moves[random.IntN(len(e.Board.Moves))].Press, time.Duration(random.Int64N(int64(2*meanThink)))
				calls.Go(func() { g.move(ctx, b, side, press, think) })
			}
		})
		if call.Err() == nil {
			b.Errorf("a page was closed: %v", err)
		}
	}
	// Members do not all open their pages in one instant.
	time.Sleep(time.Duration(random.Int64N(int64(meanThink))))
	follow(func() {})
}

// arrived reports whether a ply is new, and notes how long it took to come.
func (g *liveGame) arrived(ply int) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if ply <= g.ply {
		return false
	}
	// The first move may have been made before the opponent's page was open.
	if g.ply = ply; ply > 1 {
		g.delays = append(g.delays, time.Since(g.sentAt))
	}
	return true
}

func (g *liveGame) move(ctx context.Context, b *testing.B, side int, press string, think time.Duration) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(think):
	}
	g.mu.Lock()
	g.sentAt = time.Now()
	g.mu.Unlock()
	if answer, err := g.pages[side].Press(ctx, press, ""); ctx.Err() == nil && answer.Board == nil {
		b.Errorf("a move got %+v, %v", answer.Note, err)
	}
}
