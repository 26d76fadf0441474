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
	"xiangqibot/engine/record"
	"xiangqibot/render"
)

// summary shows a game's review: the chart so far while it runs, and then each
// side's accuracy and the turning points. It keeps the better moves back for the retries.
func (f findings) summary(style view.Style) view.Draft {
	chart := &render.Chart{RedChances: f.RedChances(), FirstTurn: f.Game.Start().Turn(), Pieces: style.PieceSet()}
	draft := view.Draft{Shows: f.Scene.BoardID(), Chart: chart, Alt: style.Say("chart-alt"), Excuse: style.NoAttachments()}
	draft.Text = text.Lines(f.heading(style), f.words(style))
	if !f.Done() {
		return draft
	}
	for _, turn := range f.turns {
		chart.Marked = append(chart.Marked, turn.Ply+1)
	}
	draft.Entrance = view.Entrance{Board: view.BoardID{Kind: cardKind, ID: f.GameID}, Printer: style.Printer}
	draft.Buttons = slices.Concat(view.Rows(f.turnButtons(style), 1, 1), view.Rows(f.retryButtons(style), 1, 1), [][]chat.Button{{
		button.Replay.New(style.Say("button-replay"), f.Scene.Subject(), 0),
		button.Study.New(style.Say("button-study"), button.Record{ID: f.GameID, Source: scene.RecordSource}),
	}})
	return draft
}

func (f findings) heading(style view.Style) string {
	return text.Facts(f.Scene.Title(style), style.OpeningName(f.Game))
}

func (f findings) words(style view.Style) string {
	if !f.Done() {
		return style.Say("reviewing", "Percent", f.Percent())
	}
	lines := []string{f.Scene.Verdict(style), f.accuracy(style)}
	switch {
	case len(f.turns) == 0:
		lines = append(lines, style.Say("no-turning-point"))
	case len(f.Mistakes(f.sides...)) == 0:
		lines = append(lines, style.Say("no-own-mistake", "Name", f.Scene.Player(style, f.sides[0])))
	}
	for i, turn := range f.turns {
		lines = append(lines, view.Numeral(i)+" "+turn.played(style, f.Game), cmp.Or(turn.wrong.Brief(style), turn.swing(style)))
	}
	return text.Lines(lines...)
}

// accuracy gives each side's, with a count of its marks.
func (f findings) accuracy(style view.Style) string {
	var sides []string
	for _, side := range []engine.Side{engine.Red, engine.Black} {
		accuracy, moved := f.Accuracy(side)
		if !moved {
			continue
		}
		earned := map[record.Mark]int{}
		for ply := range f.Game.Plies() {
			if j := f.Judge(ply); j.Side == side {
				earned[j.Mark]++
			}
		}
		words := fmt.Sprintf("%s %.0f%%", f.Scene.Player(style, side), accuracy)
		for _, mark := range []record.Mark{record.Good, record.Mistake, record.Blunder} {
			if earned[mark] > 0 {
				words += fmt.Sprintf(" %s×%d", mark, earned[mark])
			}
		}
		sides = append(sides, words)
	}
	return style.Say("accuracy", "Marks", style.List(sides))
}

func (e explanation) played(style view.Style, game *engine.Game) string {
	return style.Say("turning-point", "Round", view.Round(game, e.Ply), "Side", view.SideName(e.Side),
		"Played", style.MarkedName(e.position, e.Played, view.Marks{e.Mark}.At(0)))
}

func (e explanation) swing(style view.Style) string {
	return style.Advantage(e.Before) + " → " + style.Advantage(e.After)
}

// better names the best move, and what it achieves.
func (e explanation) better(style view.Style) string {
	return text.Lines(style.Say("better-was", "Best", style.MoveName(e.position, e.Best)), e.right.Full(style))
}

func (f findings) turnButtons(style view.Style) []chat.Button {
	buttons := make([]chat.Button, len(f.turns))
	for i, turn := range f.turns {
		buttons[i] = reviewStep.New(view.Numeral(i)+" "+style.MoveLabel(turn.position, turn.Played), f.Scene.Subject(), &turn.Ply)
	}
	return buttons
}

func (f findings) retryButtons(style view.Style) (buttons []chat.Button) {
	for _, side := range f.sides {
		if mistakes := f.Mistakes(side); len(mistakes) > 0 {
			label := style.Say("button-retry-all", "Side", view.SideName(side), "Count", len(mistakes))
			buttons = append(buttons, view.Styled(retryButton.New(label, button.Subject{ID: f.GameID, Revision: int64(mistakes[0].Ply)}), chat.Primary))
		}
	}
	return buttons
}

// turn shows the board before a move of a finished review, with the
// played and the better move as arrows.
func (f findings) turn(v view.Viewer, turn explanation) view.Draft {
	style, game := v.Style, f.Scene.Subject()
	words := text.Lines(f.Scene.Title(style), text.Facts(turn.played(style, f.Game), turn.swing(style)), turn.wrong.Full(style),
		turn.better(style), style.Say("arrow-key"))
	draft := style.Illustrate(words, style.Board(turn.position, v.Bottom)).Showing(f.Scene.BoardID())
	draft.Board.Arrows = []render.Arrow{{Move: turn.Best, Style: render.Best}, {Move: turn.Played, Style: render.Mistake}}
	draft.Board.Numbered = true
	draft.Buttons = append(view.Rows(f.turnButtons(style), 1, 1), []chat.Button{
		reviewStep.New(style.Say("button-back"), game, nil),
		button.Analyze.New(style.Say("button-analyze"), game, button.Look{Ply: &turn.Ply, Bottom: &v.Bottom}),
		v.StudyButton(scene.RecordSource, f.GameID, turn.Ply),
		button.PlayOn.New(style.Say("button-play-on"), game, turn.Ply),
	})
	return draft
}
