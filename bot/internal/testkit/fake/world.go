package fake

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xiangqibot/bot/internal/chat"
)

// A Member is someone on the service. Name tells members apart; the other
// fields hold as last given.
type Member struct {
	// Name is also the member's @handle.
	Name string
	// Shown is the name that others see, if it is not Name.
	Shown string
	// Locale is "en-US" unless set.
	Locale string
	// Admin has Manage Server, or is a group's admin.
	Admin bool
	Bot   bool
	// On Telegram, NoHandle has no @handle, and Anonymous speaks as the group
	// if an admin and else as a channel.
	NoHandle, Anonymous bool
}

// A Room is where members act.
type Room struct {
	// Server is a Discord server or a Telegram group.
	Server string
	// Channel is a Discord channel or a Telegram forum topic. Empty is the main one.
	Channel string
	// Thread is a Discord thread in that channel, by its title. On Telegram it
	// is one more topic.
	Thread string
	// On Telegram alone, Post names the channel's post whose comments these are,
	// and Direct the member whose topic of a direct-messages chat this is.
	Post, Direct string
	// With names the member whose private chat this is, in place of the rest.
	With string
}

// Private is a member's own chat with the bot.
func Private(m Member) Room { return Room{With: m.Name} }

// A Message is one state of one of the bot's messages, as members see it.
type Message struct {
	ID   chat.MessageID
	Room Room
	// Text has its escapes undone and its mentions as @name. Raw is as sent.
	Text, Raw string
	Picture   []byte
	Alt       string
	File      *File
	// Buttons holds a Discord menu's choices as well, as a row of their own.
	Buttons []Button
	// Pinged names the members whom a mention notified, or "everyone". An edit
	// notifies nobody.
	Pinged []string
	// RepliesTo names the member whose Telegram message this replies to, which
	// notifies them too.
	RepliesTo string
	// Marks are the words that Telegram shows as a link or a live time.
	Marks []Mark
	// OnlyFor names the one member who sees an ephemeral message or a pop-up.
	OnlyFor                string
	PopUp, Edited, Deleted bool
}

// A File is an attachment other than a picture.
type File struct {
	Name      string
	Data      []byte
	Animation bool
}

// A Button is a button or a menu's choice.
type Button struct {
	Label, Payload string
	Row            int
	// URL is set, in place of a payload, for a link.
	URL string
	// InApp is set for a web_app button.
	InApp bool
	// menu is the custom_id of the Discord select that holds it.
	menu string
}

// Private reports whether only one member sees the message.
func (m Message) Private() bool { return m.OnlyFor != "" || m.Room.With != "" }

// Button finds the first button whose label contains a text.
func (m Message) Button(label string) (Button, bool) {
	i := slices.IndexFunc(m.Buttons, func(b Button) bool { return strings.Contains(b.Label, label) })
	if i < 0 {
		return Button{}, false
	}
	return m.Buttons[i], true
}

func (m Message) String() string {
	text := fmt.Sprintf("%v #%s %q", m.Room, m.ID, m.Text)
	note := func(applies bool, words string) {
		if applies {
			text += " (" + words + ")"
		}
	}
	note(m.Picture != nil, "picture")
	note(m.File != nil, "file")
	note(m.Pinged != nil, "pings "+strings.Join(m.Pinged, ", "))
	note(m.OnlyFor != "", "only for "+m.OnlyFor)
	note(m.Edited, "edited")
	note(m.Deleted, "deleted")
	for _, b := range m.Buttons {
		text += " [" + b.Label + "]"
	}
	return text
}

// A Condition picks messages out.
type Condition func(Message) bool

// HasText matches the text against a regular expression.
func HasText(pattern string) Condition {
	re := regexp.MustCompile(pattern)
	return func(m Message) bool { return re.MatchString(m.Text) }
}

// HasButton wants a button whose label contains a text.
func HasButton(label string) Condition {
	return func(m Message) bool { _, ok := m.Button(label); return ok }
}

// Pings wants a message whose mention notifies a member.
func Pings(who Member) Condition {
	return func(m Message) bool { return slices.Contains(m.Pinged, who.Name) }
}

// In wants a message in a room.
func In(r Room) Condition { return func(m Message) bool { return m.Room == r } }

// HasPicture wants a picture.
func HasPicture(m Message) bool { return m.Picture != nil }

// HasFile wants a file.
func HasFile(m Message) bool { return m.File != nil }

// IsNew wants a message as it first appears.
func IsNew(m Message) bool { return !m.Edited && !m.Deleted }

type member struct {
	Member
	id int64
}

func (m *member) shownName() string { return cmp.Or(m.Shown, m.Name) }

func (m *member) handle() string {
	if m.NoHandle {
		return ""
	}
	return m.Name
}

type server struct {
	id     int64
	kicked bool
}

type room struct {
	Room
	id     int64
	server *server // nil in a private chat
	posts  []*post
	denied []chat.Permission
	closed bool
}

// A post is a message as the service keeps it.
type post struct {
	Message
	room *room
	// author is nil for the bot.
	author *member
	// source is the Discord interaction that the message answers, and loading
	// is set while it only says "thinking".
	source  *interaction
	loading bool
	// chatID is the Telegram chat that the message was sent to.
	chatID int64
}

func (p *post) standing() bool { return p.author == nil && !p.Deleted && !p.loading }

// newID spaces ids so that Discord's formula deals servers out among shards.
func (s *Service) newID() int64 {
	s.lastID++
	return 1<<40 + s.lastID<<22
}

func (s *Service) member(m Member) *member {
	known := s.named(m.Name)
	known.Member = m
	return known
}

func (s *Service) named(name string) *member {
	if s.members[name] == nil {
		s.members[name] = &member{Member: Member{Name: name}, id: s.newID()}
	}
	return s.members[name]
}

func (s *Service) memberByID(id string) *member {
	number, _ := strconv.ParseInt(id, 10, 64)
	for _, m := range s.members {
		if m.id == number {
			return m
		}
	}
	return nil
}

func (s *Service) serverNamed(name string) *server {
	if s.servers[name] == nil {
		s.servers[name] = &server{id: s.newID()}
	}
	return s.servers[name]
}

func (s *Service) room(r Room) *room {
	if s.rooms[r] == nil {
		s.rooms[r] = &room{Room: r, id: s.newID()}
		if r.With == "" {
			s.rooms[r].server = s.serverNamed(r.Server)
		}
	}
	return s.rooms[r]
}

func (r *room) lacks(p chat.Permission) bool { return slices.Contains(r.denied, p) }

func (r *room) find(id chat.MessageID) *post {
	for _, p := range slices.Backward(r.posts) {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// show records the state that a post is now in.
func (s *Service) show(p *post) { s.history = append(s.history, p.Message) }

// keep returns what is to be kept of an upload.
func (s *Service) keep(data []byte) []byte {
	if s.settings.SkipUploads {
		return bytes.Clone(data[:min(len(data), 16)])
	}
	return data
}
