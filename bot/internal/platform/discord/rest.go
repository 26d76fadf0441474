package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/scrub"
)

const (
	callTimeout = 20 * time.Second
	userAgent   = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ")"
)

// A client makes REST calls through discordgo, one attempt each, for the bot or
// for one interaction.
type client struct {
	base *url.URL
	http *http.Client
	api  *discordgo.Session
	// secret is the bot's token or the interaction's.
	secret string
	// global is nil for an interaction, which is outside the bot's rate limits.
	global *window
	now    func() time.Time
}

func newClient(base *url.URL, token string, proxy chat.Proxy) *client {
	web := chat.NewHTTPClient(proxy)
	web.Transport = limitHeaders{web.Transport.(*http.Transport)}
	return &client{
		base: base, http: web, api: newAPI(web, "Bot "+token), secret: token,
		global: newWindow(callsPerSecond, time.Second), now: time.Now,
	}
}

// forInteraction gives an interaction buckets of its own. discordgo locks a
// bucket for the whole of a call, and never frees one.
func (c *client) forInteraction(token string) *client {
	return &client{base: c.base, http: c.http, api: newAPI(c.http, ""), secret: token, now: c.now}
}

// newAPI returns a session that repeats no call.
func newAPI(web *http.Client, authorization string) *discordgo.Session {
	return &discordgo.Session{Token: authorization, Client: web, UserAgent: userAgent, Ratelimiter: discordgo.NewRatelimiter()}
}

// A call is one REST request. discordgo's typed calls cannot carry alt text, a
// nonce or with_response, so the body is ours.
type call struct {
	method, path string
	body         any
	file         *chat.File
	// bucket names the rate limit that the call counts against, if it shares
	// one with other paths.
	bucket string
	// minor is set for tidying, which is refused rather than queued ahead of a card.
	minor bool
}

// do makes a call and decodes its answer, if it has one, into result.
func (c *client) do(ctx context.Context, call call, result any) error {
	contentType, body, err := call.encode()
	if err != nil {
		return err
	}
	bucket := c.api.Ratelimiter.GetBucket(call.method + cmp.Or(call.bucket, call.path))
	if err := c.lock(ctx, bucket, call.minor); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	address := c.base.String() + "/v" + discordgo.APIVersion + call.path
	answer, err := c.api.RequestWithLockedBucket(call.method, address, contentType, body, bucket, 0, discordgo.WithContext(ctx))
	if err != nil {
		return scrub.Error(c.explain(call, err), c.secret)
	}
	if result == nil || len(answer) == 0 {
		return nil
	}
	if err := json.Unmarshal(answer, result); err != nil {
		return fmt.Errorf("unreadable answer from Discord: %w", err)
	}
	return nil
}

func (c call) encode() (contentType string, body []byte, err error) {
	if c.file != nil {
		return discordgo.MultipartBodyWithJSON(c.body, []*discordgo.File{{Name: c.file.Name, Reader: bytes.NewReader(c.file.Data)}})
	}
	if c.body != nil {
		body, err = json.Marshal(c.body)
	}
	return "application/json", body, err
}
