package view

import (
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/render"
)

// A Draft is a message whose picture, such as a board, is not drawn yet. It
// can be made inside a transaction, and finished outside.
type Draft struct {
	chat.Message
	// Shows is the board that a reply to the message is meant for, if any.
	Shows    BoardID
	Entrance Entrance
	Board    *render.Board
	Chart    *render.Chart
	// Paint returns the PNG of a picture that is a feature's own.
	Paint func() ([]byte, error)
	// Alt describes the picture to someone who cannot see it.
	Alt string
	// Excuse is said where the picture cannot be sent.
	Excuse string
}

// Note returns a few words for the one member who asked.
func Note(words string) Draft { return Draft{Message: chat.Message{Text: words, Audience: chat.Asker}} }

// Illustrate returns a message with a board.
func (s Style) Illustrate(words string, board *render.Board) Draft {
	alt := s.Say("board-alt", "Side", SideName(board.Shown().Turn()), "FEN", board.Shown().FEN())
	return Draft{Message: chat.Message{Text: words}, Board: board, Alt: alt, Excuse: s.NoAttachments()}
}

// NoAttachments says why a picture or a file is missing.
func (s Style) NoAttachments() string {
	return s.Say("no-attachments", "Permission", text.New("permission-"+string(chat.AttachFiles)))
}

// Illustrated reports whether the draft has a picture to draw.
func (d Draft) Illustrated() bool { return d.Board != nil || d.Chart != nil || d.Paint != nil }

// Finish draws the picture, and cuts the text to what every platform takes.
func (d Draft) Finish() (chat.Message, error) {
	message := d.Message
	if d.Board != nil {
		png, err := render.PNG(*d.Board)
		if err != nil {
			return message, err
		}
		message.Picture = &chat.Picture{PNG: png, Alt: d.Alt, Diagram: diagram(*d.Board)}
	}
	if d.Chart != nil {
		d.Paint = func() ([]byte, error) { return render.ChartPNG(*d.Chart) }
	}
	if d.Paint != nil {
		png, err := d.Paint()
		if err != nil {
			return message, err
		}
		message.Picture = &chat.Picture{PNG: png, Alt: d.Alt}
	}
	room := chat.MaxText
	if message.Picture != nil || message.File != nil {
		room = chat.MaxCaption
	}
	if ping := message.Ping; ping != nil {
		room -= chat.Length(ping.User.Name + ping.Line)
	}
	message.Text = chat.Clip(message.Text, room)
	return message, nil
}

// Countdown returns words such as "in 3 days", which the platform keeps up to
// date once they are put in the draft.
func (d *Draft) Countdown(style Style, now time.Time, left time.Duration) string {
	words := style.Say("in-time", "Time", text.Duration(left))
	d.Moments = append(d.Moments, chat.Moment{Words: words, At: now.Add(left)})
	return words
}
