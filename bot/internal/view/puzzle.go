package view

import (
	"fmt"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/puzzle"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
)

const puzzleMark = "🧩 "

// IsPuzzle reports whether one of the bot's messages shows an attempt at a puzzle.
func IsPuzzle(message string) bool { return strings.HasPrefix(message, puzzleMark) }

func task(style Style, p puzzle.Puzzle) string {
	stars := strings.Repeat("★", p.Grade) + strings.Repeat("☆", puzzle.TopGrade-p.Grade)
	goal := style.Say("goal-material", "Side", sideName(p.Start.Turn()))
	if p.Goal == puzzle.Mate {
		goal = style.Say("goal-mate", "Side", sideName(p.Start.Turn()), "Moves", style.moveCount((len(p.Solution)+1)/2))
	}
	return text.Facts(puzzleMark+goal, stars)
}

func puzzleBoard(style Style, p puzzle.Puzzle, game *engine.Game) *render.Board {
	board := style.boardAt(game, game.Plies(), p.Start.Turn())
	if game.Plies() == 0 {
		board.LastMove = p.LastMove
	}
	return board
}

// DailyPuzzle is the post that a whole channel sees. Attempts happen elsewhere.
func DailyPuzzle(style Style, p puzzle.Puzzle) Draft {
	draft := style.illustrated(text.Lines(style.Say("daily-puzzle"), task(style, p)), puzzleBoard(style, p, p.At(0)))
	draft.Buttons = [][]chat.Button{{styled(Choice(style.Say("button-solve"), button.PuzzleOpen, p.ID), chat.Primary)}}
	return draft
}

// attemptButtons carry the attempt in place of a game, and its ply in place of a revision.
func attemptButtons(a *coach.Attempt) buttonMaker {
	return func(label string, action button.Action, argument string) chat.Button {
		payload := button.Payload{Action: action, Game: a.ID, Revision: int64(a.Ply), Argument: argument}
		return chat.Button{Label: label, Payload: payload.String()}
	}
}

// Puzzle shows a member's attempt as it stands, and what its latest step came to.
func Puzzle(style Style, a *coach.Attempt) Draft {
	game := a.Task.At(a.Ply)
	var occasion string
	if a.Task.ID == puzzle.Daily(coach.Day(a.UpdatedAt)).ID {
		occasion = style.Say("daily-puzzle")
	}
	words := text.Lines(text.Facts(task(style, a.Task), occasion), feedback(style, a), solverLine(style, a))
	switch a.Feedback {
	case coach.Solved:
		// The move was tried in this position, so it is legal here.
		_ = game.Play(a.Tried)
	case coach.Revealed:
		game = a.Task.At(0)
	}
	draft := style.illustrated(words, puzzleBoard(style, a.Task, game))
	draft.Private = true
	next := Choice(style.Say("button-next-puzzle"), button.PuzzleOpen, "")
	lessons := Choice(style.Say("button-lessons"), button.Lesson, "")
	if a.Finished {
		if a.Feedback == coach.Revealed {
			draft.Board.Arrows = []render.Arrow{{Move: a.Task.Solution[0], Style: render.Best}}
		}
		draft.Buttons = [][]chat.Button{{styled(next, chat.Primary), lessons}}
		return draft
	}
	if a.Feedback == coach.Hinted {
		draft.Board.Selected = &a.Task.Solution[a.Ply].From
	}
	press := attemptButtons(a)
	draft.Menu = style.moveMenu(game.Position(), button.PuzzlePick, button.PuzzleMove, press)
	row := []chat.Button{
		press(style.Say("button-hint"), button.PuzzleHint, ""),
		press(style.Say("button-solution"), button.PuzzleReveal, ""),
	}
	if a.Rated {
		row = append(row, next)
	}
	draft.Buttons = [][]chat.Button{append(row, lessons)}
	return draft
}

func feedback(style Style, a *coach.Attempt) string {
	solution := a.Task.At(len(a.Task.Solution))
	switch a.Feedback {
	case coach.Right:
		reply := style.MoveName(solution.PositionAt(a.Ply-1), a.Task.Solution[a.Ply-1])
		return style.Say("puzzle-right", "Move", style.MoveName(solution.PositionAt(a.Ply-2), a.Tried), "Reply", reply)
	case coach.Wrong:
		return style.Say("puzzle-wrong", "Move", style.MoveName(a.Position(), a.Tried))
	case coach.Solved:
		return style.Say("puzzle-solved", "Move", style.MoveName(a.Position(), a.Tried))
	case coach.Hinted:
		return style.Say("puzzle-hint", "Piece", style.pieceLabel(a.Position(), a.Task.Solution[a.Ply]))
	case coach.Revealed:
		return style.Say("puzzle-solution", "Moves", style.line(solution, 0, solution.Plies()))
	}
	return ""
}

func solverLine(style Style, a *coach.Attempt) string {
	figure := fmt.Sprintf("%.0f", a.Solver.Rating)
	if a.RatingChange != 0 {
		figure += fmt.Sprintf(" (%+d)", a.RatingChange)
	}
	return style.Say("solver", "Rating", figure, "Streak", a.Solver.Streak, "Best", a.Solver.BestStreak)
}

// PuzzlePad is the second tap of a move in a puzzle. With no piece that can
// move on the point, it is the puzzle again.
func PuzzlePad(style Style, a *coach.Attempt, from engine.Square) Draft {
	draft, press := Puzzle(style, a), attemptButtons(a)
	buttons := style.destinations(draft.Board, from, func(label string, move engine.Move) chat.Button {
		return styled(press(label, button.PuzzleMove, move.String()), chat.Primary)
	})
	if len(buttons) > 0 {
		draft.Menu = nil
		draft.Buttons = Rows(append(buttons, press(style.Say("button-back"), button.PuzzlePick, "")), 5, 3)
	}
	return draft
}
