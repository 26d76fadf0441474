package view

import (
	"fmt"
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// Review shows a game's review: the chart so far while it runs, and then each
// side's accuracy and the turning points.
func (s *Scene) Review(style Style, review *coach.Review) Draft {
	heading := text.Facts(s.Title(style), style.openingName(s.Course))
	chart := &render.Chart{RedChances: review.RedChances(), FirstTurn: s.Course.Start().Turn(), Pieces: style.pieceSet()}
	draft := Draft{Chart: chart, Alt: style.Say("chart-alt")}
	if !review.Done() {
		draft.Text = text.Lines(heading, style.Say("reviewing", "Percent", review.Percent()))
		return draft
	}
	lines := []string{heading, s.Verdict(style), s.accuracy(style, review)}
	turns := review.TurningPoints()
	for i, turn := range turns {
		chart.Marked = append(chart.Marked, turn.Ply+1)
		lines = append(lines, lineMarks[i]+" "+s.turningPoint(style, turn, style.chineseName))
	}
	if len(turns) == 0 {
		lines = append(lines, style.Say("no-turning-point"))
	}
	draft.Text = text.Lines(lines...)
	draft.Buttons = append(Rows(s.turnButtons(style, turns), 1, 1), []chat.Button{s.Button(style.Say("button-replay"), button.Replay, "0")})
	return draft
}

func (s *Scene) accuracy(style Style, review *coach.Review) string {
	var marks []string
	for _, side := range []engine.Side{engine.Red, engine.Black} {
		if accuracy, moved := review.Accuracy(side); moved {
			marks = append(marks, fmt.Sprintf("%s %.0f%%", s.player(style, side), accuracy))
		}
	}
	return style.Say("accuracy", "Marks", style.List(marks))
}

func (s *Scene) turningPoint(style Style, turn coach.Judgement, name func(engine.Position, engine.Move) string) string {
	position := s.Course.PositionAt(turn.Ply)
	return style.Say("turning-point", "Round", Round(s.Course, turn.Ply), "Side", sideName(turn.Side),
		"Played", name(position, turn.Played), "Best", name(position, turn.Best),
		"Before", style.Advantage(turn.Before), "After", style.Advantage(turn.After))
}

func (s *Scene) turnButtons(style Style, turns []coach.Judgement) []chat.Button {
	buttons := make([]chat.Button, len(turns))
	for i, turn := range turns {
		label := lineMarks[i] + " " + style.chineseName(s.Course.PositionAt(turn.Ply), turn.Played)
		buttons[i] = s.Button(label, button.ReviewStep, strconv.Itoa(turn.Ply))
	}
	return buttons
}

// TurningPoint shows the board before a move of a finished review, with the
// played and the better move as arrows.
func (s *Scene) TurningPoint(v Viewer, review *coach.Review, ply int) Draft {
	style, turn := v.Style, review.Judge(ply)
	words := text.Lines(s.Title(style), s.turningPoint(style, turn, style.MoveName), style.Say("arrow-key"))
	draft := style.illustrated(words, style.Board(s.Course.PositionAt(ply), v.Bottom))
	draft.Board.Arrows = []render.Arrow{{Move: turn.Best, Style: render.Best}, {Move: turn.Played, Style: render.Mistake}}
	draft.Buttons = append(Rows(s.turnButtons(style, review.TurningPoints()), 1, 1), []chat.Button{
		s.Button(style.Say("button-back"), button.ReviewStep, ""),
		s.Button(style.Say("button-analyze"), button.Analyze, strconv.Itoa(ply)),
		s.Button(style.Say("button-play-on"), button.PlayOn, strconv.Itoa(ply)),
	})
	return draft
}
