package command

import (
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// change applies a step to the running game that the request is meant for, and answers with its card.
func (c *call) change(action button.Action, step func(*play.Game) error, filters ...filter) (answer, error) {
	g, err := c.running(action, filters...)
	if err != nil {
		return answer{}, err
	}
	return cardOf(g), step(g)
}

func (c *call) undo() (answer, error) {
	return c.change(button.Undo, c.Undo, (*play.Game).AllowsTakeback)
}

func (c *call) redo() (answer, error) {
	return c.change(button.Redo, c.Redo, func(g *play.Game) bool { return g.Kind == store.AgainstBot && len(g.Undone) > 0 })
}

func (c *call) offerDraw() (answer, error) { return c.change(button.Draw, c.OfferDraw) }
func (c *call) claim() (answer, error)     { return c.change(button.Claim, c.Claim) }
func (c *call) giveTime() (answer, error)  { return c.change(button.GiveTime, c.GiveTime) }

func (c *call) resign() (answer, error) {
	return c.change(button.AskResign, func(g *play.Game) error {
		// Where the question is on the card, the opponent can reach its button too.
		if side, plays := g.SideOf(c.MemberID); plays && c.Pressed() && c.press.Argument != side.String() {
			return text.Refuse("not-your-button")
		}
		return c.Resign(g)
	})
}

func (c *call) askToResign() (answer, error) {
	g, err := c.named()
	if err != nil {
		return answer{}, err
	}
	if err := c.CheckPlayer(g); err != nil {
		return answer{}, err
	}
	side, _ := g.SideOf(c.MemberID)
	return c.showStep(g, func(scene *view.Scene, viewer view.Viewer) (view.Draft, error) {
		return scene.ResignQuestion(viewer, side), nil
	})
}

func (c *call) accept() (answer, error) {
	return c.respond(button.Accept, c.Accept, func() ([]*play.Game, error) {
		open, err := play.OpenChallenges(c.Tx, c.Server.ID)
		return narrow(open, func(g *play.Game) bool { return g.CreatorID != c.MemberID }), err
	})
}

func (c *call) decline() (answer, error) {
	return c.respond(button.Decline, c.Decline, func() ([]*play.Game, error) {
		own, err := play.GamesOf(c.Tx, c.MemberID, store.Challenged)
		return slices.DeleteFunc(own, func(g *play.Game) bool { return !c.visible(g) }), err
	})
}

// respond answers the one thing that waits for the member or, with nothing
// waiting, one of the other challenges that the step could be meant for.
func (c *call) respond(action button.Action, step func(*play.Game) error, others func() ([]*play.Game, error)) (answer, error) {
	g, err := c.named()
	if g == nil && err == nil {
		g, err = c.waiting(action, others)
	}
	if err != nil {
		return answer{}, err
	}
	return cardOf(g), step(g)
}

func (c *call) waiting(action button.Action, others func() ([]*play.Game, error)) (*play.Game, error) {
	games, err := c.unfinished(c.Member)
	if err != nil {
		return nil, err
	}
	games = slices.DeleteFunc(games, func(g *play.Game) bool { return !g.Asks(c.Member) })
	if len(games) == 0 {
		if games, err = others(); err != nil {
			return nil, err
		}
	}
	if len(games) == 0 {
		return nil, text.Refuse("nothing-to-answer")
	}
	return single(narrow(games, c.here), action)
}

func (c *call) void() (answer, error) {
	g, err := c.named()
	if err != nil {
		return answer{}, err
	}
	if g == nil {
		return answer{}, text.Refuse("void-needs-number")
	}
	return cardOf(g), c.Void(g)
}
