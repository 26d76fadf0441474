package command

import (
	"context"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/view"
)

const animationCost = 3 * time.Second

// studying says how a replay, review or analysis is shown. Opened by a command
// it is for the channel. A card's buttons are there for every onlooker, so what
// they open is private where it can be.
func (c *call) studying(opens bool) (style view.Style, private bool) {
	if c.MessagePrivate || opens && c.Pressed() && c.Traits.PrivateReplies && !c.Place.Private() {
		return c.Style, true
	}
	return c.publicStyle(), false
}

// student is studying for a game, whose player has their own side at the bottom in private.
func (c *call) student(scene *view.Scene, opens bool) (viewer view.Viewer, private bool) {
	style, private := c.studying(opens)
	if private || c.Place.Private() {
		return scene.SeenBy(c.MemberID, style), private
	}
	return view.Viewer{Style: style, Bottom: scene.Channel().Bottom}, false
}

// study answers with a new message, or with a step in the pressed one.
func study(draft view.Draft, private, opens bool) answer {
	draft.Private = private
	if opens {
		return say(draft)
	}
	return replace(draft)
}

func (c *call) replay() (answer, error) {
	scene, err := c.lookAt(button.Replay)
	if err != nil {
		return answer{}, err
	}
	opens := c.press.Action != button.ReplayStep
	viewer, private := c.student(scene, opens)
	return study(scene.Replay(viewer, view.PlyOf(c.press.Argument)), private, opens), nil
}

// plyOf returns the ply that the pressed button names, within a game as it now stands.
func (c *call) plyOf(g *play.Game) int {
	return min(max(view.PlyOf(c.press.Argument), 0), len(g.Moves))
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
