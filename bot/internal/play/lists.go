package play

import (
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// Unfinished returns the games and challenges that a member is part of, oldest first.
func Unfinished(tx *store.Tx, member store.Member) (List, error) {
	return list(tx, playedOut, `id IN (SELECT id FROM games WHERE red_id = $1 AND state IN ('playing', 'challenge')
		UNION ALL SELECT id FROM games WHERE black_id = $1 AND state IN ('playing', 'challenge')
		UNION ALL SELECT id FROM games WHERE invited_handle = $3 AND invited_handle <> '' AND platform = $2 AND state = 'challenge')
		ORDER BY id`, member.ID, member.Platform, member.Handle)
}

// OpenChallenges returns the challenges that anyone in a server may take, oldest first.
func OpenChallenges(tx *store.Tx, serverID int64) ([]*Game, error) {
	open, err := list(tx, playedOut, `server_id = $1 AND state = 'challenge'
		AND (red_id IS NULL OR black_id IS NULL) AND invited_handle = '' ORDER BY id`, serverID)
	return open.Games, err
}

// UnderWay returns the first few games that are being played in a channel, those between members
// first. A game against the bot never runs out of time, so it counts only for a day after a move.
func UnderWay(tx *store.Tx, in store.Channel, now time.Time) ([]*Game, error) {
	found, err := list(tx, playedOut, `server_id = $1 AND state = 'playing' AND CAST($2 AS BIGINT) IN (channel_id, card_channel_id)
		AND (kind = 'members' OR kind = 'bot' AND updated_at > $3) ORDER BY kind = 'members' DESC, updated_at DESC, id LIMIT 10`, in.ServerID, in.ID, now.Add(-text.Day))
	return found.Games, err
}

// FinishedGames selects the numbers of the games that the member $1 has played
// in the server $2, or anywhere if that is 0, the latest first.
const FinishedGames = `SELECT id FROM games WHERE id IN (` + finishedAs + `)
	AND CAST($2 AS BIGINT) IN (0, server_id) ORDER BY updated_at DESC, id DESC`

// finishedAs and playingAs select the games of the member $1.
const (
	finishedAs = "SELECT id FROM games WHERE red_id = $1 AND state = 'over' UNION ALL SELECT id FROM games WHERE black_id = $1 AND state = 'over'"
	playingAs  = "SELECT id FROM games WHERE red_id = $1 AND state = 'playing' UNION ALL SELECT id FROM games WHERE black_id = $1 AND state = 'playing'"
)

// playingIn returns a member's running games in a channel.
func playingIn(tx *store.Tx, memberID, channelID int64) (List, error) {
	return list(tx, playedOut, "id IN ("+playingAs+") AND CAST($2 AS BIGINT) IN (channel_id, card_channel_id, guest_channel_id) ORDER BY id", memberID, channelID)
}

// CheckSoundIn returns a [DamagedError] if a member is playing a game in a channel that cannot be played out.
func CheckSoundIn(tx *store.Tx, memberID, channelID int64) error {
	here, err := playingIn(tx, memberID, channelID)
	if len(here.Damaged) > 0 {
		return here.Damaged[0]
	}
	return err
}

// lastIn selects the game that the member $1 most recently finished or imported in the channel $2, or anywhere if that is 0.
const lastIn = ` FROM games g LEFT JOIN cards c ON c.kind = 'game' AND c.subject_id = g.id
	WHERE g.id IN (` + finishedAs + ` UNION ALL SELECT id FROM games WHERE creator_id = $1 AND kind = 'imported')
	AND CAST($2 AS BIGINT) IN (0, g.channel_id, c.channel_id) ORDER BY g.updated_at DESC, g.id DESC LIMIT 1`

// Last returns the game that a member most recently finished or imported in a channel, or anywhere if that is 0.
func Last(tx *store.Tx, memberID, channelID int64) (*Game, error) {
	found, err := list(tx, playedOut, "id = (SELECT g.id"+lastIn+")", memberID, channelID)
	return found.only(err)
}

// LastEnded returns when the game that [Last] would return ended, or the zero time if there is none.
func LastEnded(tx *store.Tx, memberID, channelID int64) (time.Time, error) {
	at, err := store.Value[time.Time](tx, "SELECT g.updated_at"+lastIn, memberID, channelID)
	return at, store.UnlessMissing(err)
}
