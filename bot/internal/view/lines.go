package view

import (
	"fmt"
	"strings"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/render"
)

// MostArrows is how many moves a board can number.
const MostArrows = 9

// pliesInOverview keeps three lines and the book inside a caption.
const pliesInOverview = 8

// Numeral returns ① for the first of a few things, and so on up to ⑳.
func Numeral(i int) string { return string('①' + rune(i)) }

// NumberMoves draws the first few of some moves as numbered arrows, the first the boldest.
func NumberMoves(board *render.Board, moves []engine.Move) {
	board.Numbered = true
	style := render.Best
	for _, move := range moves[:min(len(moves), MostArrows)] {
		board.Arrows = append(board.Arrows, render.Arrow{Move: move, Style: style})
		style = render.Alternative
	}
}

// Chances is [Style.Standing] with Red's winning chances beside it, unless a mate is in sight.
func (s Style) Chances(score search.Score, turn engine.Side) string {
	if _, mates := score.MateIn(); mates {
		return s.Standing(score, turn)
	}
	chances := score.WinChance()
	if turn == engine.Black {
		chances = 1 - chances
	}
	return s.Say("chances", "Standing", s.Standing(score, turn), "Percent", percent(chances))
}

// Evaluation is [Style.Chances] with Red's score before it, in hundredths of a pawn, unless the result is in sight.
func (s Style) Evaluation(score search.Score, turn engine.Side) string {
	const decided = 7000
	words := s.Chances(score, turn)
	if turn == engine.Black {
		score = -score
	}
	if max(score, -score) >= decided {
		return words
	}
	return strings.Replace(fmt.Sprintf("%+d %s", score, words), "+0 ", "0 ", 1)
}

// SearchDepth words the plies that a search reached, if they are known.
func (s Style) SearchDepth(plies int) string {
	if plies == 0 {
		return ""
	}
	return s.Say("search-depth", "Depth", plies)
}

func percent(share float64) string { return fmt.Sprintf("%.0f", 100*share) }

// PlayOut plays some moves from a position, as far as they are legal.
func PlayOut(position engine.Position, moves []engine.Move) *engine.Game {
	game := engine.NewGame(position)
	for _, move := range moves {
		if game.Play(move) != nil {
			break
		}
	}
	return game
}

// BestLines words the engine's lines from a board's position, and draws their first moves on it.
func (s Style) BestLines(board *render.Board, lines []search.Line) string {
	position := board.Position
	words, moves := make([]string, len(lines)), make([]engine.Move, len(lines))
	for i, line := range lines {
		moves[i] = line.Moves[0]
		words[i] = text.Facts(Numeral(i)+" "+s.MoveName(position, moves[i]),
			s.Evaluation(line.Score, position.Turn()), s.joinMoves(namePlies(s.briefName, PlayOut(position, line.Moves), 1, pliesInOverview)))
	}
	NumberMoves(board, moves)
	return text.Lines(words...)
}

// Masters words the commonest of the book's moves, with how often each is played
// and how it scores. It is empty outside the book.
func (s Style) Masters(position engine.Position, most int) string {
	book, games := search.BookMoves(position), 0
	if len(book) == 0 {
		return ""
	}
	for _, entry := range book {
		games += entry.Games
	}
	lines := []string{s.Say("masters-play")}
	for _, entry := range book[:min(len(book), most)] {
		lines = append(lines, s.Say("masters-move", "Move", s.MoveName(position, entry.Move),
			"Count", entry.Games, "Share", percent(float64(entry.Games)/float64(games)), "Score", percent(entry.Score)))
	}
	return text.Lines(lines...)
}
