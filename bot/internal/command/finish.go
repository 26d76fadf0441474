package command

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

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

func (c *call) claim() (answer, error) { return c.change(button.Claim, c.Claim) }

func (c *call) giveTime() (answer, error) { return c.change(button.GiveTime, c.GiveTime) }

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
