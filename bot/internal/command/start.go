package command

import (
	"math/rand/v2"
	"time"

	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (c *call) playBot() (answer, error) {
	start, err := c.readFEN()
	if err != nil {
		return answer{}, err
	}
	level, err := checkedLevel(c.args[levelOption.Name])
	if err != nil {
		return answer{}, err
	}
	terms := play.BotTerms{Level: level, Start: start, Handicap: engine.Handicap(c.args[handicapOption.Name])}
	// By custom whoever gives a handicap has Red.
	usual := engine.Red
	if terms.Handicap != "" {
		usual = engine.Black
	}
	terms.Side = c.side(usual)
	return c.started(c.PlayBot(terms))
}

func (c *call) started(g *play.Game, err error) (answer, error) {
	if err == nil && g.Kind == store.AgainstBot && c.Opponent.Busy(g) {
		err = text.Refuse("busy")
	}
	return newCardOf(g), err
}

func (c *call) side(usual engine.Side) engine.Side {
	switch c.args[sideOption.Name] {
	case "red":
		return engine.Red
	case "black":
		return engine.Black
	case "random":
		return engine.Side(rand.IntN(2))
	}
	return usual
}

func (c *call) challenge() (answer, error) {
	// Reminders answer no command, so a game over days needs the right to post.
	if missing := c.missing(false); len(missing) > 0 {
		return answer{}, text.Refuse("missing-permissions", "Permissions", permissionNames(c.Style.Printer, missing))
	}
	opponent, err := c.opponent()
	if err != nil {
		return answer{}, err
	}
	perMove, _ := time.ParseDuration(c.args[timeOption.Name])
	return c.started(c.Challenge(play.Terms{
		Opponent: opponent, Side: c.side(engine.Red), PerMove: perMove,
		Rated: c.args[ratedOption.Name] == "true", Handicap: engine.Handicap(c.args[handicapOption.Name]),
	}))
}

// opponent returns whom a challenge names. A handle can change hands, so one
// that comes without an id is matched only when someone accepts.
func (c *call) opponent() (store.Member, error) {
	switch named := c.Mentioned; {
	case named == nil:
		return store.Member{}, nil
	case named.Bot:
		return store.Member{}, text.Refuse("challenge-bot")
	case named.ID == "":
		return store.Member{Handle: handleOf(*named)}, nil
	default:
		return c.enrolMember(*named)
	}
}

func (c *call) rematch() (answer, error) {
	g, err := c.named()
	if err != nil {
		return answer{}, err
	}
	level, err := checkedLevel(c.press.Argument)
	if err != nil {
		return answer{}, err
	}
	return c.started(c.Rematch(g, level))
}
