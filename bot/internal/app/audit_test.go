package app_test

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/rating"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// An audit holds what must be true of the database, whatever members have done.
type audit struct {
	*stage
	// games are as last read, by number from 1. One that has been deleted is nil.
	games []*play.Game
	// checked counts the messages already looked at.
	checked int
}

func (a *audit) read(look func(*store.Tx) error) {
	if err := a.app.DB.Read(a.t.Context(), look); err != nil {
		a.t.Fatal(err)
	}
}

// step checks what a request has changed or, with none, the passing of time.
func (a *audit) step(r *chat.Request) {
	a.read(func(tx *store.Tx) error {
		var sender store.Member
		if r != nil {
			// A sender who has just been forgotten is not found.
			sender, _ = tx.FindMember(a.Name(), r.From.ID)
		}
		for i := 0; ; i++ {
			// Only a voiding changes a game that has ended.
			if i < len(a.games) && (a.games[i] == nil || a.games[i].Ended() && (r == nil || r.Command != "void")) {
				continue
			}
			stored, err := play.Load(tx, int64(i+1))
			switch missing := errors.Is(err, store.ErrNotFound); {
			case missing && i == len(a.games):
				return a.messages(tx)
			case missing:
				a.games[i] = nil
				continue
			case err != nil:
				return err
			case i == len(a.games):
				a.games = append(a.games, nil)
			case stored.Revision == a.games[i].Revision:
				continue
			case sender.ID != 0 && r.Command != "void" && !stored.Voted() && !plays(stored, sender.ID) && !a.games[i].Invites(play.SeatOf(sender)):
				a.t.Errorf("an onlooker changed game %d", stored.ID)
			}
			if a.games[i], err = play.Load(tx, stored.ID); err != nil {
				return err
			}
			if fault := faultOfGame(tx, a.games[i]); fault != "" {
				a.t.Errorf("game %d %s: %+v", stored.ID, fault, stored)
			}
		}
	})
}

func plays(g *play.Game, memberID int64) bool {
	_, seated := g.SideOf(memberID)
	return seated
}

func faultOfGame(tx *store.Tx, g *play.Game) string {
	outcome, between := g.Course.Outcome(), g.BetweenMembers()
	winner, decided := g.Winner()
	offeredByPlayer := g.Seats[g.Offer.By].Holder == game.Member
	pause, _ := play.BotPause(tx, g)
	byTheRules := !slices.Contains([]string{"", game.Resigned, game.Agreed, game.OutOfTime, game.Abandoned, game.Voided, game.Stopped, game.Adjudicated}, g.Reason)
	switch {
	case g.Imported():
		return ""
	case g.Seats[engine.Red] == g.Seats[engine.Black], between && g.State == game.Playing && (g.Seats[0].MemberID == 0 || g.Seats[1].MemberID == 0):
		return "lacks two players"
	case g.Ended() != (g.Reason != ""), g.State != game.Over && g.Result != game.NoResult:
		return "has a state that its result contradicts"
	case g.State == game.Over && (g.Result == game.NoResult) != (g.Reason == game.Voided || g.Reason == game.Abandoned || g.Reason == game.Stopped):
		return "has a result that its reason contradicts"
	case g.Reason != game.Voided && (outcome.Over() || byTheRules && g.State == game.Over) &&
		(g.Reason != string(outcome.Verdict) || decided != outcome.Decisive || decided && winner == outcome.Loser):
		return "has a result that the rules contradict"
	case g.Reason == game.OutOfTime && (winner == g.Turn() || len(g.Moves) < 2):
		return "was won on time by the wrong side"
	case g.Offer.Kind != "" && (g.State != game.Playing || offeredByPlayer != between || between == (g.Offer.Kind == game.ResignOffer)):
		return "has an offer that nobody can answer"
	case between && g.Takebacks > 2, g.Rated && (g.Takebacks > 0 || g.Course.Start() != engine.Start()):
		return "broke its terms"
	case g.BotToMove() && pause == fairplay.NoPause && !waitsForAVoter(tx, g):
		return "is owed a move"
	case g.Card.Owed && !isClosed(tx, g.Card.ChannelID):
		return "is owed a card"
	}
	return ""
}

// waitsForAVoter reports whether someone who voted for a game's last move has its position in a game of their own.
func waitsForAVoter(tx *store.Tx, g *play.Game) bool {
	voters, _ := store.Values[int64](tx, "SELECT member_id FROM vote_ballots b JOIN votes v ON v.id = vote_id AND v.round = b.round WHERE game_id = $1 AND played", g.ID)
	return slices.ContainsFunc(voters, func(id int64) bool {
		waits, _ := fairplay.MustWait(tx, id, g.Course.Position())
		return waits
	})
}

func isClosed(tx *store.Tx, channelID int64) bool {
	channel, err := tx.Channel(channelID)
	return err == nil && channel.Closed
}

// messages checks that a game's buttons show only in its own server or in
// private, and that a card pings only a player.
func (a *audit) messages(tx *store.Tx) error {
	for _, m := range a.shown[a.checked:] {
		for _, b := range buttonsOf(m.Message) {
			press, err := button.Parse(b.Payload)
			if err != nil {
				return err
			}
			if !slices.Contains([]string{"show", "resign?", "accept", "rematch"}, press.Action) {
				continue
			}
			g := a.games[press.Subject().ID-1]
			home, err := tx.Server(g.ServerID)
			if err != nil {
				return err
			}
			if !m.at.Private() && m.at.Server != home.OutsideID {
				a.t.Errorf("game %d of %s shows in %s", g.ID, home.OutsideID, m.at.Server)
			}
			if m.Ping != nil && m.Ping.User.ID != "" {
				pinged, err := tx.FindMember(a.Name(), m.Ping.User.ID)
				if _, plays := g.SideOf(pinged.ID); err != nil || !plays || !g.BetweenMembers() {
					a.t.Errorf("game %d pings %v", g.ID, m.Ping.User)
				}
			}
		}
	}
	a.checked = len(a.shown)
	return nil
}

// standings counts every member's record and rating again from the games.
func (a *audit) standings() {
	a.read(func(tx *store.Tx) error {
		type seat struct{ server, member int64 }
		played := map[seat][]*play.Game{}
		for _, g := range a.games {
			for side := 0; g != nil && side < 2; side++ {
				at := seat{g.ServerID, g.MemberIDs()[side]}
				played[at] = append(played[at], g)
			}
		}
		for at, games := range played {
			member, err := tx.Member(at.member)
			if at.member == 0 {
				continue
			} else if member.OutsideID == "" {
				games = nil
			}
			games = slices.DeleteFunc(games, func(g *play.Game) bool {
				return g.Result == game.NoResult || len(g.Moves) < 2 || g.Handicap == "" && g.Course.Start() != engine.Start()
			})
			if err := errors.Join(err, a.record(tx, at.server, at.member, games), a.rating(tx, at.server, at.member, games)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a *audit) record(tx *store.Tx, serverID, memberID int64, games []*play.Game) error {
	tallies, err := play.Tallies(tx, serverID, memberID)
	surplus := map[string]int{}
	for _, tally := range tallies {
		for name, count := range map[string]int{"wins": tally.Wins, "draws": tally.Draws, "losses": tally.Losses} {
			surplus[fmt.Sprint(name, " at level ", tally.Level)] = count
		}
	}
	for _, g := range games {
		name := "losses"
		if winner, decided := g.Winner(); !decided {
			name = "draws"
		} else if g.MemberIDs()[winner] == memberID {
			name = "wins"
		}
		surplus[fmt.Sprint(name, " at level ", g.Level)]--
	}
	for what, count := range surplus {
		if count != 0 {
			a.t.Errorf("member %d's %s are off by %d", memberID, what, count)
		}
	}
	return err
}

func (a *audit) rating(tx *store.Tx, serverID, memberID int64, games []*play.Game) error {
	want := play.Rating{Rating: rating.Initial().Value}
	for _, g := range games {
		changes, err := play.RatingChanges(tx, g.ID)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(changes, func(change play.RatingChange) bool { return change.MemberID == memberID })
		if g.Rated != (i >= 0) {
			a.t.Errorf("game %d, rated = %t, has the changes %v", g.ID, g.Rated, changes)
		} else if g.Rated {
			want.Rating, want.Games = want.Rating+changes[i].Rating, want.Games+1
			if winner, decided := g.Winner(); decided && (g.MemberIDs()[winner] == memberID) != (changes[i].Rating > 0) {
				a.t.Errorf("game %d moves a rating the wrong way", g.ID)
			}
		}
	}
	got, err := play.RatingOf(tx, serverID, memberID)
	if got.Games != want.Games || err == nil && !(math.Abs(got.Rating-want.Rating) < 1e-6) {
		a.t.Errorf("member %d is rated %+v, and the games give %+v", memberID, got, want)
	}
	return store.UnlessMissing(err)
}

// variety fails a run that has reached too little to show anything.
func (a *audit) variety() {
	endings := map[string]int{}
	for _, g := range a.games {
		if g != nil && g.Ended() {
			endings[g.Reason]++
		}
	}
	if a.t.Logf("%d games and %d messages; the endings are %v", len(a.games), len(a.shown), endings); len(endings) < 4 {
		a.t.Error("the crowd does too little")
	}
}
