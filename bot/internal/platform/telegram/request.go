package telegram

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
)

// A reader turns messages and presses into requests.
type reader struct {
	*Platform
	me       *models.User
	commands map[string]bool
}

func newReader(p *Platform, me *models.User, commands []chat.Command) *reader {
	r := &reader{Platform: p, me: me, commands: map[string]bool{"start": true}}
	for _, c := range commands {
		r.commands[text.Key(c.Name)] = true
		for _, local := range slices.AppendSeq(slices.Clone(c.Aliases), maps.Values(c.LocalName)) {
			// A name of several words may be typed with spaces, and is then known by its first.
			first, _, _ := strings.Cut(local, "-")
			r.commands[text.Key(local)], r.commands[text.Key(first)] = true, true
		}
	}
	return r
}

// knows allows for a Chinese name that runs on into its arguments.
func (rd *reader) knows(command string) bool {
	return slices.ContainsFunc(append(text.ChinesePrefixes(command), command), func(name string) bool { return rd.commands[text.Key(name)] })
}

// message reads a message, and reports whether it is meant for the bot.
func (rd *reader) message(ctx context.Context, m *models.Message) (r chat.Request, forBot bool) {
	if r, forBot = rd.content(m); forBot {
		r.Place = rd.placeOf(ctx, m)
		answer := &responder{Platform: rd.Platform, at: r.Place, asked: m.ID, grant: rd.grant(m, m.From.ID, "")}
		if r.Anonymous {
			// There is no member to show it to.
			answer.grant = nil
		}
		r.Responder, r.Ephemeral = answer, answer.grant != nil
	}
	return r, forBot
}

// content reads who says what. As an admin, or without privacy mode, the bot is
// sent everything said in a group.
func (rd *reader) content(m *models.Message) (r chat.Request, forBot bool) {
	if m.From == nil || m.IsAutomaticForward {
		return r, false
	}
	r = rd.request(wholeChat(m.Chat), m.From, m.SenderChat)
	// A GIF comes as a document too, and in reply to a card it is only talk.
	if m.Animation == nil {
		r.Attachment, r.Picture = rd.attachment(m.Document), rd.picture(m)
	}
	repliedTo := repliedTo(m)
	if repliedTo != nil && repliedTo.From != nil && repliedTo.From.ID == rd.me.ID {
		r.Message, r.OnPicture = keyOfSeen(repliedTo, m.From.ID).messageID(), len(repliedTo.Photo) > 0
	}
	addressed := r.Place.Private() || r.Message != "" || m.EphemeralMessageID != 0

	text, entities := m.Text, m.Entities
	if text == "" {
		text, entities = m.Caption, m.CaptionEntities
	}
	command, botName, rest := chat.CutCommand(text)
	if command == "" || m.ForwardOrigin != nil { // A forwarded command was someone else's.
		r.Text = strings.TrimSpace(text)
		return r, addressed && (r.Text != "" || r.Upload() != nil)
	}

	r.Mentioned, rest = rd.cutMention(rest, entities, chat.Length(text)-chat.Length(rest))
	r.Command, r.Text = command, strings.TrimSpace(rest)
	if repliedTo != nil {
		// What the bot's own picture shows is known, and every comment on a channel's post replies to that post.
		if r.Upload() == nil && r.Message == "" && !repliedTo.IsAutomaticForward {
			r.Picture = rd.picture(repliedTo)
		}
		r.Attachment = cmp.Or(r.Attachment, rd.attachment(repliedTo.Document))
		if r.Mentioned == nil && r.Message == "" && repliedTo.From != nil && repliedTo.SenderChat == nil && !r.Place.Private() {
			r.Mentioned = new(user(repliedTo.From))
		}
	}
	if botName != "" {
		return r, strings.EqualFold(botName, rd.me.Username)
	}
	return r, addressed || rd.knows(r.Command)
}

// repliedTo leaves out a topic's creation notice, which every message in the
// topic seems to reply to.
func repliedTo(m *models.Message) *models.Message {
	if m.ReplyToMessage == nil || m.ReplyToMessage.ForumTopicCreated != nil {
		return nil
	}
	return m.ReplyToMessage
}

// cutMention finds the first member mentioned in the text that follows a command,
// and returns the text without the mention. Entities count in UTF-16 units, from
// the start of the command.
func (rd *reader) cutMention(text string, entities []models.MessageEntity, commandLength int) (*chat.User, string) {
	units := utf16.Encode([]rune(text))
	for _, e := range entities {
		start := e.Offset - commandLength
		end := start + e.Length
		if start < 0 || e.Length < 1 || end > len(units) {
			continue
		}
		var member chat.User
		handle := strings.TrimPrefix(string(utf16.Decode(units[start:end])), "@")
		switch {
		case e.Type == models.MessageEntityTypeTextMention && e.User != nil:
			member = user(e.User)
		case e.Type != models.MessageEntityTypeMention:
			continue
		case strings.EqualFold(handle, rd.me.Username):
			member = user(rd.me)
		default:
			member = chat.User{Name: handle, Handle: handle} // No call turns a handle into an id.
		}
		before, rest := string(utf16.Decode(units[:start])), string(utf16.Decode(units[end:]))
		return &member, strings.TrimRight(before, " ") + " " + strings.TrimLeft(rest, " ")
	}
	return nil, text
}

func (rd *reader) press(ctx context.Context, q *models.CallbackQuery) (chat.Request, *responder) {
	m := pressedMessage(q)
	key, grant := keyOfSeen(m, q.From.ID), rd.grant(m, q.From.ID, q.ID)
	if _, known := rd.shown.Get(key); !known && m.Date != 0 {
		rd.shown.Add(key, summary{media: m.Text == "", buttons: true})
	}
	r := rd.request(rd.placeOf(ctx, m), &q.From, nil)
	r.Payload, r.Message, r.MessagePrivate, r.Ephemeral = q.Data, key.messageID(), key.ephemeral(), grant != nil
	answer := &responder{Platform: rd.Platform, at: r.Place, latest: key, grant: grant, press: &press{Platform: rd.Platform, id: q.ID}}
	r.Responder = answer
	return r, answer
}

// pressedMessage has only a chat and an id when the message is inaccessible.
func pressedMessage(q *models.CallbackQuery) *models.Message {
	if old := q.Message.InaccessibleMessage; old != nil {
		return &models.Message{ID: old.MessageID, Chat: old.Chat}
	}
	return cmp.Or(q.Message.Message, &models.Message{})
}

// request starts a request from a user, or from a chat that one speaks as. All
// who do that share one made-up user, so the chat stands in for them.
func (rd *reader) request(at chat.Place, from *models.User, speaksAs *models.Chat) chat.Request {
	r := chat.Request{Platform: name, Place: at, From: user(from), Locale: from.LanguageCode}
	if speaksAs != nil {
		r.Anonymous, r.From = true, chat.User{ID: formatID(speaksAs.ID), Name: speaksAs.Title}
	}
	userID := from.ID
	r.IsAdmin = func(ctx context.Context) (bool, error) {
		switch {
		case at.Private():
			return true, nil
		case speaksAs != nil:
			return formatID(speaksAs.ID) == at.Channel, nil // Only an admin can speak as the group.
		}
		return rd.isAdmin(ctx, at.Channel, userID)
	}
	return r
}

func user(u *models.User) chat.User {
	return chat.User{
		ID: formatID(u.ID), Name: strings.TrimSpace(u.FirstName + " " + u.LastName), Handle: u.Username, Bot: u.IsBot,
	}
}
