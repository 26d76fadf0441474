package fake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
)

// A Mark is words that lead to a URL, or in whose place a time is shown.
type Mark struct {
	Words, URL string
	At         time.Time
}

var (
	userLink   = regexp.MustCompile(`<a href="tg://user\?id=(\d+)">([^<>]*)</a>`)
	markedText = regexp.MustCompile(`<a href="(https://t\.me/c/[1-9]\d*/[1-9]\d*)">([^<>]+)</a>|` +
		`<tg-time unix="(\d+)" format="(?:r|w?[dD]?[tT]?)">([^<>]+)</tg-time>`)
	htmlEntity = regexp.MustCompile(`&(amp|lt|gt|quot);`)
	liveHandle = regexp.MustCompile(`@(\w+)`)
	buttonURL  = regexp.MustCompile(`^https?://[\w-]+\.[\w.-]+(/\S*)?$`)
	deepLink   = regexp.MustCompile(`^https://t\.me/\w+\?(start(group)?=[\w-]{0,64}|startapp=[\w-]{1,512})$`)
)

// readContent takes the only HTML that the bot has a use for: links to users and
// to topics, and times.
func (t *telegram) readContent(m *Message, r *request, raw, mode string) (why string) {
	unmarked := markedText.ReplaceAllString(raw, "$2$4")
	outsideLinks := userLink.ReplaceAllString(unmarked, " ")
	if mode != "HTML" || strings.ContainsAny(htmlEntity.ReplaceAllString(outsideLinks, ""), "<>&") {
		return "can't parse entities in " + raw
	}
	text := html.UnescapeString(userLink.ReplaceAllString(unmarked, "$2"))
	least, most := 1, 4096
	if m.Picture != nil || m.File != nil {
		least, most = 0, 1024
	}
	if n := chat.Length(strings.TrimSpace(text)); n < least || n > most {
		return fmt.Sprintf("the text has %d characters, and may have %d to %d", n, least, most)
	}
	m.Raw, m.Text, m.Pinged = raw, strings.ReplaceAll(text, "\u2060", ""), nil
	for _, link := range userLink.FindAllStringSubmatch(raw, -1) {
		if who := t.memberByID(link[1]); who != nil {
			m.Pinged = append(m.Pinged, who.Name)
		}
	}
	for _, handle := range liveHandle.FindAllStringSubmatch(outsideLinks, -1) {
		m.Pinged = append(m.Pinged, strings.ToLower(handle[1]))
	}
	if m.Marks, why = telegramMarks(raw); why == "" {
		m.Buttons, why = telegramButtons(r)
	}
	return why
}

func telegramMarks(raw string) (marks []Mark, why string) {
	for _, match := range markedText.FindAllStringSubmatch(raw, -1) {
		mark := Mark{Words: html.UnescapeString(match[2] + match[4]), URL: match[1]}
		if mark.URL == "" {
			unix, err := strconv.ParseInt(match[3], 10, 32)
			if err != nil || unix == 0 {
				return nil, "a time must be above 0 and within 31 bits: " + match[0]
			}
			mark.At = time.Unix(unix, 0)
		}
		marks = append(marks, mark)
	}
	return marks, ""
}

func telegramButtons(r *request) (buttons []Button, why string) {
	var markup *struct {
		Rows [][]struct {
			Text, URL string
			Data      string                `json:"callback_data"`
			App       *struct{ URL string } `json:"web_app"`
		} `json:"inline_keyboard"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(r.params["reply_markup"], "{}")), &markup); err != nil || markup == nil {
		return nil, "can't parse the keyboard " + r.params["reply_markup"]
	}
	for i, row := range markup.Rows {
		for _, b := range row {
			if b.App != nil {
				b.URL += b.App.URL
			}
			switch {
			case b.App != nil && (!strings.HasPrefix(b.URL, "https://") || strings.HasPrefix(r.params["chat_id"], "-")):
				return nil, "BUTTON_TYPE_INVALID: a web_app button needs HTTPS and a private chat"
			case len(row) > 8 || len(buttons) == 100:
				return nil, "too many buttons"
			case b.Text == "" || (b.Data == "") == (b.URL == "") || len(b.Data) > 64:
				return nil, fmt.Sprintf("%q needs a label, and either a URL or 1 to 64 bytes of data", b.Text)
			case b.URL != "" && !buttonURL.MatchString(b.URL),
				strings.HasPrefix(b.URL, "https://t.me/") && strings.Contains(b.URL, "?start") && !deepLink.MatchString(b.URL):
				return nil, "BUTTON_URL_INVALID: " + b.URL
			}
			buttons = append(buttons, Button{Label: b.Text, Payload: b.Data, URL: b.URL, InApp: b.App != nil, Row: i})
		}
	}
	return buttons, ""
}
