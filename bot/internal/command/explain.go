package command

import (
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// explain turns the failures that have a way out into an answer that offers
// it. Any other is returned as it came.
func (c *call) explain(failure error) (answer, error) {
	if which, ok := errors.AsType[*whichGame](failure); ok {
		return c.askWhich(which)
	}
	if playing, ok := errors.AsType[*play.AlreadyPlayingError](failure); ok {
		scene, err := c.scene(playing.Game)
		if err != nil {
			return answer{}, err
		}
		draft := c.note("already-playing", "Game", scene.ID)
		draft.Buttons = [][]chat.Button{{
			scene.Button(c.Style.Say("button-show"), button.Show, ""),
			scene.Button(c.Style.Say("button-resign"), button.AskResign, ""),
		}}
		return say(draft), nil
	}
	return answer{}, failure
}

// moveRefusal teaches why a typed move cannot be played in a position.
func moveRefusal(style view.Style, position engine.Position, refusal *engine.MoveError) *text.Refusal {
	typed := text.Quotable(refusal.Text)
	switch refusal.Problem {
	case engine.Unreadable:
		return &text.Refusal{Phrase: text.New("move-unreadable", "Text", typed, "Example", view.Example(style, position))}
	case engine.Ambiguous:
		names := make([]string, len(refusal.Candidates))
		for i, move := range refusal.Candidates {
			names[i] = style.MoveName(position, move)
		}
		return &text.Refusal{Phrase: text.New("move-ambiguous", "Text", typed, "Moves", style.List(names))}
	}
	return &text.Refusal{Phrase: text.New("move-illegal", "Text", typed, "Reason", text.New("illegal-"+string(refusal.Reason)))}
}

// readFEN returns the position in the fen option, or nil if there is none.
func (c *call) readFEN() (*engine.Position, error) {
	fen, given := c.args[fenOption.Name]
	if !given {
		return nil, nil
	}
	position, err := engine.ParseFEN(fen)
	if refusal, ok := errors.AsType[*engine.FENError](err); ok {
		return nil, &text.Refusal{Phrase: fenFault(refusal)}
	}
	return &position, err
}

func fenFault(refusal *engine.FENError) text.Phrase {
	return text.New("bad-fen", "Reason", text.New("fen-"+string(refusal.Fault)))
}
