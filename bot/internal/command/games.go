package command

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// Game returns a game by its number, if it may be seen from here.
func (r *Request) Game(id int64) (*play.Game, error) {
	g, err := play.Load(r.Tx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !r.Sees(g) {
		return nil, text.Refuse("no-such-game", "Game", id)
	}
	return g, err
}

// Sees keeps servers apart: a game shows in its own, and in its players' private chats.
func (r *Request) Sees(g *play.Game) bool {
	_, plays := g.SideOf(r.Member.ID)
	mine := plays || g.CreatorID == r.Member.ID || g.Invites(play.SeatOf(r.Member))
	return g.ServerID == r.Server.ID || r.Place.Private() && mine
}

// Scope returns the server whose games show here, or 0 in a private chat, where a member sees all their own.
func (r *Request) Scope() int64 {
	if r.Place.Private() {
		return 0
	}
	return r.Server.ID
}

// GameNumber returns the game that the request names: by a button, by its
// number, or by replying to any message that shows it.
func (r *Request) GameNumber() (id int64, named bool) {
	if r.Press.Action != "" {
		return r.Press.Subject().ID, true
	}
	if _, given := r.Args[gameName]; given {
		return r.Args.Number(gameName), true
	}
	if r.Replied.Kind == view.GameKind {
		return r.Replied.ID, true
	}
	return 0, false
}

// NamedGame returns the game that the request names, or nil.
func (r *Request) NamedGame() (*play.Game, error) {
	if id, named := r.GameNumber(); named {
		return r.Game(id)
	}
	return nil, nil
}

// Unfinished returns those of a member's games and challenges that show from here.
func (r *Request) Unfinished(member store.Member) ([]*play.Game, error) {
	list, err := play.Unfinished(r.Tx, member)
	return filter(list.Games, r.Sees), err
}

// Running returns the game that the request names, or else a member's running games.
func (r *Request) Running(member store.Member) ([]*play.Game, error) {
	if g, err := r.NamedGame(); g != nil || err != nil {
		return []*play.Game{g}, err
	}
	games, err := r.Unfinished(member)
	return filter(games, func(g *play.Game) bool { return g.State == game.Playing }), err
}

// lingers is how long a game that has ended still takes what is typed under it.
const lingers = 3 * time.Minute

// Changeable returns the games that the sender could mean to change: the one
// named, or else those running. A move between members cannot be taken back, so
// one that was typed for another game must not land there. For that reason a game
// that has just ended here is listed too, and a damaged one here is an error.
func (r *Request) Changeable() ([]*play.Game, error) {
	games, err := r.Running(r.Member)
	final := func(g *play.Game) bool { return g.BetweenMembers() }
	if _, named := r.GameNumber(); err != nil || named || !slices.ContainsFunc(games, final) {
		return games, err
	}
	here := filter(games, r.here)
	if len(here) == 0 {
		if err := play.CheckSoundIn(r.Tx, r.Member.ID, r.Channel.ID); err != nil {
			return nil, err
		}
	}
	ended, err := r.last(r.Member, r.Channel.ID)
	if ended == nil || ended.Imported() || r.Now.Sub(ended.UpdatedAt) >= lingers {
		// A finished game that is damaged stands in nobody's way.
		return games, unlessDamaged(err)
	}
	if followed := func(g *play.Game) bool { return g.ID > ended.ID && !g.CreatedAt.Before(ended.UpdatedAt) }; slices.ContainsFunc(here, followed) {
		return games, nil
	}
	return append(games, ended), nil
}

func unlessDamaged(err error) error {
	if errors.As(err, new(*play.DamagedError)) {
		return nil
	}
	return err
}

func (r *Request) here(g *play.Game) bool { return g.In(r.Channel.ID) }

// OneOf returns the game that is left once those here, and then those that pass
// each filter, are preferred. With several it asks which, by offering a button on each.
func (r *Request) OneOf(games []*play.Game, offer button.Any, prefer ...func(*play.Game) bool) (*play.Game, error) {
	switch games = narrow(narrow(games, r.here), prefer...); len(games) {
	case 0:
		return nil, text.Refuse("no-game")
	case 1:
		return games[0], nil
	}
	return nil, r.askWhichGame(games, offer)
}

func (r *Request) askWhichGame(games []*play.Game, offer button.Any) error {
	whose, err := r.Subject()
	if err != nil {
		whose = r.Member
	}
	question := Ask(text.New("which-game"))
	for _, g := range games[:min(len(games), view.MenuSize)] {
		s, err := scene.Load(r.Tx, g)
		if err != nil {
			return err
		}
		question.Buttons = append(question.Buttons, button.Bare(offer, s.Label(r.Style, whose.ID), s.Subject()))
	}
	return question
}

// RunningGame returns the sender's game that a command to change one is meant for.
func (r *Request) RunningGame(offer button.Any, prefer ...func(*play.Game) bool) (*play.Game, error) {
	games, err := r.Changeable()
	if err != nil {
		return nil, err
	}
	switch _, named := r.GameNumber(); {
	case named:
	case len(games) == 0 || r.OnPage:
		// A page of another board must not lead to the member's games.
		return nil, text.Refuse("no-game")
	case r.OnPicture || r.Replied.Kind != "":
		// A reply to another board, or to one that is not known, may not be meant for any of these.
		return nil, r.askWhichGame(games, offer)
	}
	return r.OneOf(games, offer, append([]func(*play.Game) bool{func(g *play.Game) bool { return !g.Ended() }}, prefer...)...)
}

// LatestGame returns the game that a command to look at one is meant for: one
// running here, the last one here, one running elsewhere, or the last of all.
func (r *Request) LatestGame(member store.Member, offer button.Any) (*play.Game, error) {
	games, err := r.latest(member)
	if err != nil {
		return nil, err
	}
	return r.OneOf(games, offer)
}

func (r *Request) latest(member store.Member) ([]*play.Game, error) {
	games, err := r.Running(member)
	if _, named := r.GameNumber(); err != nil || named {
		return games, err
	}
	if here := filter(games, r.here); len(here) > 0 {
		return here, nil
	}
	last, err := r.last(member, r.Channel.ID)
	if last == nil && err == nil && len(games) == 0 {
		last, err = r.last(member, 0)
	}
	if last != nil {
		games = []*play.Game{last}
	}
	return games, err
}

// FinishedGame returns the game that a command to study one is meant for. Games
// still running stand in the way only if they have a move, and are newer than the last to end here.
func (r *Request) FinishedGame() (*play.Game, error) {
	games, err := r.latest(r.Member)
	if err != nil || len(games) == 0 {
		return nil, cmp.Or(err, text.Refuse("no-game"))
	}
	newest := slices.MaxFunc(games, func(a, b *play.Game) int { return a.UpdatedAt.Compare(b.UpdatedAt) })
	if newest.State == game.Over {
		return newest, nil
	}
	if _, named := r.GameNumber(); !named {
		last, err := r.last(r.Member, r.Channel.ID)
		if err != nil || last != nil && (last.UpdatedAt.After(newest.UpdatedAt) || len(newest.Moves) == 0) {
			return last, err
		}
	}
	return nil, text.Refuse("study-after-the-game", "Game", newest.ID)
}

// last returns the game that a member last finished or imported, or nil.
func (r *Request) last(member store.Member, channelID int64) (*play.Game, error) {
	g, err := play.Last(r.Tx, member.ID, channelID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil || !r.Sees(g) {
		return nil, err
	}
	return g, nil
}

// LatestScene is [Request.LatestGame] for the sender, ready to be shown. A
// rematch without a move gives way to the game that has just ended here.
func (r *Request) LatestScene(offer button.Any) (*scene.Scene, error) {
	g, err := r.LatestGame(r.Member, offer)
	if _, named := r.GameNumber(); err == nil && !named && !g.Ended() && len(g.Moves) == 0 {
		var last *play.Game
		last, err = r.last(r.Member, r.Channel.ID)
		g = cmp.Or(last, g)
	}
	if err != nil {
		return nil, err
	}
	return scene.Load(r.Tx, g)
}
