package review

import (
	"cmp"
	"fmt"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

const (
	// shownPlies is as much of the better line as is written under a mistake.
	shownPlies = 8
	// lineRoom leaves the rest of a caption to the two reasons.
	lineRoom = 150
)

// The lines that can be stepped through from a mistake.
const (
	betterLine = "better"
	playedLine = "played"
)

// A placeAfter is a place in one of the lines from the move at Ply.
type placeAfter struct {
	Ply  button.Ply
	Line string
	Step button.Step
}

func (e explanation) played(style view.Style) string {
	return style.Say("turning-point", "Round", e.round, "Side", view.SideName(e.Side),
		"Played", style.MarkedName(e.position, e.Played, view.Marks{e.Mark}.At(0)))
}

// swing is empty where the move changes no grade.
func (e explanation) swing(style view.Style) string {
	if e.Before == e.After {
		return ""
	}
	return style.Advantage(e.Before) + " → " + style.Advantage(e.After)
}

// answer words the best reply to the move, which is all that can be said where no reason is found.
func (e explanation) answer(style view.Style) string {
	if e.playedLine.Plies() < 2 {
		return ""
	}
	after, reply, taken := e.playedLine.PositionAt(1), e.playedLine.Moves()[1], ""
	if _, takes := after.At(reply.To); takes {
		taken = style.KindAt(after, reply.To)
	}
	return style.Say("best-answer", "Side", view.SideName(after.Turn()), "Reply", style.MoveName(after, reply), "Piece", taken)
}

// brief gives the reason, or else the better move and its reply.
func (e explanation) brief(style view.Style) string {
	if why := e.wrong.Brief(style); why != "" {
		return why
	}
	var reply string
	if e.bestLine.Plies() > 1 {
		reply = style.MoveName(e.bestLine.PositionAt(1), e.bestLine.Moves()[1])
	}
	return style.Say("better-line", "Best", style.MoveName(e.position, e.Best), "Reply", reply)
}

func (e explanation) full(style view.Style) string {
	return cmp.Or(e.wrong.Full(style), e.answer(style))
}

// better names the best move, what it achieves, and how play goes on.
func (e explanation) better(style view.Style) string {
	if e.Best == e.Played {
		return ""
	}
	var onward string
	if e.bestLine.Plies() > 1 {
		onward = "▸ " + style.LineWithin(lineRoom, e.bestLine, 1, shownPlies)
	}
	return text.Lines(style.Say("better-was", "Best", style.MoveName(e.position, e.Best)), e.right.Brief(style), onward)
}

func (r report) lineButtons(style view.Style, e explanation) (buttons []chat.Button) {
	if e.Best != e.Played {
		buttons = append(buttons, mistakeLine.New(style.Say("button-better-line"), r.Scene.Subject(), placeAfter{e.Ply, betterLine, button.Step{Ply: 1}}))
	}
	if e.playedLine.Plies() > 1 {
		buttons = append(buttons, mistakeLine.New(style.Say("button-refutation"), r.Scene.Subject(), placeAfter{e.Ply, playedLine, button.Step{Ply: 1}}))
	}
	return buttons
}

// mistake shows the board before a move of a finished review, with the played
// and the better move as arrows. It leads to the side's other mistakes.
func (r report) mistake(v view.Viewer, e explanation, legend string) view.Draft {
	style, game, all := v.Style, r.Scene.Subject(), r.Mistakes(e.Side)
	var place string
	var neighbours []chat.Button
	i, marked := slices.BinarySearchFunc(all, e.Ply, func(j Judgement, ply int) int { return j.Ply - ply })
	if i > 0 {
		neighbours = append(neighbours, mistakeStep.New(style.Say("button-earlier-mistake"), game, all[i-1].Ply))
	}
	if marked {
		i++
		place = fmt.Sprintf("%d/%d", i, len(all))
	}
	if i < len(all) {
		neighbours = append(neighbours, mistakeStep.New(style.Say("button-later-mistake"), game, all[i].Ply))
	}
	words := text.Lines(text.Facts(r.Scene.Title(style), place), text.Facts(e.played(style), e.swing(style)), e.full(style), e.better(style), legend)
	draft := style.Illustrate(words, style.Board(e.position, v.Bottom)).Showing(r.Scene.BoardID())
	draft.Board.Arrows = []render.Arrow{{Move: e.Best, Style: render.Best}, {Move: e.Played, Style: render.Mistake}}
	draft.Board.Numbered = true
	draft.Buttons = slices.Concat(view.Rows(neighbours, 1, 1), view.Rows(r.lineButtons(style, e), 1, 1), [][]chat.Button{{
		reviewStep.New(style.Say("button-back"), game, nil),
		button.Analyze.New(style.Say("button-analyze"), game, button.Look{Ply: &e.Ply, Bottom: &v.Bottom}),
		v.StudyButton(scene.RecordSource, r.GameID, e.Ply),
		button.PlayOn.New(style.Say("button-play-on"), game, e.Ply),
	}})
	return draft
}

// along shows a place in the better line, or in the one that the game's move leads to.
func (r report) along(v view.Viewer, e explanation, place placeAfter) view.Draft {
	line, title, score := e.bestLine, v.Say("button-better-line"), r.score(e.Ply)
	if place.Line == playedLine {
		line, title, score = e.playedLine, v.Say("button-refutation"), plyEarlier(r.score(e.Ply+1))
	}
	draft := walkAlong(v, text.Facts(title, v.Evaluation(score, e.Side)), line, place.Step.Ply, func(label string, step button.Step) chat.Button {
		return mistakeLine.New(label, r.Scene.Subject(), placeAfter{e.Ply, place.Line, step})
	})
	draft.Buttons = append(draft.Buttons, []chat.Button{mistakeStep.New(v.Say("button-back"), r.Scene.Subject(), e.Ply)})
	return draft.Showing(r.Scene.BoardID())
}

// walkAlong shows one of the engine's lines after some plies, with its next move as an arrow.
func walkAlong(v view.Viewer, heading string, line *engine.Game, ply int, to button.Maker[button.Step]) view.Draft {
	walk := view.Walk{Viewer: v, Game: line, Ply: min(max(ply, 0), line.Plies())}
	draft := walk.View(text.Facts(heading, fmt.Sprintf("%d/%d", walk.Ply, line.Plies())), "").Draft()
	if walk.Ply < line.Plies() {
		draft.Text = text.Lines(draft.Text, "▸ "+v.Line(line, walk.Ply, line.Plies()))
		draft.Board.Arrows = []render.Arrow{{Move: line.Moves()[walk.Ply], Style: render.Best}}
	}
	draft.Buttons = walk.Steps(to)
	return draft
}
