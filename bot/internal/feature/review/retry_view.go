package review

import (
	"cmp"
	"fmt"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

func (t retry) draft(r *command.Request) view.Draft { return t.task(r.Style, "") }

// place returns the heading, and the side's next mistake if it made another.
func (t retry) place(style view.Style) (heading string, next []Error) {
	if t.revising {
		return text.Facts(notebook.Heading(style.Printer), t.Scene.ShortTitle(style)), nil
	}
	all := t.Errors(t.Side)
	next = slices.DeleteFunc(slices.Clone(all), func(e Error) bool { return e.Ply <= t.Ply })
	return retries.Mark + text.Facts(t.Scene.ShortTitle(style), fmt.Sprintf("%d/%d", len(all)-len(next), len(all))), next
}

// task asks for a better move than the one played, after a remark on the last try.
func (t retry) task(style view.Style, remark string) view.Draft {
	heading, _ := t.place(style)
	words := text.Lines(heading, t.played(style), cmp.Or(remark, text.Lines(cmp.Or(t.wrong.Brief(style), t.answer(style)), style.Say("retry-task"))))
	draft := t.State().Illustrate(style, words, style.BoardAt(t.Game, t.Ply, t.Side))
	draft.Board.Arrows = []render.Arrow{{Move: t.Played, Style: render.Mistake}}
	draft.Buttons = [][]chat.Button{{retryShowAnswer.New(style.Say("button-retry-answer"), t.State().Subject())}}
	return draft
}

// solution shows a good move made, and the way on.
func (t retry) solution(style view.Style, move engine.Move, words string) view.Draft {
	heading, next := t.place(style)
	onward := button.Review.New(style.Say("button-review"), t.Scene.Subject())
	switch {
	case t.revising:
		onward = view.Styled(button.PuzzleOpen.New(style.Say("button-next-puzzle"), ""), chat.Primary)
	case len(next) > 0:
		onward = view.Styled(retryStep.New(style.Say("button-retry-next"), button.Subject{ID: t.GameID, Revision: int64(next[0].Ply)}), chat.Primary)
	default:
		words = text.Lines(words, style.Say("retry-last"))
	}
	draft := t.State().Illustrate(style, text.Lines(heading, words), style.BoardAt(view.PlayOut(t.position, []engine.Move{move}), 1, t.Side))
	draft.Buttons = [][]chat.Button{{
		onward,
		view.Viewer{Style: style, Bottom: t.Side}.StudyButton(scene.RecordSource, t.GameID, t.Ply),
		button.PlayOn.New(style.Say("button-play-on"), t.Scene.Subject(), t.Ply),
	}}
	return draft
}
