package playing

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func playBot(r *command.Request) (command.Answer, error) {
	start, err := r.Args.Position()
	if err != nil {
		return command.Answer{}, err
	}
	level, err := levelMeant(r.Server, r.Args[levelOption.Name])
	if err != nil {
		return command.Answer{}, err
	}
	terms := play.BotTerms{Level: level, Start: start, Handicap: engine.Handicap(r.Args[handicapOption.Name])}
	terms.Adaptive, terms.Time = r.Args[adaptiveOption.Name] == "true", r.Args.TimeControl()
	// By custom whoever gives a handicap has Red.
	usual := engine.Red
	if terms.Handicap != "" {
		usual = engine.Black
	}
	terms.Side = r.Args.Side(usual)
	return r.Started(r.Actor().PlayBot(terms))
}

func pressPlay(r *command.Request) (command.Answer, error) {
	r.Args = command.Args{levelOption.Name: button.Play.Of(r.Press)}
	return playBot(r)
}

func challenge(r *command.Request) (command.Answer, error) {
	opponent, err := opponentOf(r)
	if err != nil {
		return command.Answer{}, err
	}
	start, err := r.Args.Position()
	if err != nil {
		return command.Answer{}, err
	}
	return r.Started(makeChallenge(r, play.Terms{
		Opponent: opponent, Side: r.Args.Side(engine.Red), Time: r.Args.TimeControl(), Start: start,
		Rated: r.Args[command.RatedOption.Name] == "true", Handicap: engine.Handicap(r.Args[handicapOption.Name]),
	}))
}

func makeChallenge(r *command.Request, terms play.Terms) (*play.Game, error) {
	// Reminders answer no command, so a game over days needs the right to post.
	if lack := r.Lacks(false); lack != nil {
		return nil, lack
	}
	return r.Actor().Challenge(terms)
}

// opponentOf returns whom a challenge names. A handle can change hands, so one
// that comes without an id is matched only when someone accepts.
func opponentOf(r *command.Request) (store.Member, error) {
	switch named := r.Mentioned; {
	case named == nil:
		return store.Member{}, nil
	case named.Bot:
		return store.Member{}, text.Refuse("challenge-bot")
	case named.ID == "":
		return store.Member{Handle: command.HandleOf(*named)}, nil
	default:
		return r.Enrol(*named)
	}
}

func rematch(r *command.Request, g *play.Game) (command.Answer, error) {
	level, err := command.ReadLevel(rematchButton.Of(r.Press))
	if err != nil {
		return command.Answer{}, err
	}
	return r.Started(r.Actor().Rematch(g, level))
}

// typedRematch does what the Rematch button of the sender's latest game would.
func typedRematch(r *command.Request) (command.Answer, error) {
	g, err := r.LatestGame(r.Member, button.Show)
	if err != nil {
		return command.Answer{}, err
	}
	return r.Started(r.Actor().Rematch(g, 0))
}
