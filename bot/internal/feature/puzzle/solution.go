package puzzle

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/record"
	"xiangqibot/render"
)

// recordSource names finished attempts to the study board.
const recordSource = "puzzle"

// solutionWalk is a place along a finished attempt's solution.
func solutionWalk(style view.Style, a *Attempt, ply int) view.Walk {
	game := a.Task.At(len(a.Task.Solution))
	return view.Walk{Viewer: view.Viewer{Style: style, Bottom: a.Task.Start.Turn()}, Game: game, Ply: min(max(ply, 0), game.Plies())}
}

// solutionDraft shows the solution at a ply, with an arrow where the solver is to move.
func solutionDraft(style view.Style, a *Attempt, ply int) view.Draft {
	walk := solutionWalk(style, a, ply)
	solution := style.Say("puzzle-solution", "Moves", style.Line(walk.Game, 0, walk.Game.Plies()))
	draft := walk.View(heading(style, a), text.Lines(solution, ideas(style, a), solverLine(style, a))).Draft()
	if walk.Ply == 0 {
		draft.Board.LastMove = a.Task.LastMove
	}
	if walk.Ply%2 == 0 {
		draft.Board.Arrows = []render.Arrow{{Move: a.Task.Solution[walk.Ply], Style: render.Best}}
	}
	draft.Audience, draft.Buttons = chat.Asker, finishedButtons(walk, a)
	return draft.Showing(a.State().BoardID())
}

// solvedDraft shows the member's last move, which may be another way to the solution's end.
func solvedDraft(style view.Style, a *Attempt) view.Draft {
	game := a.Task.At(a.Ply)
	_ = game.Play(a.Tried) // it was tried in this position, so it is legal
	praise := style.Say("puzzle-solved", "Move", style.MoveName(a.Position(), a.Tried))
	var shown string
	if a.Tried == a.Task.Solution[a.Ply] {
		shown = ideas(style, a)
	}
	draft := a.State().Illustrate(style, text.Lines(heading(style, a), praise, shown, a.Revised.Say(style.Printer), solverLine(style, a)), picture(style, a.Task, game))
	draft.Buttons = finishedButtons(solutionWalk(style, a, game.Plies()), a)
	return draft
}

// ideas names what the solution shows, and so belongs only on a finished attempt.
func ideas(style view.Style, a *Attempt) string {
	var names []string
	for _, theme := range a.Task.Ideas() {
		names = append(names, themeName(theme).Say(style.Printer))
	}
	if len(names) == 0 {
		return ""
	}
	return style.Say("puzzle-ideas", "Themes", style.List(names))
}

func finishedButtons(walk view.Walk, a *Attempt) [][]chat.Button {
	return append(walk.Steps(stepButton.For(button.Subject{ID: a.ID})),
		[]chat.Button{view.Styled(nextButton(walk.Style, a), chat.Primary), walk.StudyButton(recordSource, a.ID, walk.Ply)},
		otherWays(walk.Style))
}

func nextButton(style view.Style, a *Attempt) chat.Button {
	if a.Theme != "" {
		return themeButton.New(style.Say("button-next-puzzle"), themeArgument(a.Theme))
	}
	return button.PuzzleOpen.New(style.Say("button-next-puzzle"), "")
}

func otherWays(style view.Style) []chat.Button {
	return []chat.Button{themesChoice(style), button.Lesson.New(style.Say("button-lessons"), ""), notebookButton.New(notebook.Heading(style.Printer), button.None{})}
}

// stepThrough shows a place in the solution, unless the puzzle has been started again.
func stepThrough(r *command.Request) (command.Answer, error) {
	a, err := ownAttempt(r, r.Press.Subject().ID)
	if err != nil {
		return command.Answer{}, err
	}
	if !a.Finished {
		return answerWith(r, a, a.draft(r)), nil
	}
	return answerWith(r, a, solutionDraft(r.Style, a, stepButton.Of(r.Press).Ply)), nil
}

// solutionRecord gives a puzzle's solution to the member who has finished it.
func solutionRecord(r *command.Request, attemptID int64) (*record.Record, error) {
	a, err := ownAttempt(r, attemptID)
	switch {
	case err != nil:
		return nil, err
	case !a.Finished:
		return nil, text.Refuse("unknown-button")
	}
	return &record.Record{Title: task(r.Style, a.Task), Game: a.Task.At(len(a.Task.Solution))}, nil
}
