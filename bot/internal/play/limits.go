package play

import (
	"slices"

	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// The caps on one member, far above what anyone plays.
const (
	maxGames      = 100
	maxChallenges = 20
	// A game that was played is never deleted, so the cap is on a month's: some 2,500 of ordinary length.
	monthlyBytes = 5 << 20
	month        = 30 * text.Day
	// rowBytes is about what a game takes beside its moves, with its card and indexes.
	rowBytes = 600
)

const countPlaying = "SELECT COUNT(*) FROM (" + playingAs + ") playing"

// checkRoom refuses one more game of the acting member's.
func (a *Actor) checkRoom() error {
	var playing, stored int64
	err := a.Tx.Row([]any{&playing, &stored}, `SELECT (`+countPlaying+`),
		CAST(COALESCE(SUM($3 + octet_length(moves) + octet_length(undone)), 0) AS BIGINT) FROM games
		WHERE creator_id = $1 AND kind IN ('bot', 'members', 'vote') AND created_at > $2`, a.Member.ID, a.Now.Add(-month), rowBytes)
	switch {
	case playing >= maxGames:
		return text.Refuse("too-many-games", "Count", maxGames)
	case stored >= monthlyBytes:
		return text.Refuse("too-many-games-this-month")
	}
	return err
}

func (a *Actor) checkChallenges() error {
	// Adding 0 keeps the search to the indexes by state, and off all of a member's past games.
	made, err := store.Value[int](a.Tx, `SELECT COUNT(*) FROM games
		WHERE (red_id = $1 AND state = 'challenge' OR black_id = $1 AND state = 'challenge') AND creator_id + 0 = $1`, a.Member.ID)
	if made >= maxChallenges {
		return text.Refuse("too-many-challenges", "Count", maxChallenges)
	}
	return err
}

// admitPlayers runs when the acting member takes a challenge. It refuses if either player has too many games.
func (a *Actor) admitPlayers(g *Game) error {
	if err := a.checkRoom(); err != nil {
		return err
	}
	if theirs, err := store.Value[int](a.Tx, countPlaying, g.CreatorID); err != nil {
		return err
	} else if theirs >= maxGames {
		return text.Refuse("challenger-has-too-many-games", "Count", maxGames)
	}
	return a.clearPings(g.CreatorID)
}

// CheckChannel refuses a new game where the server does not want them. A
// thread counts as its channel.
func (a *Actor) CheckChannel() error {
	allowed, err := a.Tx.GameChannels(a.Server.ID)
	if err != nil {
		return err
	}
	allowed = slices.DeleteFunc(allowed, func(c store.Channel) bool { return c.Closed })
	here := func(c store.Channel) bool { return c.ID == a.Channel.ID || c.OutsideID == a.Channel.Parent }
	if len(allowed) > 0 && !slices.ContainsFunc(allowed, here) {
		return text.Refuse("not-a-games-channel")
	}
	return nil
}
