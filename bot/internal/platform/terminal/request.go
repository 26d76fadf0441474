package terminal

import (
	"context"
	"io"
	"maps"
	"mime"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"xiangqibot/bot/internal/chat"
)

var place = chat.Place{Server: "terminal", Channel: "terminal"}

func user(name string) chat.User {
	return chat.User{ID: strings.ToLower(strings.ToValidUTF8(name, "?")), Name: name}
}

func (p *Platform) request(line string) chat.Request {
	r := chat.Request{
		Platform: p.Name(), Place: place, From: user(p.Member), Locale: p.Locale, ServerLocale: p.Locale,
		IsAdmin:   func(context.Context) (bool, error) { return true, nil },
		Responder: &responder{Platform: p},
	}
	if pressed, on, ok := p.button(buttonNumber(line)); ok {
		r.Payload, r.Message = pressed.Payload, on
		r.Responder = &responder{Platform: p, latest: on}
		return r
	}
	if r.Text = line; !isPicture(line) {
		r.Command, _, r.Text = chat.CutCommand(line)
	}
	r.Text = strings.TrimSpace(r.Text)
	return r
}

// buttonNumber is 0 for a line that is no button's number. A longer number is
// left for the bot, since a move can be written in digits.
func buttonNumber(line string) int {
	const highest = 99
	number, err := strconv.Atoi(strings.Trim(width.Fold.String(line), "[]"))
	if err != nil || number < 1 || number > highest {
		return 0
	}
	return number
}

// button returns the button with a number, and the message that it is on.
func (p *Platform) button(number int) (chat.Button, chat.MessageID, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if number < 1 || number > len(p.buttons) {
		return chat.Button{}, "", false
	}
	return p.buttons[number-1], p.buttonsOn, true
}

func takeMention(r *chat.Request) {
	words := strings.Fields(r.Text)
	for i, word := range words {
		if name := strings.TrimLeft(word, "@＠"); name != word && name != "" {
			named := user(name)
			r.Mentioned, r.Text = &named, strings.Join(slices.Delete(words, i, i+1), " ")
			return
		}
	}
}

func takes(h chat.Handler, name string, option chat.OptionType) bool {
	return slices.ContainsFunc(h.Commands(), func(c chat.Command) bool {
		named := c.Name == name || slices.Contains(slices.Collect(maps.Values(c.LocalName)), name)
		return named && slices.ContainsFunc(c.Options, func(o chat.Option) bool { return o.Type == option })
	})
}

// attachFile stands in for an upload, where the text is the path of a file. One
// word, such as an encoding, may come before or after it.
func attachFile(r *chat.Request) {
	first, afterFirst, _ := strings.Cut(r.Text, " ")
	last := strings.LastIndex(r.Text, " ") + 1
	for _, reading := range [][2]string{{r.Text, ""}, {afterFirst, first}, {r.Text[:last], r.Text[last:]}} {
		path := strings.Trim(reading[0], ` "'`)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			open := func(context.Context) (io.ReadCloser, error) { return os.Open(path) }
			r.Text, r.Attachment = reading[1], &chat.Attachment{Name: filepath.Base(path), Size: info.Size(), Open: open}
			return
		}
	}
}

// isPicture reports whether a line is the path of a picture, as dropping one on a terminal types it.
func isPicture(line string) bool {
	path := strings.Trim(line, ` "'`)
	_, err := os.Stat(path)
	return err == nil && strings.HasPrefix(mime.TypeByExtension(filepath.Ext(path)), "image/")
}

func attachPicture(r *chat.Request) {
	if isPicture(r.Text) {
		attachFile(r)
		r.Picture = r.Attachment
	}
}
