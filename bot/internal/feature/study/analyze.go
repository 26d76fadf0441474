package study

import (
	"context"
	"errors"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

func analyze(r *command.Request, s *study) (command.Answer, error) {
	game := s.course()
	switch {
	case s.live != nil:
		// The gate guards only a game's next move, and a study reaches further.
		return command.Answer{}, text.Refuse("study-after-the-game", "Game", s.live.ID)
	case game.Outcome().Over():
		return command.Answer{}, text.Refuse("position-is-over")
	}
	s.panel, s.page = analysisPanel, 0
	if _, err := s.analysis(r.Tx); err == nil {
		return s.store(r, false)
	}
	save, err := s.saver(r, false)
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		found, err := reason.Search(share.Search).Lines(ctx, game, coach.AnalysisLimits)
		return command.Write(func(r *command.Request) (command.Answer, error) {
			analysis, err := coach.KeepAnalysis(r.Tx, game, found, r.Now)
			if err != nil {
				return command.Answer{}, err
			}
			s.analysisID = analysis.ID
			return save(r)
		}), err
	}
	if err == nil {
		err = r.Share().Admit(r.Tx, game.Position())
	}
	return command.Later(command.Work{Audience: s.audience(), Cost: coach.AnalysisLimits.Time, Do: do}), err
}

// analysis returns the engine's lines for the place shown, as far as fair play allows just now.
func (s *study) analysis(tx *store.Tx) (*coach.Analysis, error) {
	analysis, err := coach.LoadAnalysis(tx, s.analysisID)
	if errors.Is(err, store.ErrNotFound) || err == nil && analysis.Position != s.course().Position() {
		return nil, text.Refuse("study-analysis-is-gone")
	}
	return analysis, err
}

// addBestLine puts one of the engine's lines in the tree, and shows its first move.
func addBestLine(r *command.Request, s *study) error {
	analysis, err := s.analysis(r.Tx)
	if err != nil {
		return err
	}
	line := lineButton.Of(r.Press)
	if line >= len(analysis.Lines) {
		return text.Refuse("unknown-button")
	}
	ply := len(s.path)
	if err := s.play(analysis.Lines[line].Moves...); err != nil {
		return err
	}
	s.goTo(s.path[:ply+1])
	return nil
}
