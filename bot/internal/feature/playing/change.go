package playing

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// A gameStep answers a request that is meant for one game.
type gameStep func(*command.Request, *play.Game) (command.Answer, error)

// doing returns a step that applies an action to a game, and answers with its card.
func doing(action game.Action) gameStep {
	return func(r *command.Request, g *play.Game) (command.Answer, error) {
		err := r.Actor().Do(g, action)
		return r.ShowGame(g), err
	}
}

// on runs the step in a write. The game was found on a reader, so it is loaded again.
func (step gameStep) on(found *play.Game, err error) (command.Answer, error) {
	return command.Write(func(r *command.Request) (command.Answer, error) {
		g, err := r.Game(found.ID)
		if err != nil {
			return command.Answer{}, err
		}
		return step(r, g)
	}), err
}

// typed returns what a command does that changes a running game. Its button is
// offered if there are several that it could be meant for.
func typed(press button.Plain, action game.Action, prefer ...func(*play.Game) bool) command.Action {
	return command.Reads(func(r *command.Request) (command.Answer, error) {
		g, err := r.RunningGame(press, prefer...)
		if _, named := r.GameNumber(); err == nil && !named && !g.In(r.Channel.ID) {
			err = checkMeant(r, g, press)
		}
		return doing(action).on(g, err)
	})
}

// checkMeant asks before a command typed under a puzzle or a study changes a game in another channel.
func checkMeant(r *command.Request, g *play.Game, offer button.Plain) error {
	if under, err := r.UnderOtherBoard(); !under {
		return err
	}
	s, err := scene.Load(r.Tx, g)
	if err != nil {
		return err
	}
	return command.Ask(text.New("game-is-elsewhere"), offer.New(s.Label(r.Style, r.Member.ID), g.Subject()))
}

func onPressed(step gameStep) command.Step { return command.OnSubject((*command.Request).Game, step) }

func accept(r *command.Request) (command.Answer, error) {
	if secret, invited := strings.CutPrefix(r.Args[gameOrCodeOption.Name], codePrefix); invited {
		// What was passed on with the code can be trusted only if the terms are the first.
		return command.Write(func(r *command.Request) (command.Answer, error) { return takeInvitation(r, secret, 1) }), nil
	}
	return asSeen(doing(game.Accept{})).on(waiting(r, acceptButton, func([]*play.Game) ([]*play.Game, error) {
		open, err := play.OpenChallenges(r.Tx, r.Server.ID)
		if others := slices.DeleteFunc(slices.Clone(open), func(g *play.Game) bool { return g.CreatorID == r.Member.ID }); len(others) > 0 {
			open = others
		}
		return open, err
	}))
}

func decline(r *command.Request) (command.Answer, error) {
	return doing(game.Decline{}).on(waiting(r, declineButton, func(own []*play.Game) ([]*play.Game, error) {
		return slices.DeleteFunc(own, func(g *play.Game) bool { return g.State != game.Challenged }), nil
	}))
}

// waiting returns the one game that waits for the member's answer or, with none
// waiting, one of the other challenges that the command could be meant for.
func waiting(r *command.Request, offer button.Plain, others func(own []*play.Game) ([]*play.Game, error)) (*play.Game, error) {
	if g, err := r.NamedGame(); g != nil || err != nil {
		return g, err
	}
	own, err := r.Unfinished(r.Member)
	games := slices.DeleteFunc(slices.Clone(own), func(g *play.Game) bool { return !g.Asks(play.SeatOf(r.Member)) })
	if err == nil && len(games) == 0 {
		games, err = others(own)
	}
	if err != nil || len(games) == 0 {
		return nil, cmp.Or(err, text.Refuse("nothing-to-answer"))
	}
	return r.OneOf(games, offer)
}

func pressResign(r *command.Request, g *play.Game) (command.Answer, error) {
	// Where the question is on the card, the opponent can reach its button too.
	if side, plays := g.SideOf(r.Member.ID); plays && resignButton.Of(r.Press) != side {
		return command.Answer{}, text.Refuse("not-your-button")
	}
	return doing(game.Resign{})(r, g)
}

func void(r *command.Request) (command.Answer, error) {
	id, named := r.GameNumber()
	if !named {
		return command.Answer{}, text.Refuse("void-needs-number")
	}
	// Each player is the admin of their own chat, and must not be rid of a lost game that way.
	if g, err := r.Game(id); err == nil && g.Private() {
		return command.Answer{}, text.Refuse("void-private")
	}
	g, err := play.Salvage(r.Tx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && (g.ServerID != r.Server.ID && !g.In(r.Channel.ID) || g.Imported()) {
		return command.Answer{}, text.Refuse("no-such-game", "Game", id)
	} else if err != nil {
		return command.Answer{}, err
	}
	answer, err := doing(game.Void{})(r, g)
	if g.Voted() {
		// Its card is the vote's, which may be in another channel.
		answer = command.Say(r.Note("no-result", "Reason", text.New("reason-voided")))
	}
	return answer, err
}

func (f *feature) tick(ctx context.Context, run job.Run) error {
	return f.Act(ctx, run.Platform, func(a *play.Actor) error {
		g, err := play.Load(a.Tx, run.SubjectID)
		if errors.Is(err, store.ErrNotFound) {
			return job.Unschedule(a.Tx, run.Kind, run.SubjectID)
		} else if err != nil {
			return err
		}
		return a.Do(g, game.Tick{})
	})
}
