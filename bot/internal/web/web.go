// Package web serves the touch board: a page that shows any [view.Board], and
// presses its buttons through the same router as a chat does.
package web

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/netutil"

	"xiangqibot/bot/internal/command"
	"xiangqibot/store"
)

// The limits, which docs/touch-board.md states.
const (
	largestBody     = 16 << 10
	largestHeader   = 8 << 10
	mostConnections = 10_000
	mostPages       = 5_000
	pagesPerMember  = 6
	patience        = 10 * time.Second
	idleLife        = time.Minute
)

// Options are what a [Server] is made of.
type Options struct {
	Listener net.Listener
	// URL is where members reach it.
	URL string
	DB  *store.DB
	Log *slog.Logger
	Now func() time.Time
	// Patience is how long a client has to send a request, and to take each part of the answer.
	Patience time.Duration
	// After stands in for [time.After] in tests.
	After func(time.Duration) <-chan time.Time
}

// A Server is the touch board.
type Server struct {
	Options
	key     signer
	origins *http.CrossOriginProtection
	handler *command.Handler
	// sequence orders the boards that a page gets by different ways. It starts from the clock, so that it rises across a restart.
	sequence atomic.Int64
	stopping <-chan struct{}

	mu sync.Mutex
	// pages counts those that are open, by the user's id.
	pages    map[string]int
	allPages int
}

// New returns a server that does not serve yet.
func New(ctx context.Context, options Options) (*Server, error) {
	s := &Server{Options: options, origins: http.NewCrossOriginProtection(), pages: map[string]int{}}
	if s.URL = strings.TrimSuffix(s.URL, "/") + "/"; s.After == nil {
		s.After = time.After
	}
	s.Patience = cmp.Or(s.Patience, patience)
	s.sequence.Store(time.Now().UnixMicro())
	public, err := url.Parse(s.URL)
	if err != nil {
		return nil, err
	}
	s.key, err = loadKey(ctx, s.DB)
	return s, errors.Join(err, s.origins.AddTrustedOrigin(public.Scheme+"://"+public.Host))
}

// Serve serves until ctx ends, and closes the listener.
func (s *Server) Serve(ctx context.Context, handler *command.Handler) {
	s.handler, s.stopping = handler, ctx.Done()
	routes := http.NewServeMux()
	routes.Handle("GET /", assets())
	routes.Handle("POST /api/enter", endpoint(s, s.enter))
	routes.Handle("POST /api/follow", endpoint(s, s.follow))
	routes.Handle("POST /api/press", endpoint(s, s.press))
	server := &http.Server{
		Handler: guarded(s.origins.Handler(routes)), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: s.Patience, WriteTimeout: heartbeat + s.Patience, IdleTimeout: idleLife, MaxHeaderBytes: largestHeader,
		ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := server.Serve(netutil.LimitListener(s.Listener, mostConnections)); ctx.Err() == nil {
			s.Log.Error("the touch board has stopped", "error", err)
		}
	})
	<-ctx.Done()
	limit, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if server.Shutdown(limit) != nil {
		_ = server.Close()
	}
	serving.Wait()
}

// policy lets the page ask no other host for anything, and only Telegram Web frame it.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors https://web.telegram.org; require-trusted-types-for 'script'"

func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Robots-Tag", "noindex")
		next.ServeHTTP(w, r)
	})
}
