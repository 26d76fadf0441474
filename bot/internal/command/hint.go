package command

import (
	"context"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

func (c *call) hint() (answer, error) {
	if attempt, err := c.attemptMeant(nil); err != nil {
		return answer{}, err
	} else if attempt != nil {
		attempt.Hint()
		return c.showAttempt(attempt)
	}
	againstBot := func(g *play.Game) bool { return g.Kind == store.AgainstBot }
	g, err := c.running(button.Hint, againstBot)
	if err != nil {
		return answer{}, err
	}
	if !againstBot(g) {
		return answer{}, text.Refuse("no-hints-between-members")
	}
	if err := c.CheckTurn(g); err != nil {
		return answer{}, err
	}
	if err := c.admit(coach.HintLimits.Time, g.Course.Position()); err != nil {
		return answer{}, err
	}
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	return afterwards(true, func(ctx context.Context) (answer, error) {
		found, err := c.coachSearch(c.Server.ID, c.MemberID)(ctx, g.Course, coach.HintLimits)
		if err != nil {
			return answer{}, err
		}
		return say(scene.Hint(scene.SeenBy(c.MemberID, c.Style), found)), nil
	}), c.NoteHint(g)
}
