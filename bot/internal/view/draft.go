package view

import (
	"xiangqibot/bot/internal/chat"
	"xiangqibot/render"
)

// A Draft is a message whose picture, a board or a chart, is not drawn yet. It
// can be made inside a transaction, and finished outside.
type Draft struct {
	chat.Message
	Board *render.Board
	Chart *render.Chart
	// Alt describes the picture to someone who cannot see it.
	Alt string
}

// Note returns a few words for the one member who asked.
func Note(words string) Draft { return Draft{Message: chat.Message{Text: words, Private: true}} }

// illustrated returns a message with a board.
func (s Style) illustrated(words string, board *render.Board) Draft {
	alt := s.Say("board-alt", "Side", sideName(board.Position.Turn()), "FEN", board.Position.FEN())
	return Draft{Message: chat.Message{Text: words}, Board: board, Alt: alt}
}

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
		png, err := render.ChartPNG(*d.Chart)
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
