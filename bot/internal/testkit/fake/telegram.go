package fake

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
)

const (
	telegramBotID  = 7700000001
	telegramToken  = "7700000001:fake-telegram-token_of-the-bot"
	telegramHandle = "xiangqi_test_bot"
)

var telegramBot = object{"id": telegramBotID, "is_bot": true, "first_name": "Xiangqi", "username": telegramHandle}

type telegram struct {
	*Service
	*http.ServeMux

	updates      []event // not yet confirmed
	lastUpdateID int64
	// polls counts the getUpdates that are waiting, and cuts how often they
	// have been cut.
	polls, cuts int
	// menus are by language code.
	menus   map[string][]menuEntry
	presses map[string]*callback
	// notes hold what only Telegram knows of a message.
	notes map[*post]*note
	// uploads holds the edit that is under way for each message's picture.
	uploads map[*post]*request
	// spent counts each chat's sends and edits.
	spent map[int64]int
	// lastMessageID is by chat, and movedTo gives a migrated group its new id.
	lastMessageID, movedTo map[int64]int64
	files                  map[string][]byte
}

// A callback is a press, until it expires.
type callback struct {
	*Action
	on *post
	at time.Time
}

type note struct {
	repliesTo *post
	// channelPost is set for a group's copy of a channel's post.
	channelPost bool
	// ephemeralID is 0 for an ordinary message, and one that is lost reaches nobody.
	ephemeralID int
	lost        bool
	// answerBy ends the time for answering a member's ephemeral message.
	answerBy time.Time
	// old is past the 48 hours for deleting.
	old bool
}

func (t *telegram) note(p *post) *note {
	if t.notes[p] == nil {
		t.notes[p] = &note{}
	}
	return t.notes[p]
}

// onTelegram runs under the lock, and on Discord not at all.
func (s *Service) onTelegram(do func(*telegram)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t, ok := s.dialect.(*telegram); ok {
		do(t)
	}
}

func newTelegram(s *Service) *telegram {
	t := &telegram{
		Service: s, ServeMux: http.NewServeMux(), lastUpdateID: 500_000,
		menus: map[string][]menuEntry{}, presses: map[string]*callback{}, notes: map[*post]*note{}, spent: map[int64]int{},
		lastMessageID: map[int64]int64{}, movedTo: map[int64]int64{}, files: map[string][]byte{}, uploads: map[*post]*request{},
	}
	t.HandleFunc("GET /file/bot"+telegramToken+"/documents/{file}", func(w http.ResponseWriter, h *http.Request) { s.serveFile(w, h, t.files) })
	t.HandleFunc("POST /{bot}/{method}", func(w http.ResponseWriter, h *http.Request) {
		s.serve(w, h, h.PathValue("method"), t.call)
	})
	return t
}

func success(result any) answer { return answer{http.StatusOK, object{"ok": true, "result": result}} }

func telegramError(status int, description string) answer {
	return answer{status, object{"ok": false, "error_code": status, "description": description}}
}

func badRequest(why string) answer { return telegramError(http.StatusBadRequest, "Bad Request: "+why) }

func (t *telegram) invalid(r *request, why string) answer {
	t.malformed(r.route, why)
	return badRequest(why)
}

func (*telegram) faultBody(status int) string {
	if status == http.StatusTooManyRequests {
		return `{"ok": false, "error_code": 429, "description": "Too Many Requests: retry after 1", "parameters": {"retry_after": 1}}`
	}
	return string(encode(telegramError(status, http.StatusText(status)).body))
}

func (t *telegram) call(r *request) answer {
	if r.PathValue("bot") != "bot"+telegramToken || t.settings.Revoked {
		return telegramError(http.StatusUnauthorized, "Unauthorized")
	}
	switch r.route {
	case "getUpdates":
		return t.getUpdates(r)
	case "getMe":
		me := maps.Clone(telegramBot)
		me["has_main_web_app"] = t.settings.MainApp
		return success(me)
	case "getWebhookInfo":
		if t.settings.Webhook {
			return success(object{"url": t.URL + "/elsewhere"})
		}
		return success(object{"url": ""})
	case "setMyCommands":
		return t.setMyCommands(r)
	case "getMyCommands":
		return t.getMyCommands(r)
	case "setMyDescription":
		return t.describe(r, "description", 512)
	case "setMyShortDescription":
		return t.describe(r, "short_description", 120)
	case "getFile":
		id := r.params["file_id"]
		return success(object{"file_id": id, "file_path": cmp.Or(t.settings.FilePath, "documents/"+id)})
	case "answerCallbackQuery":
		return t.answerPress(r)
	}
	if refusal, refused := t.admitEphemeral(r); refused {
		return refusal
	}
	result := t.callInChat(r)
	counts := strings.HasPrefix(r.route, "edit") || strings.HasPrefix(r.route, "send") && r.route != "sendChatAction"
	if counts && result.status == http.StatusOK {
		t.spent[t.chatOf(r)]++
	}
	return result
}

func telegramUser(m *member) object {
	return object{
		"id": m.id, "is_bot": m.Bot, "first_name": m.shownName(), "username": m.handle(),
		"language_code": strings.ToLower(cmp.Or(m.Locale, "en")),
	}
}

// add gives a message the chat's next id. That of an ephemeral one starts with "e".
func (t *telegram) add(in *room, p *post) *post {
	p.room, p.Room, p.chatID = in, in.Room, t.chatID(in)
	t.lastMessageID[p.chatID]++
	id := t.lastMessageID[p.chatID]
	p.ID = chat.MessageID(fmt.Sprint(id))
	if p.OnlyFor != "" {
		n := t.note(p)
		p.ID, n.ephemeralID, n.answerBy = "e"+p.ID, int(id), time.Now().Add(ephemeralWindow)
	}
	if !t.note(p).lost {
		in.posts = append(in.posts, p)
	}
	return p
}

func (t *telegram) addReply(in *room, p, to *post) *post {
	t.note(p).repliesTo = to
	return t.add(in, p)
}

func (t *telegram) messageJSON(p *post) object {
	id, _ := strconv.Atoi(string(p.ID))
	m := object{"message_id": id, "date": time.Now().Unix(), "chat": telegramChat(p.chatID), "from": telegramBot}
	switch {
	case p.Picture != nil:
		file := fmt.Sprint(p.chatID, "_", id)
		if p.author != nil {
			t.files[file] = p.Picture
		}
		// The sizes are sorted by their bytes, so the largest need not come last.
		m["photo"], m["caption"] = []any{
			object{"file_id": file, "width": 1280, "height": 1280, "file_size": len(p.Picture)}, object{"file_id": "smaller", "width": 800, "height": 800},
		}, p.Text
	case p.File != nil:
		file := fmt.Sprint(p.chatID, "_", id)
		t.files[file] = p.File.Data
		m["document"], m["caption"] = object{"file_id": file, "file_name": p.File.Name, "file_size": len(p.File.Data), "mime_type": p.File.mediaType()}, p.Text
	default:
		m["text"] = p.Text
	}
	if who := p.author; who != nil && !who.Anonymous {
		m["from"] = telegramUser(who)
	} else if who != nil {
		m["from"], m["sender_chat"] = object{"id": 1087968824, "is_bot": true, "first_name": "Group"}, m["chat"]
		if !who.Admin {
			m["sender_chat"] = object{"id": -who.id, "type": "channel", "title": who.shownName()}
		}
	}
	if id := t.note(p).ephemeralID; id != 0 {
		m["ephemeral_message_id"] = id
	}
	t.locate(m, p)
	return m
}

func (t *telegram) speak(a *Action, command, text string, args []Arg) {
	if command != "" {
		if text = "/" + command; a.room.server != nil {
			text += "@" + telegramHandle
		}
	}
	p, entities := &post{author: a.who, Message: Message{Text: text}}, []any{}
	repliedTo := t.channelPost(a.room)
	for _, arg := range args {
		switch {
		case arg.replyTo != nil:
			repliedTo = a.room.find(arg.replyTo.ID)
		case arg.quoted && arg.member != nil:
			repliedTo = t.addReply(a.room, &post{author: t.member(*arg.member), Message: Message{Text: "A game, anyone?"}}, repliedTo)
		case arg.quoted:
			repliedTo = t.addReply(a.room, &post{author: a.who, Message: Message{File: arg.file, Picture: arg.photo}}, repliedTo)
		case arg.file != nil:
			p.File, p.Picture = arg.file, arg.photo
		case arg.member != nil:
			entities = append(entities, mention(&p.Text, t.member(*arg.member)))
		case arg.value == "true":
			p.Text += " " + arg.option
		default:
			p.Text += " " + arg.value
		}
	}
	if t.hides(a, text) || repliedTo != nil && repliedTo.OnlyFor != "" {
		p.OnlyFor = a.who.Name
	}
	m := t.messageJSON(t.addReply(a.room, p, repliedTo))
	m["entities"] = entities
	if p.File != nil {
		m["entities"], m["caption_entities"] = nil, entities
	}
	toBot := repliedTo != nil && repliedTo.author == nil
	if a.room.server == nil || toBot || strings.HasPrefix(text, "/") || t.settings.HearsAll {
		t.push(a, "message", m)
	}
}

// mention types a member's name after text, and returns its entity.
func mention(text *string, m *member) object {
	entity, typed := object{"type": "mention"}, "@"+m.handle()
	if m.NoHandle {
		entity, typed = object{"type": "text_mention", "user": telegramUser(m)}, m.shownName()
	}
	entity["offset"], entity["length"] = chat.Length(*text)+1, chat.Length(typed)
	*text += " " + typed
	return entity
}

func (t *telegram) press(a *Action, on *post, b Button) {
	id, m := fmt.Sprint(t.newID()), t.messageJSON(on)
	if b.URL != "" || on.OnlyFor != "" && on.OnlyFor != a.who.Name {
		t.t.Errorf("%s cannot press %q on %v: it is a link, or for another member", a.who.Name, b.Label, on.Message)
		return
	}
	if on.Deleted && on.OnlyFor == "" {
		m = object{"message_id": m["message_id"], "chat": m["chat"], "date": 0}
	}
	t.presses[id] = &callback{a, on, time.Now()}
	t.push(a, "callback_query", object{"id": id, "from": telegramUser(a.who), "message": m, "data": b.Payload})
}

func (t *telegram) answerPress(r *request) answer {
	id, text := r.params["callback_query_id"], r.params["text"]
	a := t.presses[id]
	switch {
	case a == nil || a.acknowledged:
		return badRequest("query is too old and response timeout expired or query ID is invalid")
	case !within(text, 0, 200):
		return t.invalid(r, "MESSAGE_TOO_LONG")
	case text != "":
		t.show(&post{Message: Message{Room: a.room.Room, Text: text, Raw: text, OnlyFor: a.who.Name, PopUp: true}})
	}
	a.acknowledged = true
	return success(true)
}

func (t *telegram) expireTokens() {
	clear(t.presses)
	for _, n := range t.notes {
		n.answerBy = time.Time{}
	}
}

func (t *telegram) membership(chatID int64, before, after string) {
	t.push(nil, "my_chat_member", object{
		"chat": telegramChat(chatID), "from": telegramUser(t.named("founder")), "date": time.Now().Unix(),
		"old_chat_member": object{"status": before, "user": telegramBot},
		"new_chat_member": object{"status": after, "user": telegramBot},
	})
}

func (t *telegram) joined(sv *server, in bool) {
	if in {
		t.membership(-sv.id, "left", "member")
	} else {
		t.membership(-sv.id, "member", "kicked")
	}
}

func (t *telegram) closed(r *room) {
	if t.place(r).Topic != "" {
		return // Bots are not told of a deleted topic.
	}
	if r.server != nil {
		r.server.kicked = true
	}
	t.membership(t.chatID(r), "member", "kicked")
}

func (t *telegram) migrate(sv *server) {
	from, to := -sv.id, -t.newID()
	sv.id, t.movedTo[from] = -to, to
	for _, r := range t.rooms {
		if r.server == sv {
			r.posts = nil
		}
	}
	notice := func(in int64, key string, other int64) {
		t.lastMessageID[in]++
		t.push(nil, "message", object{"message_id": t.lastMessageID[in], "date": time.Now().Unix(), "chat": telegramChat(in), key: other})
	}
	notice(from, "migrate_to_chat_id", to)
	notice(to, "migrate_from_chat_id", from)
}
