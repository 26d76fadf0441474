// Package discord connects the bot to Discord: slash commands and presses come
// in over the gateway, and answers go out through the REST API.
//
// Both go through discordgo. What the adapter adds makes up for faults of its
// v0.29.0, so check these files when you upgrade it:
//
//   - limits.go and rest.go, for rate limits that it forgets or sleeps on, and
//     for fields that its typed calls lack;
//   - session.go and socket.go, for deadlines, resuming, and a deadlock in Open
//     that leaves one goroutine stuck each time;
//   - proxy.go, for proxies that its WebSocket library does not know.
package discord

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/errgroup"

	"xiangqibot/bot/internal/chat"
)

const (
	name          = "discord"
	defaultAPIURL = "https://discord.com/api/"
)

// Options say how to reach Discord.
type Options struct {
	Token string
	// APIURL is the REST base without a version. Empty means Discord's own.
	APIURL string
	// Proxy is as for [chat.ParseProxy].
	Proxy string
	Log   *slog.Logger
}

// A Platform is one bot's connection to Discord.
type Platform struct {
	rest   *client
	log    *slog.Logger
	timing timing
	// proxy is the gateway's.
	proxy chat.Proxy
	// proxyTLS is nil, but for tests whose proxy has a certificate of its own.
	proxyTLS *tls.Config

	shards atomic.Value // []*shard
	invite atomic.Value // string
	// delivered holds the ids of interactions, each of which can be answered
	// only once.
	delivered *lru.Cache[string, struct{}]
	// nonces holds those of posts that failed but may have arrived.
	nonces *lru.Cache[postHash, string]
}

// timing holds the waits that tests shorten.
type timing struct {
	retry       chat.Backoff
	handshake   time.Duration // from dialling to READY or RESUMED
	silence     time.Duration // of a gateway that acknowledges a heartbeat every 45 s or so
	identifyGap time.Duration
	release     time.Duration // for discordgo to let go of a cut connection, which takes it a second
}

// New prepares a connection without touching the network.
func New(o Options) (*Platform, error) {
	token := strings.TrimPrefix(strings.TrimSpace(o.Token), "Bot ")
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }) {
		return nil, errBadToken
	}
	base, err := chat.ParseAPIURL(cmp.Or(o.APIURL, defaultAPIURL))
	if err != nil {
		return nil, fmt.Errorf("discord.%w", err)
	}
	proxy, err := chat.ParseProxy(o.Proxy)
	if err != nil {
		return nil, fmt.Errorf("discord.%w", err)
	}
	return &Platform{
		rest:      newClient(base, token, proxy),
		proxy:     proxy,
		log:       cmp.Or(o.Log, slog.Default()).With("platform", name),
		delivered: chat.NewRecent[string, struct{}](),
		nonces:    chat.NewRecent[postHash, string](),
		timing: timing{
			retry:       chat.Backoff{Step: time.Second, Max: time.Minute},
			handshake:   20 * time.Second,
			silence:     time.Minute,
			identifyGap: 5 * time.Second,
			release:     2 * time.Second,
		},
	}, nil
}

// Name implements [chat.Platform].
func (*Platform) Name() string { return name }

// Traits implements [chat.Platform].
func (p *Platform) Traits() chat.Traits {
	invite, _ := p.invite.Load().(string)
	return chat.Traits{PrivateReplies: true, OwnsCommands: true, InviteLink: invite}
}

// Online reports whether any shard is connected.
func (p *Platform) Online() bool { return slices.ContainsFunc(p.currentShards(), (*shard).online) }

// Whole implements [chat.Sharded].
func (p *Platform) Whole() bool {
	shards := p.currentShards()
	return len(shards) > 0 && !slices.ContainsFunc(shards, func(s *shard) bool { return !s.online() })
}

// Reaches implements [chat.Sharded].
func (p *Platform) Reaches(server string) bool {
	return slices.ContainsFunc(p.currentShards(), func(s *shard) bool { return s.serves(server) && s.online() })
}

func (p *Platform) currentShards() []*shard {
	shards, _ := p.shards.Load().([]*shard)
	return shards
}

// Run implements [chat.Platform].
func (p *Platform) Run(ctx context.Context, h chat.Handler) error {
	var handlers sync.WaitGroup
	defer handlers.Wait()

	tasks, running := errgroup.WithContext(ctx)
	tasks.Go(func() error {
		var app application
		err := chat.Persist(running, p.timing.retry, p.log, "cannot reach Discord", func() (err error) {
			app, err = p.application(running)
			return err
		})
		if err != nil {
			return err
		}
		p.log.Info("invite the bot to a server", "link", inviteLink(app.ID))
		if err := app.checkInstall(); err != nil {
			p.log.Warn("the application's install settings need mending", "error", err)
		}
		commands := h.Commands()
		tasks.Go(func() error { return p.register(running, app.ID, commands) })
		return p.runShards(running, &dispatcher{Platform: p, handler: h, commands: commands, handlers: &handlers, servers: map[string]bool{}})
	})
	if err := tasks.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}
