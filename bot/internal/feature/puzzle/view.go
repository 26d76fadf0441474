package puzzle

import (
	"fmt"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

func task(style view.Style, p collection.Puzzle) string {
	stars := strings.Repeat("★", p.Grade) + strings.Repeat("☆", collection.TopGrade-p.Grade)
	goal := style.Say("goal-material", "Side", view.SideName(p.Start.Turn()))
	if p.Goal == collection.Mate {
		goal = style.Say("goal-mate", "Side", view.SideName(p.Start.Turn()), "Moves", style.MoveCount((len(p.Solution)+1)/2))
	}
	return text.Facts(puzzles.Mark+goal, stars)
}

func picture(style view.Style, p collection.Puzzle, game *engine.Game) *render.Board {
	board := style.BoardAt(game, game.Plies(), p.Start.Turn())
	if game.Plies() == 0 {
		board.LastMove = p.LastMove
	}
	return board
}

// dailyDraft is the post that a whole channel sees. Attempts happen elsewhere.
func dailyDraft(style view.Style, p collection.Puzzle, solvers int) view.Draft {
	words := text.Lines(style.Say("daily-puzzle"), task(style, p))
	if solvers > 0 {
		words = text.Lines(words, style.Say("daily-solvers", "Count", solvers))
	}
	draft := style.Illustrate(words, picture(style, p, p.At(0))).Showing(view.BoardID{Kind: puzzles.Name, Part: p.ID})
	draft.Entrance = view.Entrance{Board: draft.Shows, Printer: style.Printer}
	draft.Buttons = [][]chat.Button{{view.Styled(solveButton(style, p.ID), chat.Primary)}}
	return draft
}

func solveButton(style view.Style, puzzleID string) chat.Button {
	return button.PuzzleOpen.New(style.Say("button-solve"), puzzleID)
}

// heading tells the task, and of its themes only one that the member has chosen.
func heading(style view.Style, a *Attempt) string {
	var occasion string
	switch {
	case a.Revising:
		occasion = notebook.Heading(style.Printer)
	case a.isDaily():
		occasion = style.Say("daily-puzzle")
	case !a.Theme.IsGoal():
		occasion = themeName(a.Theme).Say(style.Printer)
	}
	return text.Facts(task(style, a.Task), occasion)
}

// draft shows the attempt as it stands, and what its latest step came to.
func (a *Attempt) draft(r *command.Request) view.Draft {
	switch a.Feedback {
	case Solved:
		return solvedDraft(r.Style, a)
	case Revealed:
		return solutionDraft(r.Style, a, 0)
	default:
		return openDraft(r.Style, a, "")
	}
}

// openDraft shows an attempt that waits for a move. why is the reason against a wrong one, if that is known.
func openDraft(style view.Style, a *Attempt, why string) view.Draft {
	state, words := a.State(), text.Lines(heading(style, a), feedback(style, a), why, solverLine(style, a))
	draft := state.Illustrate(style, words, picture(style, a.Task, a.Task.At(a.Ply)))
	switch a.Feedback {
	case Hinted:
		draft.Board.Selected = &a.Task.Solution[a.Ply].From
	case Wrong:
		draft.Board.Arrows = []render.Arrow{{Move: a.Tried, Style: render.Mistake}}
	}
	row := []chat.Button{
		hintButton.New(style.Say("button-hint"), state.Subject()),
		revealButton.New(style.Say("button-solution"), state.Subject()),
	}
	if a.Rated {
		row = append(row, nextButton(style, a))
	}
	draft.Buttons = [][]chat.Button{row, otherWays(style)}
	return draft
}

func feedback(style view.Style, a *Attempt) string {
	switch a.Feedback {
	case Right:
		game := a.Task.At(a.Ply)
		reply := style.MoveName(game.PositionAt(a.Ply-1), a.Task.Solution[a.Ply-1])
		return style.Say("puzzle-right", "Move", style.MoveName(game.PositionAt(a.Ply-2), a.Tried), "Reply", reply)
	case Wrong:
		return style.Say("puzzle-wrong", "Move", style.MoveName(a.Position(), a.Tried))
	case Hinted:
		return style.Say("puzzle-hint", "Piece", style.PieceLabel(a.Position(), a.Task.Solution[a.Ply]))
	default:
		return ""
	}
}

func solverLine(style view.Style, a *Attempt) string {
	figure := fmt.Sprintf("%.0f", a.Solver.Rating)
	if a.RatingDelta != 0 {
		figure += fmt.Sprintf(" (%+d)", a.RatingDelta)
	}
	return style.Say("solver", "Rating", figure, "Streak", a.Solver.Streak, "Best", a.Solver.BestStreak)
}
