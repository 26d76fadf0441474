package search

import (
	"slices"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/book"
	"xiangqibot/engine/internal/bridge"
)

// Opening is a span of codes in ECCO, the Encyclopedia of Chinese Chess Openings.
type Opening struct {
	// First and Last are codes such as C40 and C49. They are equal where the code is settled.
	First, Last string
	// Name is in simplified Chinese, as is that of its main Family. The rarest openings have neither.
	Name, Family string
}

// OpeningOf returns a game's opening as deeply as masters' games in its
// positions agree on it, or the zero Opening. It may change over the first twelve moves.
// A game has one only if it began at the usual start, or at the end of an [OpeningLine].
func OpeningOf(game *engine.Game) Opening {
	var before []board.Move
	if key := game.Start().Key(); key != engine.Start().Key() {
		if before = book.LineTo(key); before == nil {
			return Opening{}
		}
	}
	span, known := book.Classify(slices.Concat(before, pack(game.Moves())))
	if !known {
		return Opening{}
	}
	return openingFrom(book.Describe(span))
}

// Openings returns those that have a name, each after those that it is part of.
func Openings() (all []Opening) {
	for _, o := range book.Openings() {
		all = append(all, openingFrom(o))
	}
	return all
}

// An OpeningLine is an opening, with moves that lead into it.
type OpeningLine struct {
	Opening
	Moves []engine.Move
}

// OpeningLines returns a line for each of [Openings], and then the masters' usual line for each other code that they have played.
func OpeningLines() (all []OpeningLine) {
	for _, found := range book.Lines() {
		line := OpeningLine{Opening: openingFrom(found)}
		for _, m := range found.Moves {
			line.Moves = append(line.Moves, bridge.Unpack(m))
		}
		all = append(all, line)
	}
	return all
}

func openingFrom(o book.Opening) Opening {
	return Opening{o.First.String(), o.Last.String(), o.Name, o.Family}
}
