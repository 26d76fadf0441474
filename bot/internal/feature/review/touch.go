package review

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/render"
	"xiangqibot/store"
)

// boardFor is the feature's [command.Feature.Board]: the game to step through, with the judgement of each move.
func boardFor(r *command.Request, id view.BoardID) (view.Board, error) {
	g, err := r.Game(id.ID)
	if err != nil {
		return view.Board{}, err
	}
	review, err := load(r.Tx, g)
	if errors.Is(err, store.ErrNotFound) {
		err = text.Refuse("card-is-gone")
	}
	if err != nil {
		return view.Board{}, err
	}
	f, err := review.findingsFor(r.Tx, r.Member.ID)
	if err != nil {
		return view.Board{}, err
	}
	v, plies := review.Scene.SeenBy(r.Member.ID, r.Style), f.Game.Plies()
	board := view.Board{
		ID: id, Viewer: v, Title: f.heading(v.Style), Text: f.words(v.Style), Picture: v.BoardAt(f.Game, plies, v.Bottom),
		Course: &view.Course{Game: f.Game, Ply: plies, Stops: make([]view.Stop, plies+1)},
	}
	for ply, chances := range f.RedChances() {
		board.Course.Stops[ply].RedChances = &chances
	}
	if !f.Done() {
		return board, nil
	}
	board.Buttons = view.Rows(f.retryButtons(v.Style), 1, 1)
	for ply := 0; ply < plies && err == nil; ply++ {
		err = f.annotate(r.Tx, v, board.Course.Stops, ply)
	}
	return board, errors.Join(err, fairplay.Check(r.Tx, positions(f.Game)...))
}

// annotate shows the best move before the move at a ply, and what was wrong with that one after it.
func (f findings) annotate(tx *store.Tx, v view.Viewer, stops []view.Stop, ply int) error {
	j, before, after := f.Judge(ply), &stops[ply], &stops[ply+1]
	words, arrows := f.outlook(v.Style, ply)
	before.Words, before.Arrows = text.Lines(before.Words, words), arrows
	before.Buttons = append(before.Buttons,
		button.Analyze.New(v.Say("button-analyze"), f.Scene.Subject(), button.Look{Ply: &ply, Bottom: &v.Bottom}),
		v.StudyButton(scene.RecordSource, f.GameID, ply))
	if after.Sign = (view.Marks{j.Mark}).At(0); !j.IsFaulty() {
		return nil
	}
	after.Erred = slices.Contains(f.sides, j.Side)
	turn, err := f.explain(tx, ply)
	before.Arrows = append(before.Arrows, render.Arrow{Move: j.Played, Style: render.Mistake})
	after.Words, after.Buttons = text.Lines(turn.played(v.Style), turn.full(v.Style), turn.better(v.Style)), f.lineButtons(v.Style, turn)
	return err
}
