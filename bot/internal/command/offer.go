package command

import (
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

func (c *call) undo() (answer, error) {
	return c.change(button.Undo, c.Undo, (*play.Game).AllowsTakeback)
}

func (c *call) redo() (answer, error) {
	return c.change(button.Redo, c.Redo, func(g *play.Game) bool { return g.Kind == store.AgainstBot && len(g.Undone) > 0 })
}

func (c *call) offerDraw() (answer, error) { return c.change(button.Draw, c.OfferDraw) }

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
