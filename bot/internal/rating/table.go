package rating

import "time"

const (
	// period is the rest that makes a rating one step less certain. Each game is
	// rated as a period of its own.
	period = 7 * 24 * time.Hour
	// surest is the least deviation, so that a rating can always move.
	surest = 30
)

// A Game is a rated game between two players. Score is the first one's.
type Game struct {
	Players [2]int64
	Score   float64
	EndedAt time.Time
}

// A Standing is a player's rating, with the games behind it.
type Standing struct {
	Rating
	Games    int
	PlayedAt time.Time
}

// A Table holds the standings of those who have played, by player.
type Table map[int64]Standing

// Of returns a player's standing, which is the initial one if they have not played.
func (t Table) Of(player int64) Standing {
	if standing, played := t[player]; played {
		return standing
	}
	return Standing{Rating: Initial()}
}

// Enter adds the next game, and returns its players' ratings before and after it.
func (t Table) Enter(g Game) (before, after [2]Rating) {
	var rested [2]Rating
	for i, player := range g.Players {
		standing := t.Of(player)
		before[i], rested[i] = standing.Rating, standing.rested(float64(g.EndedAt.Sub(standing.PlayedAt))/float64(period))
	}
	for i, score := range []float64{g.Score, 1 - g.Score} {
		after[i] = rested[i].After(Result{Opponent: rested[1-i], Score: score})
		after[i].Deviation = min(max(after[i].Deviation, surest), initialDeviation)
		t[g.Players[i]] = Standing{after[i], t.Of(g.Players[i]).Games + 1, g.EndedAt}
	}
	return before, after
}
