package chat

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"runtime/debug"
	"strings"
	"time"
	"unicode/utf16"
)

// NewHTTPClient returns a client for a platform's API. It obeys HTTPS_PROXY,
// keeps enough connections for a burst, and follows no redirect, which could
// take a token or a download to another host.
func NewHTTPClient() *http.Client {
	return &http.Client{
		Timeout:       time.Minute,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
			TLSHandshakeTimeout: 10 * time.Second,
			MaxIdleConnsPerHost: 256,
			IdleConnTimeout:     90 * time.Second,
			ForceAttemptHTTP2:   true,
			// Every call shares one HTTP/2 connection, so a dead one must be noticed.
			HTTP2: &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		},
	}
}

// ParseAPIURL checks the api_url setting of a platform. The address that it
// returns has no final slash.
func ParseAPIURL(raw string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(raw, "/"))
	if err != nil || u.Host == "" || u.RawQuery != "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("api_url is not an http:// or https:// address: correct it or leave it empty")
	}
	return u, nil
}

// Download starts to fetch a file. Its errors leave the address out, because
// that holds a token or a signature.
func Download(client *http.Client, request *http.Request) (io.ReadCloser, error) {
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("download: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("download: status %d", response.StatusCode)
	}
	return response.Body, nil
}

// Scrub returns err in one short line without the secrets. The result answers
// [errors.Is] as err does, but cannot be unwrapped to the original words.
func Scrub(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return &scrubbed{Clip(strings.Join(strings.Fields(text), " "), 500), err}
}

type scrubbed struct {
	text  string
	cause error
}

func (e *scrubbed) Error() string        { return e.text }
func (e *scrubbed) Is(target error) bool { return errors.Is(e.cause, target) }

// Recover, when deferred, logs a panic and lets the other events go on.
func Recover(log *slog.Logger, secrets ...string) {
	if value := recover(); value != nil {
		log.Error("an event was dropped after a panic",
			"panic", Scrub(fmt.Errorf("%v", value), secrets...), "stack", string(debug.Stack()))
	}
}

// Length counts UTF-16 units, the strictest way a platform counts characters.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip returns valid UTF-8 whose [Length] is at most limit. An ellipsis marks a
// cut.
func Clip(text string, limit int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if Length(text) <= limit {
		return text
	}
	for i, r := range text {
		if limit <= 0 {
			break
		}
		if limit -= utf16.RuneLen(r); limit < 1 {
			return text[:i] + "…"
		}
	}
	return ""
}
