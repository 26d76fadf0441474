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
	"xiangqibot/render"
)

// summary shows a game's review: the chart so far while it runs, and then each
// side's accuracy and the turning points. It keeps the better moves back for the retries.
func (f findings) summary(style view.Style) view.Draft {
	chart := &render.Chart{RedChances: f.RedChances(), FirstTurn: f.Game.Start().Turn(), Pieces: style.PieceSet()}
	draft := view.Draft{Shows: f.Scene.BoardID(), Chart: chart, Alt: style.Say("chart-alt"), Excuse: style.NoAttachments()}
	// The lesser turning points give way where a caption has no room for them all.
	for {
		draft.Text = text.Lines(f.heading(style), f.words(style))
		if len(f.turns) <= 1 || chat.Length(draft.Text) <= chat.MaxCaption {
			break
		}
		f.turns = f.turns[:len(f.turns)-1]
	}
	if !f.Done() {
		return draft
	}
	for _, turn := range f.inOrder() {
		chart.Marked = append(chart.Marked, turn.Ply+1)
	}
	draft.Entrance = view.Entrance{Board: view.BoardID{Kind: cardKind, ID: f.GameID}, Printer: style.Printer}
	draft.Buttons = slices.Concat(view.Rows(f.turnButtons(style), 2, 3), view.Rows(slices.Concat(f.retryButtons(style), f.listButtons(style)), 1, 1), [][]chat.Button{{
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
	case len(f.people()) == 1 && len(f.turns) == 0:
		lines = append(lines, style.Say("no-mistake", "Name", f.Scene.Player(style, f.sides[0])))
	case len(f.turns) == 0:
		lines = append(lines, style.Say("no-turning-point"))
	case !slices.Contains(f.sides, f.turns[0].Side):
		lines = append(lines, style.Say("no-own-mistake", "Name", f.Scene.Player(style, f.sides[0])))
	}
	for i, turn := range f.inOrder() {
		lines = append(lines, view.Numeral(i)+" "+turn.played(style), turn.brief(style))
		if n := len(turn.repeats); n > 0 {
			lines = append(lines, style.Say("same-again", "Count", n, "Round", view.Round(f.Game, turn.repeats[n-1])))
		}
	}
	return text.Lines(lines...)
}

// inOrder returns the turning points in the order of play.
func (f findings) inOrder() []turn {
	return slices.SortedFunc(slices.Values(f.turns), func(a, b turn) int { return cmp.Compare(a.Ply, b.Ply) })
}

// accuracy gives each side's but the bot's.
func (f findings) accuracy(style view.Style) string {
	var sides []string
	for _, side := range f.people() {
		if accuracy, moved := f.Accuracy(side); moved {
			sides = append(sides, fmt.Sprintf("%s %.0f%%", f.Scene.Player(style, side), accuracy))
		}
	}
	if len(sides) == 0 {
		return ""
	}
	return style.Say("accuracy", "Marks", style.List(sides))
}

func (f findings) turnButtons(style view.Style) []chat.Button {
	buttons := make([]chat.Button, len(f.turns))
	for i, turn := range f.inOrder() {
		buttons[i] = reviewStep.New(view.Numeral(i)+" "+style.MoveLabel(turn.position, turn.Played), f.Scene.Subject(), &turn.Ply)
	}
	return buttons
}

func (f findings) retryButtons(style view.Style) (buttons []chat.Button) {
	for _, side := range f.sides {
		if mistakes := f.Errors(side); len(mistakes) > 0 {
			label := style.Say("button-retry-all", "Side", view.SideName(side), "Count", len(mistakes))
			buttons = append(buttons, view.Styled(retryButton.New(label, button.Subject{ID: f.GameID, Revision: int64(mistakes[0].Ply)}), chat.Primary))
		}
	}
	return buttons
}

// listButtons lead to the first mistake of each side that the summary does not speak of. Any mistake leads to the side's others.
func (f findings) listButtons(style view.Style) (buttons []chat.Button) {
	for _, side := range f.people() {
		if mistakes := f.Mistakes(side); len(mistakes) > 0 && !slices.ContainsFunc(f.turns, func(t turn) bool { return t.Side == side }) {
			label := style.Say("button-mistakes", "Side", view.SideName(side), "Count", len(mistakes))
			buttons = append(buttons, reviewStep.New(label, f.Scene.Subject(), &mistakes[0].Ply))
		}
	}
	return buttons
}
