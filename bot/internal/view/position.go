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

// Example names a move that could be played in a position that is not over.
func Example(style Style, position engine.Position) string {
	move := soundMove(position)
	return style.Say("either", "First", style.chineseName(position, move), "Second", move.String())
}

// soundMove is the masters' move or one that gives nothing away, since a beginner will type it.
func soundMove(position engine.Position) engine.Move {
	if book := search.BookMoves(position); len(book) > 0 {
		return book[0].Move
	}
	moves := InMenuOrder(position)
	return moves[max(slices.IndexFunc(moves, func(m engine.Move) bool { return harmless(position, m) }), 0)]
}

// harmless reports whether a move puts its piece where it cannot be taken.
func harmless(position engine.Position, move engine.Move) bool {
	after, err := position.Play(move)
	return err == nil && !slices.ContainsFunc(after.LegalMoves(), func(reply engine.Move) bool { return reply.To == move.To })
}
