// Package setup is a board that belongs to no game. It comes from a picture, a FEN, an
// opening's name or nothing, holds any placing of pieces, and is mended by taps and by
// typing. From it the other features are a tap away.
package setup

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

// kind is that of the boards and of their cards, and the name of the command.
const kind = "setup"

// The subject of these buttons is a set-up.
const (
	putButton   button.On[placement]   = "setup-put"
	shiftButton button.On[engine.Move] = "setup-shift" // by no rule
	turnButton  button.On[engine.Side] = "setup-turn"
	flipButton  button.On[engine.Side] = "setup-flip" // the side to have at the bottom
	panelButton button.On[panel]       = "setup-panel"
	handButton  button.On[holding]     = "setup-hand"
	clearButton button.Plain           = "setup-clear"
	startButton button.Plain           = "setup-start"

	// These do nothing once the position has changed.
	undoButton button.Plain           = "setup-undo"
	moveButton button.On[engine.Move] = "setup-move" // by the rules
	useButton  button.On[string]      = "setup-use"  // the command that takes the position
)

// newButton opens an empty board.
const newButton button.Kind[button.None] = "setup-new"

var piecesOption = command.Option{Option: chat.Option{Name: "pieces"}, Rest: true}

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services) command.Feature {
	f := feature{services}
	return command.Feature{
		Commands: []command.Command{{
			Name: kind, Action: command.Reads(f.open), OnMessage: "menu-read-board", Implied: isMeant,
			Options: []command.Option{piecesOption, command.FENOption, command.PictureOption},
		}},
		Buttons: map[button.Any]command.Action{
			putButton:   changing(pressPut),
			shiftButton: changing(pressShift),
			turnButton:  changing(pressTurn),
			flipButton:  changing(pressFlip),
			panelButton: changing(pressPanel),
			handButton:  changing(pressHand),
			clearButton: changing(func(_ *command.Request, s *setup) error { return s.replace(engine.Setup{}) }),
			startButton: changing(func(_ *command.Request, s *setup) error { return s.replace(engine.Start().Setup()) }),
			undoButton:  changing(unlessStale(pressUndo)),
			moveButton:  changing(unlessStale(pressMove)),
			useButton:   command.Reads(command.OnSubject(visible, pressUse)),
			newButton:   command.Writes(func(r *command.Request) (command.Answer, error) { return (&setup{panel: editPanel}).show(r) }),
		},
		Cards:      map[string]outbox.Source{kind: content},
		Boards:     candidates,
		Board:      boardFor,
		BoardKinds: []string{kind},
		Forget:     command.Forget{First: func(r *command.Request) error { return keepLatest(r, 0) }, Deletes: []string{"setups.member_id"}},
	}
}
