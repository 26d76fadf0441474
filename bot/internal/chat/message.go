package chat

import "time"

// MessageID names a message within its channel. It is empty for one that
// nothing can refer to later, such as a pop-up.
type MessageID string

// The most characters that the bot puts in a message, ping included, before an
// adapter escapes them. They fit every platform.
const (
	MaxText    = 1800
	MaxCaption = 900
	MaxPayload = 64
)

// A Message is what the bot says. All its text is plain: the adapter sees to
// it that nothing in it is read as markup or notifies anyone.
type Message struct {
	Text string
	// Ping is a last line, and the only way to notify a member.
	Ping *Ping
	// A message has a picture or a file, never both.
	Picture *Picture
	File    *File
	// Menu comes before the buttons.
	Menu *Menu
	// Buttons has at most five rows of five, a menu counting as a row. No two
	// payloads in a message are equal.
	Buttons [][]Button
	// Moments and Links name words of Text, or of the ping's line, that a
	// platform may show in a better way. Elsewhere the words stand as they are.
	Moments []Moment
	Links   []Link

	Audience Audience
}

// An Audience is whom a message is for.
type Audience uint8

const (
	// Everyone is all who read the place.
	Everyone Audience = iota
	// Asker is the sender of the request. Where the platform cannot hide the
	// message from others, it is a pop-up or an ordinary reply.
	Asker
	// AskerOnly is the sender or nobody. Where others might see the message,
	// nothing is sent and the error is [ErrNotPrivate].
	AskerOnly
)

// Hidden reports whether the message is to be kept from others.
func (a Audience) Hidden() bool { return a != Everyone }

// A Moment has the last occurrence of Words replaced by the platform's own live
// timestamp, which reads like "in 3 days".
type Moment struct {
	Words string
	At    time.Time
}

// A Link has the last occurrence of Words lead to a channel or a thread.
type Link struct {
	Words string
	To    Place
}

// A Ping is a mention of a user with Line straight after it.
type Ping struct {
	User User
	Line string
}

// A Picture is a PNG image.
type Picture struct {
	PNG []byte
	Alt string
	// Diagram is the same board for a screen that shows only text. It is nil
	// for a picture of something else.
	Diagram *Diagram
}

// A File is an attachment. One whose name ends in .gif is an animation.
type File struct {
	Name string
	Data []byte
}

// A Button hands its payload back as a request when it is pressed.
type Button struct {
	Label   string
	Payload string
	Style   Style
	// URL, in place of a payload, makes it a link, which sends the bot nothing.
	URL string
	// InApp opens the URL inside the app of a [Host], which allows that in a private chat.
	InApp bool
}

// Style says how much a button stands out, where buttons have colours.
type Style uint8

// The styles of button.
const (
	Plain Style = iota
	Primary
	Danger
)

// A Menu offers one of up to 25 choices: as a drop-down list where the
// platform has them, else as a grid of buttons.
type Menu struct {
	Prompt  string
	Choices []Button
	// Rows, if set, is how many choices each row of the grid has, whether or not their labels fit.
	Rows []int
}

// A Diagram is a board in characters, top row first.
type Diagram struct {
	// Top and Bottom label the files, and Side the ranks. Any may be blank.
	Top, Bottom [9]string
	Side        [10]string
	Points      [10][9]Point
}

// A Point is one crossing of a [Diagram].
type Point struct {
	// Glyph is empty where no piece stands.
	Glyph string
	Red   bool
	// Marked is set at both ends of the last move, or on the destinations of
	// a piece that has been picked up.
	Marked bool
}
