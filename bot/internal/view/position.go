package view

import (
	"slices"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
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
	reason := text.New("reason-"+string(outcome.Verdict), "Loser", sideName(outcome.Loser))
	switch {
	case outcome.Decisive:
		return s.Say("won", "Name", sideName(outcome.Loser.Opponent()), "Reason", reason)
	case outcome.Over():
		return s.Say("drawn", "Reason", reason)
	}
	return ""
}

// Example names a move that could be played in a position that is not over. A
// beginner will type it, so it is the masters' move or one that gives nothing away.
func Example(style Style, position engine.Position) string {
	moves := InMenuOrder(position)
	move := moves[max(slices.IndexFunc(moves, func(m engine.Move) bool { return harmless(position, m) }), 0)]
	if book := search.BookMoves(position); len(book) > 0 {
		move = book[0].Move
	}
	return style.Say("either", "First", style.chineseName(position, move), "Second", move.String())
}

// harmless reports whether a move puts its piece where it cannot be taken.
func harmless(position engine.Position, move engine.Move) bool {
	after, err := position.Play(move)
	return err == nil && !slices.ContainsFunc(after.LegalMoves(), func(reply engine.Move) bool { return reply.To == move.To })
}
