package review

import (
	"cmp"
	"context"
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func analyze(r *command.Request) (command.Answer, error) {
	if r.GivesPicture() {
		return r.As("setup", nil)
	}
	game, bottom, err := gameToAnalyze(r)
	if err != nil {
		return command.Answer{}, err
	}
	if game.Outcome().Over() {
		return command.Answer{}, text.Refuse("position-is-over")
	}
	display := r.Display(true)
	viewer := view.Viewer{Style: display.Style, Bottom: *cmp.Or(button.Analyze.Of(r.Press).Bottom, &bottom)}
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		found, err := reason.Search(share.Search).Lines(ctx, game, coach.AnalysisLimits)
		return command.Write(func(r *command.Request) (command.Answer, error) {
			analysis, err := coach.KeepAnalysis(r.Tx, game, found, r.Now)
			if err != nil {
				return command.Answer{}, err
			}
			return display.Show(analysisView{analysis, viewer}.overview("")), nil
		}), err
	}
	return command.Later(command.Work{Audience: display.Audience, Cost: coach.AnalysisLimits.Time, Do: do}), r.Share().Admit(r.Tx, game.Position())
}

// gameToAnalyze returns a FEN, or a finished game up to the pressed ply or to
// its last position that had a move to find, with the side that is shown at the bottom.
func gameToAnalyze(r *command.Request) (*engine.Game, engine.Side, error) {
	position, err := r.Args.Position()
	if err != nil {
		return nil, engine.Red, err
	}
	if position != nil {
		return engine.NewGame(*position), r.Args.Side(engine.Red), nil
	}
	g, err := r.FinishedGame()
	if err != nil {
		return nil, engine.Red, err
	}
	s, err := scene.Load(r.Tx, g)
	if err != nil {
		return nil, engine.Red, err
	}
	bottom := r.Display(true).Viewer(s).Bottom
	if ply := button.Analyze.Of(r.Press).Ply; ply != nil {
		return g.Course.Truncated(min(*ply, len(g.Moves))), bottom, nil
	}
	game, err := beforeTheEnd(g.Course)
	return game, bottom, err
}

func beforeTheEnd(played *engine.Game) (*engine.Game, error) {
	if !played.Outcome().Over() {
		return played, nil
	}
	// A record may go on after the rules have ended the game, so the end is looked for from the start.
	game := engine.NewGame(played.Start())
	for _, move := range played.Moves() {
		if err := game.Play(move); err != nil || game.Outcome().Over() {
			return game.Truncated(game.Plies() - 1), err
		}
	}
	return game, nil
}

func keptAnalysis(r *command.Request, id int64) (*coach.Analysis, error) {
	analysis, err := coach.LoadAnalysis(r.Tx, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, text.Refuse("analysis-is-gone")
	}
	return analysis, err
}

func stepAnalysis(r *command.Request) (command.Answer, error) {
	place := lineStep.Of(r.Press)
	analysis, err := keptAnalysis(r, place.AnalysisID)
	if err != nil {
		return command.Answer{}, err
	}
	// A button that names no side is on a board that has the side to move at the bottom.
	display, bottom := r.Display(false), place.bottom(analysis.Position.Turn())
	shown := analysisView{analysis, view.Viewer{Style: display.Style, Bottom: bottom}}
	if place.Line >= 1 && place.Line <= len(analysis.Lines) {
		return display.Show(shown.along(place.Line-1, place.Ply)), nil
	}
	return display.Show(shown.overview("")), nil
}
