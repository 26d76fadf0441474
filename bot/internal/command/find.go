package command

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A whichGame asks the member to choose between games that a command fits equally.
type whichGame struct {
	games  []*play.Game
	action button.Action
	// argument gives each game's button its argument. It may be nil.
	argument func(*play.Game) string
}

func (*whichGame) Error() string { return "several games fit" }

// A filter keeps the games that a command is most likely meant for.
type filter func(*play.Game) bool

// numbered returns a game by its number, if it may be seen from here.
func (c *call) numbered(id int64) (*play.Game, error) {
	g, err := play.Load(c.Tx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !c.visible(g) {
		return nil, text.Refuse("no-such-game", "Game", id)
	}
	return g, err
}

// visible keeps servers apart: a game shows in its own, and in its players' private chats.
func (c *call) visible(g *play.Game) bool {
	_, plays := g.SideOf(c.MemberID)
	mine := plays || g.CreatorID == c.MemberID || g.Invites(c.Member)
	return g.ServerID == c.Server.ID || c.Place.Private() && mine
}

// number returns the game that the request names: by a button, by its number,
// or by replying to any message that shows it.
func (c *call) number() (id int64, named bool) {
	if c.Pressed() {
		return c.press.Game, true
	}
	if _, given := c.args[gameOption.Name]; given {
		return c.args.number(gameOption.Name), true
	}
	id = view.GameIn(c.Quoted)
	return id, id != 0
}

// named returns the game that the request names, or nil.
func (c *call) named() (*play.Game, error) {
	if id, named := c.number(); named {
		return c.numbered(id)
	}
	return nil, nil
}

// unfinished returns those of a member's games and challenges that show from here.
func (c *call) unfinished(member store.Member) ([]*play.Game, error) {
	games, err := play.UnfinishedGames(c.Tx, member)
	return slices.DeleteFunc(games, func(g *play.Game) bool { return !c.visible(g) }), err
}

// candidates returns the game that the request names, or else the nearest of a
// member's running games: those in this channel, or else all.
func (c *call) candidates(member store.Member) ([]*play.Game, error) {
	if g, err := c.named(); g != nil || err != nil {
		return []*play.Game{g}, err
	}
	games, err := c.unfinished(member)
	games = slices.DeleteFunc(games, func(g *play.Game) bool { return g.State != store.Playing })
	return narrow(games, c.here), err
}

func (c *call) here(g *play.Game) bool { return g.In(c.Channel.ID) }

// narrow applies each filter in turn, passing over any that would leave no game.
func narrow(games []*play.Game, filters ...filter) []*play.Game {
	for _, keep := range filters {
		if kept := slices.DeleteFunc(slices.Clone(games), func(g *play.Game) bool { return !keep(g) }); len(kept) > 0 {
			games = kept
		}
	}
	return games
}

// single returns the only game. With several it asks which, by buttons for an action.
func single(games []*play.Game, action button.Action) (*play.Game, error) {
	switch len(games) {
	case 0:
		return nil, text.Refuse("no-game")
	case 1:
		return games[0], nil
	}
	return nil, &whichGame{games: games, action: action}
}

// running returns the game that a command to change one is meant for.
func (c *call) running(action button.Action, filters ...filter) (*play.Game, error) {
	games, err := c.candidates(c.Member)
	if err != nil {
		return nil, err
	}
	return single(narrow(games, filters...), action)
}

// latest returns the game that a command to look at one is meant for: one
// running here, the last one here, one running elsewhere, or the last of all.
func (c *call) latest(member store.Member, action button.Action) (*play.Game, error) {
	games, err := c.candidates(member)
	if err != nil {
		return nil, err
	}
	if _, named := c.number(); named || slices.ContainsFunc(games, c.here) {
		return single(games, action)
	}
	if last, err := c.last(member, c.Channel.ID); last != nil || err != nil {
		return last, err
	}
	if len(games) == 0 {
		if last, err := c.last(member, 0); last != nil || err != nil {
			return last, err
		}
	}
	return single(games, action)
}

// finished returns the game that a command to study one is meant for. Games
// still running stand in the way only if they are newer than the last to end here.
func (c *call) finished() (*play.Game, error) {
	g, err := c.latest(c.Member, button.Show)
	running := []*play.Game{g}
	if which, several := errors.AsType[*whichGame](err); several {
		running = which.games
	} else if err != nil || g.State == store.Over {
		return g, err
	}
	newest := slices.MaxFunc(running, func(a, b *play.Game) int { return a.UpdatedAt.Compare(b.UpdatedAt) })
	if _, named := c.number(); !named {
		last, err := c.last(c.Member, c.Channel.ID)
		if err != nil || last != nil && last.UpdatedAt.After(newest.UpdatedAt) {
			return last, err
		}
	}
	return nil, text.Refuse("study-after-the-game", "Game", newest.ID)
}

// last returns the game that a member last finished or imported, or nil.
func (c *call) last(member store.Member, channelID int64) (*play.Game, error) {
	stored, err := c.Tx.LastGame(member.ID, channelID)
	if err != nil {
		return nil, unlessMissing(err)
	}
	g, err := play.Replay(stored)
	if err != nil || !c.visible(g) {
		return nil, err
	}
	return g, nil
}

func (c *call) askWhich(which *whichGame) (answer, error) {
	whose, err := c.subject()
	if err != nil {
		whose = c.Member
	}
	draft := c.note("which-game")
	var buttons []chat.Button
	for _, g := range which.games[:min(len(which.games), view.MenuSize)] {
		scene, err := c.scene(g)
		if err != nil {
			return answer{}, err
		}
		var argument string
		if which.argument != nil {
			argument = which.argument(g)
		}
		buttons = append(buttons, scene.Button(scene.Label(c.Style, whose.ID), which.action, argument))
	}
	draft.Buttons = view.Rows(buttons, 5, 2)
	return say(draft), nil
}

// change applies a step to the running game that the request is meant for, and answers with its card.
func (c *call) change(action button.Action, step func(*play.Game) error, filters ...filter) (answer, error) {
	g, err := c.running(action, filters...)
	if err != nil {
		return answer{}, err
	}
	return cardOf(g), step(g)
}
