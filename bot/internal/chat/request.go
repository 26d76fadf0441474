package chat

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A User is a member as the platform names them.
type User struct {
	// ID is empty for someone known only by a typed @handle.
	ID string
	// Name is what others see. It is the user's own text.
	Name string
	// Handle is the unique name typed after an @, without the @.
	Handle string
	Bot    bool
}

// A Place is where messages appear.
type Place struct {
	// Server is the Discord server or the Telegram group. It is empty in a
	// private chat.
	Server string
	// Channel is the Discord channel or thread, or the Telegram chat.
	Channel string
	// Topic is the forum topic within a Telegram chat, if any.
	Topic string
	// Parent is the channel that holds a Discord thread.
	Parent string
}

// Private reports whether the place is a member's own chat with the bot.
func (p Place) Private() bool { return p.Server == "" }

// A Request is one thing a member did: a command, a press, or plain text.
type Request struct {
	Platform string
	// Event is the same each time the platform delivers this event.
	Event string
	Place Place
	From  User
	// Anonymous is set when the sender speaks as a group or a channel. They
	// may be an admin, but cannot play.
	Anonymous bool
	// IsAdmin may ask the platform, so it is called only when it matters.
	IsAdmin func(ctx context.Context) (bool, error)
	// Locale and ServerLocale are BCP 47 tags, or empty when unknown.
	Locale, ServerLocale string
	// Missing lists the permissions that the bot needs here and lacks.
	Missing []Permission

	// Command is the command's name in lower case, without the slash. It is
	// empty for a press and for plain text.
	Command string
	// Options holds a command's arguments where the platform names them.
	Options map[string]string
	// Text is what was typed after the command, or the whole of a plain
	// message meant for the bot. The mention of Mentioned is left out.
	Text string
	// Mentioned is whom the command names: by an option, a mention or a reply.
	Mentioned  *User
	Attachment *Attachment
	// Picture is one that comes with the request, or in the message that a command is on or
	// replies to. It is the Attachment too if it was sent as a file.
	Picture *Attachment
	// OnMessage is set for a command from the menu that opens on a message.
	OnMessage bool

	// Payload is that of the pressed button or the chosen menu entry.
	Payload string
	// Message is the pressed message, or the bot's message that this one
	// replies to.
	Message MessageID
	// OnPicture is set where the message that this one replies to has a picture.
	OnPicture bool
	// MessagePrivate is set when only the sender can see the pressed message
	// although the place is public.
	MessagePrivate bool
	// OnPage is set for a request from the touch board.
	OnPage bool
	// Ephemeral is set where the platform has no [Traits.PrivateReplies], but this
	// request can have one if it comes soon. Its delivery is not promised.
	Ephemeral bool

	Responder Responder
}

// Pressed reports whether the request is a press of a button or a menu.
func (r Request) Pressed() bool { return r.Payload != "" }

// Upload returns the request's picture, or else any other file, or nil.
func (r Request) Upload() *Attachment { return cmp.Or(r.Picture, r.Attachment) }

// Replies reports whether the request is a reply to one of the bot's messages.
func (r Request) Replies() bool { return r.Message != "" && !r.Pressed() }

// A name ends where the script changes, since Chinese is typed without spaces.
var commandStart = regexp.MustCompile(`^[/／]\s*([\w０-９\p{Latin}\p{Mn}]+|\p{Han}+)(?:@(\w+))?`)

// CutCommand splits a typed line such as "/Play@somebot black" into the command,
// the bot that it names, and the rest. The command is empty if there is none. It
// keeps its accents, and is only the first word of a name that has several.
func CutCommand(line string) (command, botName, rest string) {
	match := commandStart.FindStringSubmatch(line)
	if match == nil {
		return "", "", line
	}
	return norm.NFC.String(strings.ToLower(width.Fold.String(match[1]))), match[2], line[len(match[0]):]
}

// An Attachment is a file that came with a command.
type Attachment struct {
	Name string
	// Size is what the platform claims. The reader enforces its own cap.
	Size int64
	// Open fetches the file from the platform that delivered it.
	Open func(ctx context.Context) (io.ReadCloser, error)
}

// A Permission is something the bot must be allowed in order to keep a game
// going between commands.
type Permission string

// The permissions that an adapter may find missing.
const (
	ViewChannel   Permission = "view-channel"
	SendMessages  Permission = "send-messages"
	SendInThreads Permission = "send-in-threads"
	AttachFiles   Permission = "attach-files"
	CreateThreads Permission = "create-threads"
	// Membership is missing where a server has the commands without the bot itself.
	Membership Permission = "membership"
)
