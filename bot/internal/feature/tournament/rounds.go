package tournament

import (
	"cmp"
	"slices"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/rating"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

func start(r *command.Request, c *change) (command.Answer, error) {
	if err := c.checkState(open); err != nil {
		return command.Answer{}, err
	}
	if len(c.Players) < event.FewestPlayers {
		return command.Answer{}, text.Refuse("tournament-too-few", "Count", event.FewestPlayers)
	}
	c.state, c.Event = running, event.New(c.Format, len(c.Players), c.Rounds)
	return command.Show(c.card()), c.seed(r.Tx)
}

// seed numbers the players by their ratings, and then in order of joining.
func (t *tournament) seed(tx *store.Tx) error {
	ratings := map[int64]float64{}
	for _, member := range t.members {
		stored, err := play.RatingOf(tx, t.serverID, member.ID)
		if store.UnlessMissing(err) != nil {
			return err
		}
		ratings[member.ID] = cmp.Or(stored.Rating, rating.Initial().Value)
	}
	slices.SortStableFunc(t.members, func(a, b store.Member) int { return cmp.Compare(ratings[b.ID], ratings[a.ID]) })
	return nil
}

// advance withdraws absentees and, once every game has ended, pairs the next round or ends the event.
func (c *change) advance() error {
	if c.state != running {
		return nil
	}
	if err := c.dropAbsentees(); err != nil || c.Waiting() {
		return err
	}
	// Games that nobody could see would all be forfeited, so the round waits for the card to find a new channel.
	if c.home.Closed && c.Round < c.Rounds {
		return nil
	}
	for !c.Waiting() || c.allAtOnce() {
		if !c.PairRound() {
			break
		}
	}
	c.boards = append(c.boards, make([]board, len(c.Pairings)-len(c.boards))...)
	if !c.Waiting() {
		c.state = finished
		return nil
	}
	now, err := uptime.Start(c.actor.Tx, c.serverID, c.actor.Now)
	c.closesAt = now.Add(c.roundLength)
	return err
}

// dropAbsentees withdraws absent players, but not one who has moved in a game that is still running.
// Closing the last round withdraws nobody, since that could only erase what has been scored.
func (c *change) dropAbsentees() error {
	if c.closed && c.Round == c.Rounds {
		return nil
	}
	for _, number := range c.Absentees() {
		present, err := c.hasMoved(number)
		if err != nil {
			return err
		}
		if !present {
			c.Leave(number, event.Absent)
		}
	}
	return nil
}

// hasMoved reports whether a player has made a move in any game that is still running.
func (c *change) hasMoved(number int) (bool, error) {
	for _, place := range c.places(func(p event.Pairing) bool { return pending(p) && p.Has(number) }) {
		g, err := play.Salvage(c.actor.Tx, c.boards[place].gameID)
		if err != nil {
			return false, err
		}
		if len(g.Moves) > 1 || len(g.Moves) == 1 && c.Pairings[place].Red == number {
			return true, nil
		}
	}
	return false, nil
}
