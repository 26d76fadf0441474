package command

import (
	"context"
	"errors"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (c *call) analyze() (answer, error) {
	game, err := c.gameToAnalyze()
	if err != nil {
		return answer{}, err
	}
	if game.Outcome().Over() {
		return answer{}, text.Refuse("position-is-over")
	}
	style, private := c.studying(true)
	return afterwards(private, func(ctx context.Context) (answer, error) {
		found, err := c.coachSearch(c.Server.ID, c.MemberID)(ctx, game, coach.AnalysisLimits)
		if err != nil {
			return answer{}, err
		}
		return c.resume(ctx, func() (answer, error) {
			analysis, err := coach.KeepAnalysis(c.Tx, game.Position(), found.Lines, c.Desk.Now)
			if err != nil {
				return answer{}, err
			}
			return study(view.Analysis(style, analysis), private, true), nil
		})
	}), c.admit(coach.AnalysisLimits.Time, game.Position())
}

// gameToAnalyze returns a FEN, or a finished game up to the pressed ply or to
// its last position that had a move to find.
func (c *call) gameToAnalyze() (*engine.Game, error) {
	position, err := c.readFEN()
	if err != nil {
		return nil, err
	}
	if position != nil {
		return engine.NewGame(*position), nil
	}
	g, err := c.finished()
	if err != nil {
		return nil, err
	}
	if c.press.Argument != "" {
		return g.Course.Truncated(c.plyOf(g)), nil
	}
	// A record may go on for a while after the rules have ended the game.
	game := g.Course
	for game.Plies() > 0 && game.Outcome().Over() {
		game = game.Truncated(game.Plies() - 1)
	}
	return game, nil
}

func (c *call) stepAnalysis() (answer, error) {
	analysis, err := coach.LoadAnalysis(c.Tx, c.press.Game)
	if errors.Is(err, store.ErrNotFound) {
		return answer{}, text.Refuse("analysis-is-gone")
	} else if err != nil {
		return answer{}, err
	}
	style, private := c.studying(false)
	draft := view.Analysis(style, analysis)
	if line := int(c.press.Revision); line >= 1 && line <= min(len(analysis.Lines), coach.AnalysisLimits.Lines) {
		draft = view.AnalysisLine(style, analysis, line-1, view.PlyOf(c.press.Argument))
	}
	return study(draft, private, false), nil
}
