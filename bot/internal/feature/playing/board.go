package playing

import (
	"errors"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

func isFEN(r *command.Request) bool {
	return r.Alone() && r.Upload() == nil && strings.Count(r.Text, "/") == 9
}

func board(r *command.Request) (command.Answer, error) {
	if r.Args.GivesPosition() || r.GivesPicture() {
		return r.As("setup", r.Args)
	}
	g, err := gameToShow(r)
	if err != nil {
		return command.Answer{}, err
	} else if g == nil {
		return r.As("setup", nil)
	}
	if _, plays := g.SideOf(r.Member.ID); plays || g.State == game.Challenged {
		return r.ShowGameAnew(g), nil
	}
	// An onlooker gets a picture, and the players' card stays where it is.
	c, err := loadCard(r.Tx, g, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	viewer := view.Viewer{Style: r.PublicStyle(), Bottom: c.Channel().Bottom}
	return command.Say(c.watched(viewer).Draft()), nil
}

// gameToShow prefers the member's own games here, then others' here, and then their own
// elsewhere or of late. It returns nil if the sender has named nothing and there is none.
func gameToShow(r *command.Request) (*play.Game, error) {
	member, err := r.Subject()
	if err != nil {
		return nil, err
	}
	games, err := r.Running(member)
	if err != nil {
		return nil, err
	}
	_, named := r.GameNumber()
	if !named && r.Mentioned == nil && !slices.ContainsFunc(games, func(g *play.Game) bool { return g.In(r.Channel.ID) }) {
		if watched, err := gamesToWatch(r); err != nil {
			return nil, err
		} else if len(watched) > 0 {
			games = watched
		}
	}
	if len(games) > 0 {
		return r.OneOf(games, button.Show)
	}
	switch g, err := r.LatestGame(member, button.Show); {
	case !errors.As(err, new(*text.Refusal)):
		return g, err
	case member.ID != r.Member.ID:
		return nil, text.Refuse("has-not-played", "Name", member.Name)
	}
	return nil, nil
}

// justEnded is how long a member's /board means their own game that has ended here.
const justEnded = 3 * time.Minute

func gamesToWatch(r *command.Request) ([]*play.Game, error) {
	if ended, err := play.LastEnded(r.Tx, r.Member.ID, r.Channel.ID); err != nil || r.Now.Sub(ended) < justEnded {
		return nil, err
	}
	return play.UnderWay(r.Tx, r.Channel, r.Now)
}

// flip shows one member a shared game from the other side.
func flip(r *command.Request, g *play.Game) (command.Answer, error) {
	c, err := loadCard(r.Tx, g, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	viewer := c.SeenBy(r.Member.ID, r.Style)
	viewer.Bottom = flipButton.Of(r.Press)
	draft, display := c.draft(viewer, false), r.DisplayTo(chat.Asker)
	if _, plays := g.SideOf(r.Member.ID); !plays || !display.Alone {
		// Only a player's own view may be played on.
		draft.Menu, draft.Buttons = nil, c.onlookerButtons(viewer)
	}
	if !display.Alone {
		return r.Tell(draft), nil
	}
	return display.Show(draft), nil
}
