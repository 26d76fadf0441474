package play

import (
	"cmp"
	"slices"
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

const (
	defaultPerMove  = 3 * text.Day
	shortestPerMove = time.Minute
	longestPerMove  = 30 * text.Day
	challengeLife   = 3 * text.Day
)

// Terms are what a challenger chooses.
type Terms struct {
	// Opponent has only a handle when the platform gave no id, and is zero in
	// an open challenge.
	Opponent store.Member
	// Side is the challenger's.
	Side engine.Side
	// PerMove is 0 for the usual time.
	PerMove time.Duration
	Rated   bool
	// Handicap is given by the side that moves first: the challenger, but for a rematch.
	Handicap engine.Handicap
}

// Challenge offers a game to one member, or to anyone.
func (d *Desk) Challenge(terms Terms) (*Game, error) { return d.challenge(terms, terms.Side) }

func (d *Desk) challenge(terms Terms, giver engine.Side) (*Game, error) {
	terms.PerMove = cmp.Or(terms.PerMove, defaultPerMove)
	if err := d.checkTerms(terms); err != nil {
		return nil, err
	}
	start, err := startWith(terms.Handicap, giver)
	if err != nil {
		return nil, err
	}
	g := d.newGame(store.BetweenMembers, store.Challenged, start)
	g.Players[terms.Side], g.Players[terms.Side.Opponent()] = d.Member.ID, terms.Opponent.ID
	if terms.Opponent.ID == 0 {
		g.InvitedHandle = terms.Opponent.Handle
	}
	g.PerMove, g.Rated, g.Handicap = terms.PerMove, terms.Rated, string(terms.Handicap)
	if err := d.setDeadline(g, challengeLife); err != nil {
		return nil, err
	}
	return g, d.save(g, "")
}

func (d *Desk) checkTerms(terms Terms) error {
	switch {
	case d.Server.OwnerID != 0:
		return text.Refuse("challenge-in-private")
	case terms.Opponent.ID == d.Member.ID, terms.Opponent.Handle != "" && terms.Opponent.Handle == d.Member.Handle:
		return text.Refuse("challenge-self")
	case terms.Rated && terms.Handicap != "":
		return text.Refuse("rated-with-handicap")
	case terms.PerMove < shortestPerMove || terms.PerMove > longestPerMove:
		return text.Refuse("time-out-of-range", "Shortest", text.Duration(shortestPerMove), "Longest", text.Duration(longestPerMove))
	}
	if err := cmp.Or(d.checkChannel(), d.checkRoom()); err != nil {
		return err
	}
	waiting, err := d.Tx.GamesOf(d.Member.ID, store.Challenged)
	made := slices.DeleteFunc(waiting, func(g store.Game) bool { return g.CreatorID != d.Member.ID })
	if len(made) >= maxChallenges {
		return text.Refuse("too-many-challenges", "Count", maxChallenges)
	}
	return err
}

// Open reports whether the game is a challenge that anyone may take.
func (g *Game) Open() bool {
	return g.State == store.Challenged && g.InvitedHandle == "" && g.Players[g.CreatorSide().Opponent()] == 0
}

// Invites reports whether the game is a challenge that names a member.
func (g *Game) Invites(member store.Member) bool {
	named := g.Players[g.CreatorSide().Opponent()] == member.ID || g.InvitedHandle != "" && g.InvitedHandle == member.Handle
	return g.State == store.Challenged && named && g.CreatorID != member.ID
}

func (d *Desk) begin(g *Game) error {
	switch {
	case g.CreatorID == d.Member.ID:
		return text.Refuse("own-challenge")
	case !g.Open() && !g.Invites(d.Member):
		return text.Refuse("not-your-challenge", "Game", g.ID)
	}
	if err := d.checkRoom(); err != nil {
		return err
	}
	if theirs, err := d.Tx.GamesOf(g.CreatorID, store.Playing); err != nil {
		return err
	} else if len(theirs) >= maxGames {
		return text.Refuse("challenger-has-too-many-games", "Count", maxGames)
	}
	g.Players[g.CreatorSide().Opponent()] = d.Member.ID
	g.State, g.InvitedHandle = store.Playing, ""
	if err := d.setDeadline(g, g.PerMove); err != nil {
		return err
	}
	return d.saveAndNotify(g, g.Players[g.Turn()])
}

func (d *Desk) turnDown(g *Game) error {
	switch {
	case g.CreatorID == d.Member.ID:
		return d.cancel(g, Withdrawn)
	case g.Invites(d.Member):
		// A challenge by handle learns only now whom it named.
		g.Players[g.CreatorSide().Opponent()] = d.Member.ID
		return d.cancel(g, Declined)
	}
	return text.Refuse("not-your-challenge", "Game", g.ID)
}

// cancel ends a challenge or an unplayed game, leaving no game to look back on.
func (d *Desk) cancel(g *Game, reason string) error {
	g.State, g.Reason, g.InvitedHandle, g.Notice = store.Cancelled, reason, "", ""
	// The challenge may be days up the chat, where an edit would go unseen.
	if reason == Declined || reason == Lapsed {
		return d.saveAndNotify(g, g.CreatorID)
	}
	return d.saveAndNotify(g, 0)
}
