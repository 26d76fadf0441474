package catalog

import (
	"errors"
	"slices"
	"strings"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// An OwnGame is a game that was played here, made ready for [SetOwn].
type OwnGame struct {
	id      int64
	players [2]int64
	// entry is nil for a game that does not belong in the library.
	entry *entry
}

// Omit stands for a game that cannot be read.
func Omit(gameID int64) OwnGame { return OwnGame{id: gameID} }

// Own prepares a game that has ended. botNames are those under which the bot is found.
func Own(g *play.Game, botNames []string) OwnGame {
	// A vote from a database of format 2 has no number that a button could carry.
	if g.Result == game.NoResult || !g.BothHaveMoved() || g.ID < 0 {
		return Omit(g.ID)
	}
	e := newEntry(g.Course, g.Result)
	year, month, day := g.CreatedAt.UTC().Date()
	e.ownID, e.Date, e.Opening = g.ID, Date(year*10000+int(month)*100+day), spanOf(search.OpeningOf(g.Course))
	for side, seat := range g.Seats {
		switch seat.Holder {
		case game.Member:
			e.terms = append(e.terms, memberTerm(seat.MemberID).in(field(side)))
		case game.Bot:
			e.texts[side] = slices.Clone(botNames)
		}
	}
	e.findTerms()
	return OwnGame{g.ID, g.MemberIDs(), e}
}

// SetOwn puts up to a segment of a server's games in its own collection, in
// place of what that had of them.
func SetOwn(tx *store.Tx, serverID int64, games []OwnGame) error {
	var (
		entries []*entry
		players []int64
	)
	for _, g := range games {
		id, err := store.Value[int64](tx, "SELECT id FROM library_games WHERE game_id = $1", g.id)
		if err == nil {
			err = drop(tx, id)
		}
		if err := store.UnlessMissing(err); err != nil {
			return err
		}
		if g.entry != nil {
			entries, players = append(entries, g.entry), append(players, g.players[:]...)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	own := Collection{ServerID: serverID, Own: true}
	err := tx.Row([]any{&own.ID}, "SELECT id FROM library_collections WHERE server_id = $1 AND own AND NOT removed LIMIT 1", serverID)
	if errors.Is(err, store.ErrNotFound) {
		err = own.create(tx)
	}
	slices.Sort(players)
	for _, id := range slices.Compact(players) {
		if err == nil {
			// /forget resigns a member's games, so a player may have been forgotten by now.
			err = tx.Exec(`INSERT INTO library_members SELECT CAST($1 AS BIGINT), id FROM members
				WHERE id = $2 AND outside_id IS NOT NULL ON CONFLICT DO NOTHING`, own.ID, id)
		}
	}
	if err != nil {
		return err
	}
	return insert(tx, own.ID, entries)
}

// A member has played in the server that searches. The names are as [plainName] gives them.
type member struct {
	id           int64
	name, handle string
}

func membersOf(tx *store.Tx, serverID int64) ([]member, error) {
	members, err := store.Rows(tx, func(m *member) []any { return []any{&m.id, &m.name, &m.handle} },
		"SELECT id, name, handle FROM members WHERE id IN (SELECT member_id FROM library_members WHERE collection_id IN ("+seenBy+")) ORDER BY id", serverID)
	for i, m := range members {
		members[i].name, members[i].handle = plainName(m.name), plainName(m.handle)
	}
	return members, err
}

// membersCalled returns those who have a name, or else a few whose names hold it.
func membersCalled(members []member, squeezed string) []member {
	const most = 8
	var whole, partial []member
	for _, m := range members {
		if m.name == squeezed || m.handle == squeezed {
			whole = append(whole, m)
		} else if strings.Contains(m.name, squeezed) {
			partial = append(partial, m)
		}
	}
	if len(whole) == 0 {
		whole = partial
	}
	return whole[:min(len(whole), most)]
}
