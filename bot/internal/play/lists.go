package play

import (
	"xiangqibot/store"
)

// GamesOf returns a member's games in the given states, played out.
func GamesOf(tx *store.Tx, memberID int64, states ...store.State) ([]*Game, error) {
	var games []*Game
	for _, state := range states {
		inState, err := replayAll(tx.GamesOf(memberID, state))
		if err != nil {
			return nil, err
		}
		games = append(games, inState...)
	}
	return games, nil
}

// UnfinishedGames returns the games and challenges that a member is part of.
func UnfinishedGames(tx *store.Tx, member store.Member) ([]*Game, error) {
	games, err := GamesOf(tx, member.ID, store.Playing, store.Challenged)
	if err != nil {
		return nil, err
	}
	byHandle, err := replayAll(tx.ChallengesTo(member.Platform, member.Handle))
	return append(games, byHandle...), err
}

// OpenChallenges returns the challenges that anyone in a server may take.
func OpenChallenges(tx *store.Tx, serverID int64) ([]*Game, error) {
	return replayAll(tx.OpenChallenges(serverID))
}

func replayAll(stored []store.Game, err error) ([]*Game, error) {
	if err != nil {
		return nil, err
	}
	games := make([]*Game, len(stored))
	for i := range stored {
		if games[i], err = Replay(stored[i]); err != nil {
			return nil, err
		}
	}
	return games, nil
}
