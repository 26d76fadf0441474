package command

import (
	"context"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/view"
)

const animationCost = 3 * time.Second

func (c *call) replay() (answer, error) {
	scene, err := c.lookAt(button.Replay)
	if err != nil {
		return answer{}, err
	}
	opens := c.press.Action != button.ReplayStep
	viewer, private := c.student(scene, opens)
	return study(scene.Replay(viewer, view.PlyOf(c.press.Argument)), private, opens), nil
}

// playOn starts a game against the bot from a point in another, with the member to move.
func (c *call) playOn() (answer, error) {
	g, err := c.named()
	if err != nil {
		return answer{}, err
	}
	start := g.Course.PositionAt(c.plyOf(g))
	return c.started(c.PlayBot(play.BotTerms{Side: start.Turn(), Start: &start}))
}

func (c *call) animate() (answer, error) {
	scene, err := c.lookAt(button.Animate)
	if err != nil {
		return answer{}, err
	}
	viewer, private := c.student(scene, false)
	return afterwards(private, func(ctx context.Context) (answer, error) {
		release, err := c.takeWorkbench(ctx)
		if err != nil {
			return answer{}, err
		}
		defer release()
		draft, err := scene.Animation(viewer)
		return study(draft, private, true), err
	}), c.charge(animationCost)
}
