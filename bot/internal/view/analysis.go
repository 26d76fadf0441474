package view

import (
	"fmt"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/render"
)

const (
	// pliesInOverview keeps three lines and the book inside a caption.
	pliesInOverview = 5
	bookMovesShown  = 3
)

var lineMarks = []string{"①", "②", "③"}

// Advantage puts an advantage in a player's words: 均势, 红略优, 红三步杀.
func (s Style) Advantage(a coach.Advantage) string {
	return s.Say("advantage-"+string(a.Margin), "Side", text.New("short-"+a.Side.String()), "Moves", s.moveCount(a.MateIn))
}

// standing words a score of the side to move.
func (s Style) standing(score search.Score, turn engine.Side) string {
	return s.Advantage(coach.AdvantageOf(score, turn))
}

// moveCount writes the length of a mate as the language does, up to nine.
func (s Style) moveCount(moves int) string {
	if numerals := []rune(s.Say("numerals")); moves >= 1 && moves <= len(numerals) {
		return string(numerals[moves-1])
	}
	return fmt.Sprint(moves)
}

// line names some plies of a game in Chinese.
func (s Style) line(game *engine.Game, from, to int) string {
	var names []string
	for ply := from; ply < min(to, game.Plies()); ply++ {
		names = append(names, s.chineseName(game.PositionAt(ply), game.Moves()[ply]))
	}
	return strings.Join(names, " ")
}

// Hint shows the move that the engine would play, with a button to play it.
func (s *Scene) Hint(v Viewer, found search.Result) Draft {
	position := s.Course.Position()
	words := v.Say("hint", "Move", v.MoveName(position, found.Move), "Advantage", v.standing(found.Score, position.Turn()))
	draft := v.illustrated(words, v.Board(position, v.Bottom))
	draft.Board.Arrows = []render.Arrow{{Move: found.Move, Style: render.Best}}
	draft.Buttons = [][]chat.Button{{styled(s.Button(v.moveLabel(position, found.Move), button.Move, found.Move.String()), chat.Primary)}}
	draft.Private = true
	return draft
}

// lineButton carries the line, from 1, in place of a revision; 0 is the overview.
func lineButton(a *coach.Analysis, label string, line int, argument string) chat.Button {
	payload := button.Payload{Action: button.AnalysisStep, Game: a.ID, Revision: int64(line), Argument: argument}
	return chat.Button{Label: label, Payload: payload.String()}
}

// Analysis shows a position's best lines as arrows, and what masters play there.
func Analysis(style Style, a *coach.Analysis) Draft {
	turn := a.Position.Turn()
	board := style.Board(a.Position, turn)
	lines := []string{text.Facts(style.Say("to-move", "Side", sideName(turn)), style.standing(a.Lines[0].Score, turn))}
	var buttons []chat.Button
	for i, line := range a.Lines[:min(len(a.Lines), len(lineMarks))] {
		move, arrow := line.Moves[0], render.Alternative
		if i == 0 {
			arrow = render.Best
		}
		board.Arrows = append(board.Arrows, render.Arrow{Move: move, Style: arrow})
		lines = append(lines, text.Facts(lineMarks[i]+" "+style.MoveName(a.Position, move),
			style.standing(line.Score, turn), style.line(a.Game(i), 1, pliesInOverview)))
		buttons = append(buttons, lineButton(a, lineMarks[i]+" "+style.chineseName(a.Position, move), i+1, "1"))
	}
	draft := style.illustrated(text.Lines(text.Lines(lines...), masters(style, a.Position)), board)
	draft.Buttons = [][]chat.Button{buttons}
	return draft
}

func masters(style Style, position engine.Position) string {
	book := search.BookMoves(position)
	if len(book) == 0 {
		return ""
	}
	lines := []string{style.Say("masters-play")}
	for _, entry := range book[:min(len(book), bookMovesShown)] {
		lines = append(lines, style.Say("masters-move",
			"Move", style.moveLabel(position, entry.Move), "Count", entry.Games, "Score", fmt.Sprintf("%.0f", 100*entry.Score)))
	}
	return text.Lines(lines...)
}

// AnalysisLine shows one of the lines after some plies, with its next move as an arrow.
func AnalysisLine(style Style, a *coach.Analysis, line, ply int) Draft {
	game, turn := a.Game(line), a.Position.Turn()
	ply = min(max(ply, 0), game.Plies())
	words := text.Lines(
		text.Facts(lineMarks[line]+" "+style.standing(a.Lines[line].Score, turn), fmt.Sprintf("%d/%d", ply, game.Plies())),
		strings.TrimSpace(style.line(game, 0, ply)+" ▸ "+style.line(game, ply, game.Plies())),
	)
	draft := style.illustrated(words, style.boardAt(game, ply, turn))
	if ply < game.Plies() {
		draft.Board.Arrows = []render.Arrow{{Move: game.Moves()[ply], Style: render.Best}}
	}
	draft.Buttons = stepper(style, ply, game.Plies(), func(label, argument string) chat.Button {
		return lineButton(a, label, line+1, argument)
	})
	draft.Buttons = append(draft.Buttons, []chat.Button{lineButton(a, style.Say("button-back"), 0, "")})
	return draft
}
