package view

import (
	"fmt"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// A Board is a position with all that goes with it, as one viewer may see it.
// [Board.Draft] is one way to show it.
type Board struct {
	ID     BoardID
	Viewer Viewer
	// Picture has the position, the side at the bottom, the last move, marks and
	// arrows. It is nil where there is no position yet, as in most challenges.
	Picture *render.Board
	// Moves is nil unless the viewer may move.
	Moves *Moves
	// Editor is nil unless the viewer may put any piece anywhere. Such a board may hold
	// no legal position, so its pieces are read by [render.Board.Shown].
	Editor *Editor
	// Clocks is nil unless each side has time for the whole game.
	Clocks *Clocks

	// Course, Title, Prompt and Awaited are for the touch board alone.
	Course *Course
	Title  string
	Prompt *Prompt
	// Awaited is set while the viewer's clock waits for the board to reach them.
	Awaited bool

	// Text comes before the clocks, and Footer after them.
	Text, Footer string
	Moments      []chat.Moment
	Ping         *chat.Ping

	// Menu and Buttons are what else the viewer may do. In a chat, a menu takes the place of that of the pieces.
	Menu    *chat.Menu
	Buttons [][]chat.Button
}

// Moves make the presses by which a viewer moves. Every legal move of the position is open to them.
type Moves struct {
	// Pick picks a piece up, which only a chat has to ask the bot for.
	Pick button.Maker[*engine.Square]
	Play button.Maker[engine.Move]
	// Unlisted keeps the pieces off a card that needs the room for something else.
	Unlisted bool
}

// An Editor makes the presses by which a viewer changes the placing of the pieces.
// They hold whatever the board's revision, and do no harm if one is sent twice.
type Editor struct {
	// Put puts a piece on a point, or nothing if the piece is nil.
	Put func(at engine.Square, piece *engine.Piece) chat.Button
	// Move takes whatever stands on one point to another, by no rule.
	Move func(from, to engine.Square) chat.Button
}

// A Prompt offers a command that takes the viewer's own words, such as a comment.
type Prompt struct{ Command, Label string }

// Clocks are each side's time at the moment when the board was made.
type Clocks [2]time.Duration

func (c *Clocks) line() string {
	if c == nil {
		return ""
	}
	shown := func(left time.Duration) string {
		return fmt.Sprintf("%d:%02d", left/time.Minute, left%time.Minute/time.Second)
	}
	return "⏱ " + text.Facts("🔴"+shown(c[engine.Red]), "⚫"+shown(c[engine.Black]))
}

// Countdown is [Draft.Countdown] for a board.
func (b *Board) Countdown(now time.Time, left time.Duration) string {
	var draft Draft
	words := draft.Countdown(b.Viewer.Style, now, left)
	b.Moments = append(b.Moments, draft.Moments...)
	return words
}

// ChatMenu returns the one menu that the board has in a chat, if any.
func (b Board) ChatMenu() *chat.Menu {
	if b.Menu != nil || b.Moves == nil || b.Moves.Unlisted {
		return b.Menu
	}
	return b.Viewer.MoveMenu(b.Picture.Position, b.Moves.Pick, b.Moves.Play)
}

// Draft returns the board as a chat shows it.
func (b Board) Draft() (draft Draft) {
	if draft.Text = text.Lines(b.Text, b.Clocks.line(), b.Footer); b.Picture != nil {
		draft = b.Viewer.Illustrate(draft.Text, b.Picture)
	}
	draft.Shows, draft.Moments, draft.Ping, draft.Menu, draft.Buttons = b.ID, b.Moments, b.Ping, b.ChatMenu(), b.Buttons
	draft.Entrance = Entrance{Board: b.ID, Printer: b.Viewer.Printer}
	return draft
}
