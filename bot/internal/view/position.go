package view

import (
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

// SetUp shows a position that belongs to no game.
func SetUp(style Style, position engine.Position) Draft {
	words := style.Say("to-move", "Side", sideName(position.Turn()))
	if outcome := engine.NewGame(position).Outcome(); outcome.Over() {
		words = style.ruling(outcome)
	} else if position.InCheck() {
		words += style.Say("check")
	}
	return style.illustrated(text.Lines(words, position.FEN()), style.Board(position, engine.Red))
}

// ruling words what the rules say of a position, which is nothing while play can go on.
func (s Style) ruling(outcome engine.Outcome) string {
	reason := text.New("reason-" + string(outcome.Verdict))
	switch {
	case outcome.Decisive:
		return s.Say("won", "Name", sideName(outcome.Loser.Opponent()), "Reason", reason)
	case outcome.Over():
		return s.Say("drawn", "Reason", reason)
	}
	return ""
}
