package fake

import (
	"mime"
	"path"
	"slices"
)

// An Action is one thing that a member did.
type Action struct {
	s    *Service
	who  *member
	room *room
	what string
	// since is how much history there was before it.
	since int
	// typing is the option that a Discord autocomplete asks about.
	typing string

	delivered, acknowledged bool
	choices                 []Button
}

// Await returns the first message shown in the action's room since, and visible
// to its member, that meets every condition. It waits for one if need be.
func (a *Action) Await(conditions ...Condition) Message {
	a.s.t.Helper()
	name := read(a.s, func() string { return a.who.Name })
	visible := func(m Message) bool { return m.Room == a.room.Room && (m.OnlyFor == "" || m.OnlyFor == name) }
	return a.s.awaitFrom(a.since, "an answer to "+a.what, append([]Condition{visible}, conditions...))
}

// Shown is all that the bot has shown since the action, in any room.
func (a *Action) Shown() []Message { return a.s.History()[a.since:] }

// Delivered reports whether the service has an event for the bot. Discord has
// none while the bot has no session, and neither service passes on chatter.
func (a *Action) Delivered() bool { return read(a.s, func() bool { return a.delivered }) }

// Acknowledged reports whether a Discord interaction had its first response in
// time, or a Telegram press its answer.
func (a *Action) Acknowledged() bool { return read(a.s, func() bool { return a.acknowledged }) }

// AwaitAcknowledged waits until the action is [Action.Acknowledged].
func (a *Action) AwaitAcknowledged() {
	a.s.t.Helper()
	a.s.Until("the acknowledgement of "+a.what, a.Acknowledged)
}

// An Arg is part of a command or a message.
type Arg struct {
	option, value string
	member        *Member
	file          *File
	replyTo       *Message
	// photo is the file's data, where Telegram has it as a photo.
	photo []byte
	// quoted is set when the member or the file is in a message replied to.
	quoted bool
}

// Option is a named option on Discord. On Telegram the value is typed after the
// command, or for "true" the option's name.
func Option(name, value string) Arg { return Arg{option: name, value: value} }

// Mention names a member: by an option on Discord, and on Telegram by @handle
// or, for one who has none, by a link.
func Mention(option string, m Member) Arg { return Arg{option: option, member: &m} }

// Quote names a member on Telegram by replying to a message of theirs. On
// Discord it is [Mention].
func Quote(option string, m Member) Arg { return Arg{option: option, member: &m, quoted: true} }

// Attach sends a file along.
func Attach(option, name string, data []byte) Arg {
	return Arg{option: option, file: &File{Name: name, Data: data}}
}

// QuoteFile replies on Telegram to a file that the member sent earlier. On
// Discord it is [Attach].
func QuoteFile(option, name string, data []byte) Arg {
	return Arg{option: option, file: &File{Name: name, Data: data}, quoted: true}
}

// AsPhoto has Telegram send the file of [Attach] or [QuoteFile] as a photo.
func (a Arg) AsPhoto() Arg {
	a.photo = a.file.Data
	return a
}

func (f *File) mediaType() string { return mime.TypeByExtension(path.Ext(f.Name)) }

// ReplyTo replies on Telegram to one of the bot's messages.
func ReplyTo(m Message) Arg { return Arg{replyTo: &m} }

func (s *Service) act(who Member, in Room, what string, do func(*Action)) (a *Action) {
	s.update(func() {
		a = &Action{s: s, who: s.member(who), room: s.room(in), what: what, since: len(s.history)}
		do(a)
	})
	return a
}

// Command sends a command, named without its slash. Discord sends only what the
// bot has registered, and anything else fails the test.
func (s *Service) Command(who Member, in Room, name string, args ...Arg) *Action {
	return s.act(who, in, "/"+name, func(a *Action) { s.dialect.speak(a, name, "", args) })
}

// Say sends text exactly as typed. Only Telegram passes it on: in a private
// chat, in reply to the bot, or if it starts with a slash.
func (s *Service) Say(who Member, in Room, text string, args ...Arg) *Action {
	return s.act(who, in, text, func(a *Action) { s.dialect.speak(a, "", text, args) })
}

// Suggest types the last option of a Discord command, and waits for the bot's
// suggestions. Each has its value as Payload.
func (s *Service) Suggest(who Member, in Room, name string, args ...Arg) []Button {
	s.t.Helper()
	a := s.act(who, in, "typing /"+name, func(a *Action) {
		a.typing = args[len(args)-1].option
		s.dialect.speak(a, name, "", args)
	})
	a.AwaitAcknowledged()
	return read(s, func() []Button { return a.choices })
}

// Press presses the newest button that the member sees in a room whose label
// contains a text, and waits for there to be one.
func (s *Service) Press(who Member, in Room, label string) *Action {
	s.t.Helper()
	var on Message
	s.Until("a button "+label, func() bool {
		for _, on = range slices.Backward(s.Messages(in)) {
			if HasButton(label)(on) && (on.OnlyFor == "" || on.OnlyFor == who.Name) {
				return true
			}
		}
		return false
	})
	return s.PressOn(who, on, label)
}

// PressOn presses a button of a message as it once was, even if it has changed
// since: a member's screen can be out of date.
func (s *Service) PressOn(who Member, on Message, label string) *Action {
	s.t.Helper()
	b, ok := on.Button(label)
	if !ok {
		s.t.Fatalf("no button %q on %v", label, on)
	}
	return s.PressButton(who, on, b)
}

// PressButton is [Service.PressOn] for one of on.Buttons, or a made-up button.
func (s *Service) PressButton(who Member, on Message, b Button) *Action {
	return s.act(who, on.Room, "a press of "+b.Label, func(a *Action) {
		if p := a.room.find(on.ID); p != nil {
			s.dialect.press(a, p, b)
		}
	})
}
