package bot

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"strings"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/web"
)

// WebConfig turns on the touch board.
type WebConfig struct {
	// Listen is host:port, or empty for none.
	Listen string `toml:"listen"`
	// URL is its public address. Without one, the links work only on this machine.
	URL string `toml:"url"`
}

func (c WebConfig) check() error {
	if c.Listen == "" {
		return nil
	}
	host, _, err := net.SplitHostPort(c.Listen)
	if err != nil {
		return fmt.Errorf(`web.listen is %q; give a host and a port, such as "127.0.0.1:8080"`, c.Listen)
	}
	// A link is as good as a password, so it never crosses a network in the clear.
	public, err := url.Parse(cmp.Or(c.URL, "http://"+net.JoinHostPort(host, "0")))
	if err != nil || public.Hostname() == "" || public.User != nil || strings.ContainsAny(c.URL, "?#") ||
		public.Scheme != "https" && (public.Scheme != "http" || !isLoopback(public.Hostname())) {
		return fmt.Errorf(`web.url must be the HTTPS address at which a proxy serves %s, such as "https://xiangqi.example.com"`, c.Listen)
	}
	return nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// open returns nil where there is no touch board.
func (c WebConfig) open(ctx context.Context, options app.Options) (*web.Server, error) {
	if c.Listen == "" {
		return nil, nil
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the touch board: %w; choose a free port in web.listen, or after --web", err)
	}
	server, err := web.New(ctx, web.Options{
		Listener: listener, URL: cmp.Or(c.URL, "http://"+listener.Addr().String()), DB: options.DB, Log: options.Log, Now: options.Now,
	})
	if err != nil {
		_ = listener.Close()
		return nil, err
	}
	options.Log.Info("serving the touch board", "listen", listener.Addr(), "url", server.URL)
	return server, nil
}

// try asks for the page at its public address. If the bot is not running, the page is served for that moment.
func (c WebConfig) try(ctx context.Context) (string, error) {
	address := c.Listen
	if listener, err := net.Listen("tcp", c.Listen); err == nil {
		address = listener.Addr().String()
		defer web.ServePageAlone(listener)()
	}
	public := cmp.Or(c.URL, "http://"+address)
	ctx, cancel := context.WithTimeout(ctx, checkWithin)
	defer cancel()
	if err := web.Check(ctx, public); err != nil {
		return "", fmt.Errorf("%s does not serve the touch board: %w; have a proxy pass that address to %s, or correct web.url", public, err, c.Listen)
	}
	if !strings.HasPrefix(public, "https:") {
		return public + " serves the touch board, but only to this machine; for members, set web.url to an HTTPS address", nil
	}
	return public + " serves the touch board", nil
}

func (c WebConfig) describeApp(traits chat.Traits) string {
	switch {
	case !strings.HasPrefix(c.URL, "https:"):
		return "not in use, since web.url is not HTTPS"
	case traits.AppLink == "":
		return "not set up, so groups get a private link; in @BotFather, give the bot a main Mini App at " + c.URL
	}
	return "set up; its address in @BotFather must be " + c.URL
}
