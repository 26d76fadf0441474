package play

import (
	"slices"

	"xiangqibot/bot/internal/game"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// TallyOf returns a member's record at a game's level, in the server where they played it.
func TallyOf(tx *store.Tx, g *Game, memberID int64) (Tally, error) {
	serverID := g.ServerID
	if g.Private() && memberID != g.CreatorID {
		own, err := tx.Channel(g.GuestCard.ChannelID)
		if serverID = own.ServerID; err != nil {
			return Tally{}, err
		}
	}
	tallies, err := Tallies(tx, serverID, memberID)
	if i := slices.IndexFunc(tallies, func(t Tally) bool { return t.Level == g.Level }); i >= 0 {
		return tallies[i], err
	}
	return Tally{ServerID: serverID, MemberID: memberID, Level: g.Level}, err
}

// tally enters a finished game in its players' records, or with -1 takes it out.
func (a *Actor) tally(g *Game, games int) error {
	if !g.Counts() || g.Voted() {
		return nil
	}
	for _, side := range game.Sides {
		tally, err := TallyOf(a.Tx, g, g.MemberIDs()[side])
		if err != nil {
			return err
		}
		if kept, err := a.keepsRecord(g.Seats[side]); err != nil {
			return err
		} else if !kept || games < 0 && tally.Wins+tally.Draws+tally.Losses == 0 {
			continue
		}
		g.enter(&tally, side, games)
		if err := tally.Save(a.Tx); err != nil {
			return err
		}
	}
	return nil
}

// keepsRecord is false for the bot, and for a member who has been forgotten.
func (a *Actor) keepsRecord(seat game.Seat) (bool, error) {
	if seat.Holder != game.Member {
		return false, nil
	}
	member, err := a.Tx.Member(seat.MemberID)
	return member.OutsideID != "", err
}

func (g *Game) enter(tally *Tally, side engine.Side, games int) {
	streak := tally.Streak
	tally.Streak = 0
	switch score := game.Points(g.Result, side); {
	case score == 1 && g.Assisted():
		tally.Wins += games
		tally.AssistedWins += games
	case score == 1:
		tally.Wins += games
		tally.Streak = max(streak, 0) + 1
	case score == 0:
		tally.Losses += games
		tally.Streak = min(streak, 0) - 1
	default:
		tally.Draws += games
	}
	if games < 0 {
		tally.Streak = 0
	}
}
