package view

import (
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// A Course is the line of moves that a board stands on. Only the touch board shows it.
type Course struct {
	Game *engine.Game
	// Ply is where on the line the board stands.
	Ply int
	// Stops is nil, or has an entry for the start and for each move.
	Stops []Stop
	// Go, if set, makes the press that moves the board along the line. Otherwise the viewer just looks at another ply.
	Go button.Maker[button.Ply]

	// Players is zero where the moves are just Red's and Black's.
	Players [2]Player
	// Ticking is set while the clock of the side to move runs.
	Ticking bool
	// Seated is set for a viewer who is one of the players of a running game.
	Seated bool
}

// A Player is a name beside the board, and perhaps the time that is left for a move, in words.
type Player struct{ Name, Due string }

// A Stop is what goes with one position of a [Course].
type Stop struct {
	// Sign follows the name of the move that led here, as "??" does.
	Sign  string
	Words string
	// Erred is set if that move is one of the mistakes that the viewer is led through.
	Erred bool
	// RedChances is nil unless the position has been judged.
	RedChances *float64
	Arrows     []render.Arrow
	Buttons    []chat.Button
}

// An Entrance is how a message leads to the touch board. The zero value does not.
type Entrance struct {
	Board BoardID
	text.Printer
	// Passing is set where the message says what the board alone does not, such as
	// what a move came to. The touch board then shows the message, with Moves.
	Passing bool
	Moves   *Moves
}

// AsBoard returns the draft as the touch board shows it.
func (d Draft) AsBoard(style Style) Board {
	b := Board{ID: d.Entrance.Board, Viewer: Viewer{Style: style}, Picture: d.Board, Moves: d.Entrance.Moves, Text: d.Text, Buttons: d.Buttons}
	if b.Moves == nil {
		b.Menu = d.Menu
	} else if d.Board.Selected != nil {
		// The moves of a piece that is picked up are touched on the board.
		move, _ := button.Parse(b.Moves.Play("", engine.Move{}).Payload)
		b.Buttons = Without(b.Buttons, button.Plain(move.Action))
	}
	return b
}

// Without returns some rows without the buttons of some kinds.
func Without(rows [][]chat.Button, kinds ...button.Any) (kept [][]chat.Button) {
	unwanted := func(b chat.Button) bool {
		press, _ := button.Parse(b.Payload)
		return slices.ContainsFunc(kinds, press.Is)
	}
	for _, row := range rows {
		if row = slices.DeleteFunc(slices.Clone(row), unwanted); len(row) > 0 {
			kept = append(kept, row)
		}
	}
	return kept
}
