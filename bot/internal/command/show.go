package command

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

func (c *call) board() (answer, error) {
	position, err := c.readFEN()
	if err != nil {
		return answer{}, err
	}
	if position != nil {
		return say(view.SetUp(c.publicStyle(), *position)), nil
	}
	g, err := c.gameToShow()
	if err != nil {
		return answer{}, err
	}
	if _, plays := g.SideOf(c.MemberID); plays || g.State == store.Challenged {
		return newCardOf(g), nil
	}
	// An onlooker gets a picture, and the players' card stays where it is.
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	viewer := view.Viewer{Style: c.publicStyle(), Bottom: scene.Channel().Bottom}
	if g.Kind == store.Imported {
		return say(scene.Replay(viewer, len(g.Moves))), nil
	}
	draft := scene.Draw(viewer)
	draft.Menu, draft.Buttons = nil, nil
	return say(draft), nil
}

func (c *call) gameToShow() (*play.Game, error) {
	member, err := c.subject()
	if err != nil {
		return nil, err
	}
	games, err := c.candidates(member)
	if err != nil {
		return nil, err
	}
	if len(games) > 0 {
		return single(games, button.Show)
	}
	g, err := c.latest(member, button.Show)
	if _, refused := errors.AsType[*text.Refusal](err); refused && member.ID != c.MemberID {
		return nil, text.Refuse("has-not-played", "Name", member.Name)
	}
	return g, err
}

// lookAt returns the scene of the game that a command to look at one is meant for.
func (c *call) lookAt(action button.Action) (*view.Scene, error) {
	g, err := c.latest(c.Member, action)
	if err != nil {
		return nil, err
	}
	return c.scene(g)
}

func (c *call) moveList() (answer, error) {
	scene, err := c.lookAt(button.Moves)
	if err != nil {
		return answer{}, err
	}
	return say(scene.MoveList(c.publicStyle())), nil
}

func (c *call) export() (answer, error) {
	scene, err := c.lookAt(button.Export)
	if err != nil {
		return answer{}, err
	}
	draft, err := scene.Export(c.publicStyle())
	// A button is there for every onlooker to press, so its file is kept out of the channel.
	draft.Private = c.Pressed()
	return say(draft), err
}

func (c *call) inbox() (answer, error) {
	member, err := c.subject()
	if err != nil {
		return answer{}, err
	}
	games, err := c.unfinished(member)
	if err != nil {
		return answer{}, err
	}
	open, err := play.OpenChallenges(c.Tx, c.Server.ID)
	if err != nil {
		return answer{}, err
	}
	if member.ID == c.MemberID {
		games = append(games, slices.DeleteFunc(open, func(g *play.Game) bool { return g.CreatorID == c.MemberID })...)
	}
	scenes := make([]*view.Scene, len(games))
	for i, g := range games {
		if scenes[i], err = c.scene(g); err != nil {
			return answer{}, err
		}
	}
	return say(view.Inbox(c.Style, member, scenes)), nil
}

func (c *call) rank() (answer, error) {
	member, err := c.subject()
	if err != nil {
		return answer{}, err
	}
	standings, err := view.LoadStandings(c.Tx, c.Server.ID, member)
	if err != nil {
		return answer{}, err
	}
	if c.Place.Private() {
		return say(view.Note(standings.Record(c.Style))), nil
	}
	return say(standings.Draft(c.publicStyle())), nil
}
