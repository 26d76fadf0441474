package bot

import (
	"io"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
)

const redacted = "[secret]"

// A scrubbingWriter is the last guard against a secret inside some library's
// error. It relies on slog writing each record whole.
type scrubbingWriter struct {
	out      io.Writer
	scrubber *strings.Replacer
}

func (w scrubbingWriter) Write(record []byte) (int, error) {
	_, err := io.WriteString(w.out, w.scrubber.Replace(string(record)))
	return len(record), err
}

// scrubber replaces each secret, as written and as a URL or a quoted value would hold it.
func (c Config) scrubber() *strings.Replacer {
	secrets := []string{strings.TrimPrefix(c.Discord.Token, "Bot "), c.Telegram.Token, os.Getenv("PGPASSWORD")}
	for _, address := range []string{c.Database, c.Discord.APIURL, c.Telegram.APIURL, os.Getenv("HTTPS_PROXY"), os.Getenv("https_proxy")} {
		secrets = append(secrets, passwordsIn(address)...)
	}
	// The longest goes first, lest a secret that starts another leave the rest showing.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range secrets {
		quoted := strconv.Quote(secret)
		for _, form := range []string{quoted[1 : len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret), secret} {
			if form != "" {
				pairs = append(pairs, form, redacted)
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

// passwordsIn also finds the password in a URL too malformed to parse, which is
// when it is most likely to be quoted in an error.
func passwordsIn(address string) []string {
	var passwords []string
	_, rest, _ := strings.Cut(address, "://")
	if at := strings.LastIndex(rest, "@"); at >= 0 {
		_, written, _ := strings.Cut(rest[:at], ":")
		passwords = append(passwords, written)
	}
	if _, query, ok := strings.Cut(rest, "password="); ok {
		written, _, _ := strings.Cut(query, "&")
		passwords = append(passwords, written)
	}
	for _, written := range passwords {
		if decoded, err := url.PathUnescape(written); err == nil {
			passwords = append(passwords, decoded)
		}
	}
	return passwords
}

// A scrubbedError reads as one line without secrets, and unwraps to its cause.
type scrubbedError struct {
	cause error
	words string
}

func (e scrubbedError) Error() string { return e.words }

func (e scrubbedError) Unwrap() error { return e.cause }

func (c Config) scrubbed(err error) error {
	if err == nil {
		return nil
	}
	oneLine := strings.NewReplacer(":\n\t", ": ", "\n\t", "; ", "\n", "; ")
	return scrubbedError{err, oneLine.Replace(c.scrubber().Replace(err.Error()))}
}
