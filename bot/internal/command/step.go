package command

import (
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (c *call) pick() (answer, error) {
	g, err := c.onTurn()
	if err != nil {
		return answer{}, err
	}
	return c.showStep(g, func(scene *view.Scene, viewer view.Viewer) (view.Draft, error) {
		from, err := engine.ParseSquare(c.press.Argument)
		pad, movable := scene.Pad(viewer, from)
		if err != nil || !movable {
			return pad, text.Refuse("unknown-button")
		}
		return pad, nil
	})
}

// back leaves a step for the card, or for a private one where the step was private.
func (c *call) back() (answer, error) {
	g, err := c.named()
	if err != nil {
		return answer{}, err
	}
	if _, plays := g.SideOf(c.MemberID); !plays {
		return answer{}, text.Refuse("not-your-game", "Game", g.ID)
	}
	if c.MessagePrivate {
		return c.showStep(g, func(scene *view.Scene, viewer view.Viewer) (view.Draft, error) { return scene.Draw(viewer), nil })
	}
	return cardOf(g), nil
}

// showStep shows something on the way to a change: a pad, a preview, a question.
func (c *call) showStep(g *play.Game, draw func(*view.Scene, view.Viewer) (view.Draft, error)) (answer, error) {
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	viewer, private := c.viewerOfStep(scene)
	draft, err := draw(scene, viewer)
	return c.step(draft, private), err
}

// viewerOfStep decides whether a step is the member's alone or happens on the
// card. An opponent should not watch a piece being picked up.
func (c *call) viewerOfStep(scene *view.Scene) (viewer view.Viewer, private bool) {
	onOwnCard := scene.Kind == store.AgainstBot && c.Pressed()
	if c.Place.Private() || c.MessagePrivate || c.Traits.PrivateReplies && !onOwnCard {
		return scene.SeenBy(c.MemberID, c.Style), true
	}
	return scene.Channel(), false
}

// step sends a private step as a reply the first time, and otherwise replaces what was pressed.
func (c *call) step(draft view.Draft, private bool) answer {
	draft.Private = private && !c.Place.Private()
	if draft.Private && !c.MessagePrivate {
		return say(draft)
	}
	return replace(draft)
}

// stale answers a press on a button that its game has moved on from: with
// today's board, and without a second live card.
func (c *call) stale(g *play.Game) (answer, error) {
	if g.Card.Message == string(c.Message) && g.Card.ChannelID == c.Channel.ID {
		return cardOf(g), nil
	}
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	viewer, private := c.viewerOfStep(scene)
	if !private && c.Traits.PrivateReplies {
		viewer, private = scene.SeenBy(c.MemberID, c.Style), true
	}
	draft := scene.Draw(viewer)
	if draft.Board != nil {
		draft.Text = text.Lines(viewer.Say("stale"), draft.Text)
	}
	if !private {
		draft.Menu, draft.Buttons = nil, nil
	}
	return c.step(draft, private), nil
}
