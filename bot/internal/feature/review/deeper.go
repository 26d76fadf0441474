package review

import (
	"context"
	"time"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

const (
	// One press of Deeper searches deeperPlies further, or for deeperTime.
	deeperPlies = 4
	deeperTime  = 30 * time.Second
)

// deepen searches on from a kept analysis, for as long as nobody else needs the engine.
func (f feature) deepen(r *command.Request) (command.Answer, error) {
	place := deeperButton.Of(r.Press)
	earlier, err := keptAnalysis(r, place.AnalysisID)
	if err != nil {
		return command.Answer{}, err
	}
	if f.Pool.Crowded() {
		return command.Answer{}, text.Refuse("no-idle-core")
	}
	display := r.Display(false)
	viewer := view.Viewer{Style: display.Style, Bottom: place.bottom(earlier.Position.Turn())}
	limits := coach.AnalysisLimits
	limits.Time, limits.Depth = deeperTime, 0
	if earlier.Depth > 0 {
		limits.Depth = earlier.Depth + deeperPlies
	}
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		found, err := share.SearchWhileIdle(ctx, earlier.Game, limits)
		deeper := err == nil && found.Depth > earlier.Depth
		if deeper {
			found, err = reason.Search(share.Search).LengthenAll(ctx, earlier.Game, found)
		}
		return command.Write(func(r *command.Request) (command.Answer, error) {
			// The whole time was charged first, so that nobody goes past their quota.
			if err := f.Quota.Correct(r.Tx, r.Member.ID, min(share.Used-deeperTime, 0), r.Now); err != nil {
				return command.Answer{}, err
			}
			analysis, err := keptAnalysis(r, earlier.ID)
			remark := viewer.Say("no-deeper")
			if deeper {
				analysis, err = coach.KeepAnalysis(r.Tx, earlier.Game, found, r.Now)
				remark = ""
			}
			if err != nil {
				return command.Answer{}, err
			}
			return display.Show(analysisView{analysis, viewer}.overview(remark)), nil
		}), err
	}
	return command.Later(command.Work{Audience: display.Audience, Cost: deeperTime, Do: do}), r.Share().Admit(r.Tx, earlier.Position)
}
