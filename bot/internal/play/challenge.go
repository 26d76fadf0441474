package play

import (
	"cmp"
	"crypto/rand"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// Terms are what a challenger chooses.
type Terms struct {
	// Opponent has only a handle when the platform gave no id, and is zero in
	// an open challenge.
	Opponent store.Member
	// Side is the challenger's.
	Side engine.Side
	// Time is zero for the usual time.
	Time  game.TimeControl
	Rated bool
	// Handicap is given by the side that moves first: the challenger, but for a rematch.
	Handicap engine.Handicap
	// Start is nil for the usual start.
	Start *engine.Position
}

func (t Terms) guest() game.Seat {
	switch {
	case t.Opponent.ID != 0:
		return game.Seat{Holder: game.Member, MemberID: t.Opponent.ID}
	case t.Opponent.Handle != "":
		return game.Seat{Holder: game.Invited, Name: t.Opponent.Handle}
	}
	return game.Seat{}
}

// Terms returns the terms of a game between members, from its host's side. Their Opponent is left out.
func (g *Game) Terms() Terms {
	terms := Terms{Side: g.Host, Time: g.Clock.TimeControl, Rated: g.Rated, Handicap: g.Handicap}
	if g.FromSetUp() {
		terms.Start = new(g.Course.Start())
	}
	return terms
}

// Challenge offers a game to one member, or to anyone. In a private chat it is
// an invitation, for whoever is given its secret.
func (a *Actor) Challenge(terms Terms) (*Game, error) {
	if a.Server.OwnerID == 0 {
		return a.challenge(terms, terms.Side, "")
	}
	// The bot cannot write to someone first, so a name would reach nobody.
	terms.Opponent = store.Member{}
	return a.challenge(terms, terms.Side, rand.Text()[:InvitationLength])
}

func (a *Actor) challenge(terms Terms, giver engine.Side, invitation string) (*Game, error) {
	if terms.Opponent.ID == a.Member.ID || terms.Opponent.Handle != "" && terms.Opponent.Handle == a.Member.Handle {
		return nil, text.Refuse("challenge-self")
	}
	checked, err := terms.checked(giver, a.Server.OwnerID != 0)
	if err = cmp.Or(err, a.CheckChannel(), a.checkRoom(), a.checkChallenges()); err != nil {
		return nil, err
	}
	var at game.Moment
	if at.Clock, err = uptime.Start(a.Tx, a.Server.ID, a.Now); err != nil {
		return nil, err
	}
	g := a.newGame(game.New(checked.Start, terms.Side, a.seat(), terms.guest()).AsChallenge(checked.Time, at))
	g.Rated, g.Handicap, g.Invitation = terms.Rated, terms.Handicap, invitation
	if !g.Open() {
		if pings, err := a.mayPing(terms.Opponent); err != nil {
			return nil, err
		} else if !pings {
			g.Notice = unannounced
		}
	}
	return g, a.store(nil, g, terms.Opponent.ID, at)
}

// checked returns the terms as a game takes them, and refuses those that do not go together.
func (t Terms) checked(giver engine.Side, private bool) (game.Revise, error) {
	control, err := CheckedTime(t.Time)
	start, startErr := startWith(t.Start, t.Handicap, giver)
	switch {
	case t.Rated && private:
		err = text.Refuse("rated-in-private")
	case t.Rated && t.Handicap != "":
		err = text.Refuse("rated-with-handicap")
	case t.Rated && t.Start != nil && *t.Start != engine.Start():
		err = text.Refuse("rated-with-fen")
	}
	return game.Revise{Time: control, Side: t.Side, Start: start, Handicap: t.Handicap, Rated: t.Rated}, cmp.Or(err, startErr)
}

// Revise gives the acting member's challenge other terms. Its opponent and any set-up position stay.
func (a *Actor) Revise(g *Game, terms Terms) error {
	giver := terms.Side
	if g.Handicap != "" && g.Course.Start().Turn() != g.Host {
		// In a rematch it may be the guest who gives the handicap.
		giver = giver.Opponent()
	}
	terms.Start = g.Terms().Start
	checked, err := terms.checked(giver, g.Private())
	if err != nil {
		return err
	}
	return a.Do(g, checked)
}

// CheckChallenger refuses unless a member may change the game's terms.
func (g *Game) CheckChallenger(member store.Member) error {
	return g.worded(g.MayRevise(SeatOf(member)))
}

// Revised reports whether the game is a challenge whose terms have changed since it was made.
func (g *Game) Revised() bool { return g.State == game.Challenged && g.Revision > 1 }

// InvitationLength is the number of characters in an invitation's secret, each of five random bits.
const InvitationLength = 16

// ByInvitation returns the game that began as an invitation.
func ByInvitation(tx *store.Tx, platform, secret string) (*Game, error) {
	found, err := list(tx, playedOut, "invitation = $1 AND invitation <> '' AND platform = $2", secret, platform)
	return found.only(err)
}

func (a *Actor) addGuestCard(g *Game, channelID int64) error {
	g.GuestCard.ChannelID = channelID
	return CardOf(g.ID).AddAddress(a.Change, channelID)
}
