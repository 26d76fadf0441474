// Package telegram connects the bot to Telegram's Bot API.
//
// It uses go-telegram/bot's methods and types, but polls for updates itself:
// the library's loop confirms an update before it has been handled.
package telegram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	lru "github.com/hashicorp/golang-lru/v2"

	"xiangqibot/bot/internal/chat"
)

const (
	name          = "telegram"
	defaultAPIURL = "https://api.telegram.org"
	callTimeout   = 30 * time.Second
)

var tokenShape = regexp.MustCompile(`^(\d+):([\w-]+)$`)

// Options say how to reach Telegram.
type Options struct {
	Token string
	// APIURL is a self-hosted Bot API server. Empty means Telegram's own.
	APIURL string
	// Proxy is as for [chat.ParseProxy].
	Proxy string
	Log   *slog.Logger
}

// A Platform is one bot's connection to Telegram.
type Platform struct {
	api    *bot.Bot
	http   *http.Client
	apiURL string
	// A token is the bot's id, a colon and the secret.
	botID, secret string
	log           *slog.Logger
	timing        timing
	now           func() time.Time

	online  atomic.Bool
	lag     lag
	handler atomic.Pointer[chat.Handler]
	// me is nil until Telegram has been reached.
	me         atomic.Pointer[profile]
	budgets    budgets
	ephemerals ephemeralSupport
	// shown is what the bot's recent messages hold, which decides how to edit them.
	shown *lru.Cache[messageKey, summary]
	// posts says whether a thread's first message is a channel's post.
	posts *lru.Cache[messageKey, bool]
	// linked says whether a group holds a channel's comments.
	linked *lru.Cache[string, bool]
}

// timing holds the waits that tests shorten.
type timing struct {
	retry    chat.Backoff
	poll     time.Duration // for Telegram to hold a poll open
	stall    time.Duration // beyond that, before the poll is given up
	conflict time.Duration // at least, after a 409
	spinner  time.Duration // before a press that the bot has not answered stops spinning
	profile  time.Duration // at most, for the profile to be published before the first poll
}

// New prepares a connection without touching the network.
func New(o Options) (*Platform, error) {
	token := tokenShape.FindStringSubmatch(strings.TrimSpace(o.Token))
	if token == nil {
		return nil, errors.New("the Telegram token is not of the form 123456:ABC-def: " +
			"copy all of it from @BotFather into TELEGRAM_TOKEN or telegram.token")
	}
	base, err := chat.ParseAPIURL(cmp.Or(o.APIURL, defaultAPIURL))
	if err != nil {
		return nil, fmt.Errorf("telegram.%w", err)
	}
	proxy, err := chat.ParseProxy(o.Proxy)
	if err != nil {
		return nil, fmt.Errorf("telegram.%w", err)
	}
	p := &Platform{
		http: chat.NewHTTPClient(proxy), apiURL: base.String(), botID: token[1], secret: token[2],
		log: cmp.Or(o.Log, slog.Default()).With("platform", name),
		timing: timing{
			retry: chat.Backoff{Step: time.Second, Max: 30 * time.Second},
			poll:  25 * time.Second, stall: 10 * time.Second, conflict: 5 * time.Second, spinner: 8 * time.Second,
			profile: 2 * time.Second,
		},
		now: time.Now, ephemerals: ephemeralSupport{ended: make(chan struct{})},
		shown: chat.NewRecent[messageKey, summary](), posts: chat.NewRecent[messageKey, bool](), linked: chat.NewRecent[string, bool](),
	}
	p.budgets.now, p.budgets.chats = func() time.Time { return p.now() }, chat.NewRecent[string, budget]()
	sender := *p.http
	sender.Timeout = callTimeout
	p.api, err = bot.New(token[0], bot.WithSkipGetMe(), bot.WithServerURL(p.apiURL),
		bot.WithHTTPClient(callTimeout, &sender),
		bot.WithErrorsHandler(func(err error) { p.log.Debug("in the Telegram library", "error", p.explain(err)) }))
	if err != nil {
		return nil, p.explain(err)
	}
	return p, nil
}

// Name implements [chat.Platform].
func (*Platform) Name() string { return name }

// Traits implements [chat.Platform].
func (p *Platform) Traits() chat.Traits {
	traits := chat.Traits{BareMoves: true, Replies: true, CountsEdits: true, ShareLink: "https://t.me/share/url?url="}
	if me := p.me.Load(); me != nil {
		traits.StartLink = "https://t.me/" + me.Username + "?start="
		if me.HasMainWebApp {
			traits.AppLink = "https://t.me/" + me.Username + "?startapp="
		}
	}
	return traits
}

// Online reports whether the latest poll worked.
func (p *Platform) Online() bool { return p.online.Load() }

// Check verifies the token and that no webhook takes the updates, and returns
// the bot's @name.
func (p *Platform) Check(ctx context.Context) (botName string, err error) {
	defer p.http.CloseIdleConnections()
	me, err := p.getMe(ctx)
	var webhook *models.WebhookInfo
	if err == nil {
		webhook, err = p.api.GetWebhookInfo(ctx)
	}
	switch err = p.explain(err); {
	case errors.Is(err, errBadToken):
		return "", err
	case err != nil:
		return "", fmt.Errorf("cannot reach Telegram: check the network, telegram.proxy or HTTPS_PROXY, and telegram.api_url (%w)", err)
	case webhook.URL != "":
		return "@" + me.Username, errWebhook
	}
	return "@" + me.Username, nil
}

// Run implements [chat.Platform].
func (p *Platform) Run(ctx context.Context, h chat.Handler) error {
	p.handler.Store(&h)
	var me profile
	err := chat.Persist(ctx, p.timing.retry, p.log, "cannot reach Telegram", func() (err error) {
		me, err = p.getMe(ctx)
		return p.explain(err)
	})
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}
	p.log.Info("talk to the bot, or add it to a group", "link", "https://t.me/"+me.Username)

	var publishing sync.WaitGroup
	defer publishing.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	published := make(chan struct{})
	publishing.Go(func() { p.keepProfile(ctx, h, published) })
	// Publishing shows whether the first presses can have ephemeral answers.
	select {
	case <-published:
	case <-time.After(p.timing.profile):
	}
	return (&poller{Platform: p, handler: h, reader: newReader(p, &me.User, h.Commands()), handled: chat.NewRecent[string, struct{}]()}).run(ctx)
}
