package review

import (
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

const bookMovesShown = 3

// An analysisView is an analysis as someone sees it.
type analysisView struct {
	*coach.Analysis
	view.Viewer
}

// A placeInLine is what the buttons of an analysis carry.
type placeInLine struct {
	AnalysisID int64
	// Line counts from 1, and is 0 for them all.
	Line int
	Ply  button.Ply
	// Rest is a [button.Step]'s role, the side at the bottom, both or neither.
	Rest string
}

func (p placeInLine) bottom(usual engine.Side) engine.Side {
	if strings.HasSuffix(p.Rest, usual.Opponent().String()) {
		return usual.Opponent()
	}
	return usual
}

func (a analysisView) lineButton(label string, line int, step button.Step) chat.Button {
	place := placeInLine{a.ID, line, step.Ply, a.Bottom.String()}
	if step.Role != nil {
		place.Rest = *step.Role + "/" + place.Rest
	}
	return lineStep.New(label, place)
}

// overview shows a position's best lines as arrows, and what masters play there.
func (a analysisView) overview(remark string) view.Draft {
	turn, board := a.Position.Turn(), a.Board(a.Position, a.Bottom)
	draft := a.Illustrate(text.Lines(text.Facts(a.Say("to-move", "Side", view.SideName(turn)), a.Standing(a.Lines[0].Score, turn), a.SearchDepth(a.Depth)),
		a.BestLines(board, a.Lines), a.Masters(a.Position, bookMovesShown), remark), board)
	var buttons []chat.Button
	for i, line := range a.Lines {
		buttons = append(buttons, a.lineButton(view.Numeral(i)+" "+a.MoveLabel(a.Position, line.Moves[0]), i+1, button.Step{Ply: 1}))
	}
	draft.Buttons = [][]chat.Button{buttons, {
		deeperButton.New(a.Say("button-deeper"), placeInLine{AnalysisID: a.ID, Rest: a.Bottom.String()}),
		a.StudyButton(lineSource(0), a.ID, 0),
	}}
	return draft
}

// along shows one of the lines after some plies, with its next move as an arrow.
func (a analysisView) along(line, ply int) view.Draft {
	game := view.PlayOut(a.Position, a.Lines[line].Moves)
	heading := view.Numeral(line) + " " + a.Evaluation(a.Lines[line].Score, a.Position.Turn())
	draft := walkAlong(a.Viewer, heading, game, ply, func(label string, step button.Step) chat.Button { return a.lineButton(label, line+1, step) })
	draft.Buttons = append(draft.Buttons,
		[]chat.Button{a.lineButton(a.Say("button-back"), 0, button.Step{}), a.StudyButton(lineSource(line), a.ID, min(max(ply, 0), game.Plies()))})
	return draft
}
