package tournament

import (
	"slices"
	"time"

	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/store"
)

type state string

const (
	open      state = "open"
	running   state = "running"
	finished  state = "finished"
	cancelled state = "cancelled"
)

// A ruling says who gave a pairing its result, where the game itself did not.
type ruling string

const (
	byOrganiser   ruling = "organiser"
	byClosing     ruling = "closed"
	byClosingDate ruling = "closing-date"
	byVoiding     ruling = "voided"
)

// A board is what is stored of a pairing beside its result. A bye, or a forfeit known beforehand, has no game.
type board struct {
	gameID int64
	ruling ruling
}

// A tournament is an event with its terms, its members and its games.
type tournament struct {
	event.Event
	id, serverID, organiserID int64

	name        string
	time        game.TimeControl
	rated       bool
	roundLength time.Duration
	createdAt   time.Time

	state state
	// closesAt is on the clock of package uptime.
	closesAt time.Time
	// members go with Players, and boards with Pairings.
	members []store.Member
	boards  []board
}

func cardOf(id int64) outbox.Card { return outbox.Card{Kind: tableCard, SubjectID: id} }

func (t *tournament) card() outbox.Card { return cardOf(t.id) }

// allAtOnce reports whether this is a league: a round robin whose games all begin together.
// With under an hour for a move, a player must sit at the board and can have only one game.
func (t *tournament) allAtOnce() bool { return t.Format != event.Swiss && t.time.PerMove >= time.Hour }

func (t *tournament) ended() bool { return t.state == finished || t.state == cancelled }

// held reports whether a round is due and has not been paired, which happens only while its channel is closed.
func (t *tournament) held() bool { return t.state == running && !t.Waiting() }

// numberOf returns a member's number, or 0 if they have not joined.
func (t *tournament) numberOf(memberID int64) int {
	return 1 + slices.IndexFunc(t.members, func(m store.Member) bool { return m.ID == memberID })
}

// places returns the indexes of the pairings that pass a test.
func (t *tournament) places(keep func(event.Pairing) bool) (places []int) {
	for i, p := range t.Pairings {
		if keep(p) {
			places = append(places, i)
		}
	}
	return places
}

func pending(p event.Pairing) bool { return p.Result == event.Pending }

const selectTournaments = `SELECT id, server_id, COALESCE(organiser_id, 0), name, format, per_move, base, increment, rated,
	round_length, created_at, state, rounds, round, closes_at FROM tournaments `

func (t *tournament) fields() []any {
	return []any{
		&t.id, &t.serverID, &t.organiserID, &t.name, &t.Format, &t.time.PerMove, &t.time.Base, &t.time.Increment, &t.rated,
		&t.roundLength, &t.createdAt, &t.state, &t.Rounds, &t.Round, &t.closesAt,
	}
}

func load(tx *store.Tx, id int64) (*tournament, error) {
	t := &tournament{}
	if err := tx.Row(t.fields(), selectTournaments+"WHERE id = $1", id); err != nil {
		return nil, err
	}
	type playerRow struct {
		event.Player
		store.Member
	}
	players, err := store.Rows(tx, func(p *playerRow) []any { return []any{&p.Exit, &p.Erased, &p.ID, &p.OutsideID, &p.Name} },
		`SELECT departure, erased, m.id, COALESCE(m.outside_id, ''), m.name
		FROM tournament_players JOIN members m ON m.id = member_id WHERE tournament_id = $1 ORDER BY number`, id)
	if err != nil {
		return nil, err
	}
	for _, p := range players {
		t.Players, t.members = append(t.Players, p.Player), append(t.members, p.Member)
	}
	type pairingRow struct {
		event.Pairing
		board
	}
	pairings, err := store.Rows(tx, func(p *pairingRow) []any { return []any{&p.Round, &p.Red, &p.Black, &p.Result, &p.gameID, &p.ruling} },
		"SELECT round, red, black, result, COALESCE(game_id, 0), ruling FROM tournament_pairings WHERE tournament_id = $1 ORDER BY place", id)
	for _, p := range pairings {
		t.Pairings, t.boards = append(t.Pairings, p.Pairing), append(t.boards, p.board)
	}
	return t, err
}

func (t *tournament) insert(tx *store.Tx) (err error) {
	t.id, err = store.Value[int64](tx, `INSERT INTO tournaments (server_id, organiser_id, name, format, per_move, base, increment, rated,
			round_length, created_at, state, rounds, round, closes_at)
		VALUES ($1, NULLIF(CAST($2 AS BIGINT), 0), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 0, 0) RETURNING id`,
		t.serverID, t.organiserID, t.name, string(t.Format), t.time.PerMove, t.time.Base, t.time.Increment, t.rated,
		t.roundLength, t.createdAt, string(t.state), t.Rounds)
	return err
}

func (t *tournament) update(tx *store.Tx) error {
	return tx.Exec(`UPDATE tournaments SET organiser_id = NULLIF(CAST($2 AS BIGINT), 0), state = $3, rounds = $4, round = $5, closes_at = $6
		WHERE id = $1`, t.id, t.organiserID, string(t.state), t.Rounds, t.Round, t.closesAt)
}

func (t *tournament) savePlayers(tx *store.Tx) error {
	err := tx.Exec("DELETE FROM tournament_players WHERE tournament_id = $1", t.id)
	for i := 0; i < len(t.Players) && err == nil; i++ {
		err = tx.Exec("INSERT INTO tournament_players VALUES ($1, $2, $3, $4, $5)",
			t.id, t.members[i].ID, i+1, string(t.Players[i].Exit), t.Players[i].Erased)
	}
	return err
}

func (t *tournament) savePairing(tx *store.Tx, place int) error {
	p, b := t.Pairings[place], t.boards[place]
	return tx.Exec(`INSERT INTO tournament_pairings VALUES ($1, $2, $3, $4, $5, NULLIF(CAST($6 AS BIGINT), 0), $7, $8)
		ON CONFLICT (tournament_id, place) DO UPDATE SET result = $7, ruling = $8`,
		t.id, place, p.Round, p.Red, p.Black, b.gameID, string(p.Result), string(b.ruling))
}
