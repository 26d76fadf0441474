package play

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// rules is stored with each game, so that a result is known by the rules it was reached under.
const rules = "wxf-2018"

// The kinds of game. The kind and the members' ids together say who holds each seat.
const (
	againstBot     = "bot"
	betweenMembers = "members"
	voted          = "vote"
	imported       = "imported"
)

// A row is a game with those of its columns that are stored in another shape.
type row struct {
	*Game
	kind, invited, tags, startFEN, moves, undone string
	members                                      [2]int64
	offeredBy                                    int64
}

// The columns that are settled by the time a game begins, and those that change.
const (
	fixedColumns = `kind, platform, server_id, channel_id, creator_id, host_side, level, strength, rated, handicap, event,
		tags, start_fen, per_move, base, increment, invitation, created_at`
	changingColumns = `state, red_id, black_id, invited_handle, moves, undone, revision, notify_id, notice,
		offer, offer_by_id, offers_made, takebacks, hints, red_left, black_left, held, deadline, clock, closes_at,
		result, reason, next_strength, rematch_id, updated_at`
)

func (r *row) fixedFields() []any {
	return []any{
		&r.kind, &r.Platform, &r.ServerID, &r.ChannelID, &r.CreatorID, &r.Host, &r.Level, &r.Strength, &r.Rated, &r.Handicap, &r.Event,
		&r.tags, &r.startFEN, &r.Clock.PerMove, &r.Clock.Base, &r.Clock.Increment, &r.Invitation, &r.CreatedAt,
	}
}

func (r *row) changingFields() []any {
	return []any{
		&r.State, store.Null(&r.members[0]), store.Null(&r.members[1]), &r.invited, &r.moves, &r.undone, &r.Revision, store.Null(&r.NotifyID), &r.Notice,
		&r.Offer.Kind, store.Null(&r.offeredBy), &r.OffersMade, &r.Takebacks, &r.Hints,
		&r.Clock.Left[0], &r.Clock.Left[1], &r.Clock.Held, &r.Clock.Deadline, &r.Clock.Stage, &r.ClosesAt,
		&r.Result, &r.Reason, &r.NextStrength, store.Null(&r.RematchID), &r.UpdatedAt,
	}
}

// selectGames is completed by a WHERE clause.
const selectGames = "SELECT id, " + fixedColumns + ", " + changingColumns + `,
	COALESCE(card_channel_id, channel_id), COALESCE(card_message, ''), COALESCE(card_owed, FALSE), COALESCE(card_news, FALSE),
	COALESCE(guest_channel_id, 0), COALESCE(guest_message, ''), COALESCE(guest_owed, FALSE), COALESCE(guest_news, FALSE)
	FROM games LEFT JOIN (SELECT subject_id, channel_id AS card_channel_id, message AS card_message,
		wanted > revision AS card_owed, news > revision AS card_news
		FROM cards WHERE kind = 'game' AND address = 0) card ON card.subject_id = id
	LEFT JOIN (SELECT subject_id, channel_id AS guest_channel_id, message AS guest_message,
		wanted > revision AS guest_owed, news > revision AS guest_news
		FROM cards WHERE kind = 'game' AND address = 1) guest ON guest.subject_id = id `

func (r *row) selectedFields() []any {
	fields := append(append([]any{&r.ID}, r.fixedFields()...), r.changingFields()...)
	for _, card := range []*Placement{&r.Card, &r.GuestCard} {
		fields = append(fields, &card.ChannelID, &card.Message, &card.Owed, &card.HasNews)
	}
	return fields
}

var (
	insertGame = fmt.Sprintf("INSERT INTO games (rules, %s, %s) VALUES ('%s', %s) RETURNING id",
		fixedColumns, changingColumns, rules, store.Parameters(1, strings.Count(fixedColumns+changingColumns, ",")+2))
	updateGame, updateChallenge = update(changingColumns), update(fixedColumns + ", " + changingColumns)
)

func update(columns string) string {
	return fmt.Sprintf("UPDATE games SET (%s) = (%s) WHERE id = $1", columns, store.Parameters(2, strings.Count(columns, ",")+1))
}

// Save stores the game's row and nothing else. A game whose ID is zero is new, and is given one.
func (g *Game) Save(tx *store.Tx) error {
	r := row{Game: g, moves: formatPlies(g.Moves), undone: formatPlies(g.Undone), members: g.MemberIDs()}
	if guest := g.Seats[g.Host.Opponent()]; guest.Holder == game.Invited {
		r.invited = guest.Name
	}
	if g.Offer.Kind != "" {
		r.offeredBy = r.members[g.Offer.By]
	}
	if g.ID != 0 && g.State != game.Challenged {
		return tx.Exec(updateGame, append([]any{g.ID}, r.changingFields()...)...)
	}
	r.kind, r.startFEN = g.kind(), g.Course.Start().FEN()
	if len(g.Tags) > 0 {
		tags, err := json.Marshal(g.Tags)
		if r.tags = string(tags); err != nil {
			return err
		}
	}
	fields := append(r.fixedFields(), r.changingFields()...)
	if g.ID != 0 {
		return tx.Exec(updateChallenge, append([]any{g.ID}, fields...)...)
	}
	return tx.Row([]any{&g.ID}, insertGame, fields...)
}

func (g *Game) kind() string {
	switch {
	case g.AgainstBot():
		return againstBot
	case g.Voted():
		return voted
	case g.Imported():
		return imported
	}
	return betweenMembers
}

// decode fills in all of the game but its Course. After an error it still reads the other columns.
func (r *row) decode() error {
	var tagsErr, movesErr, undoneErr error
	if r.tags != "" {
		tagsErr = json.Unmarshal([]byte(r.tags), &r.Tags)
	}
	r.Moves, movesErr = parsePlies(r.moves)
	r.Undone, undoneErr = parsePlies(r.undone)
	for _, side := range game.Sides {
		r.Seats[side] = r.seat(side)
	}
	if r.Offer.Kind != "" {
		// The bot's seat has no member, and nor has its offer.
		if r.Offer.By = engine.Red; r.members[engine.Black] == r.offeredBy {
			r.Offer.By = engine.Black
		}
	}
	return errors.Join(tagsErr, movesErr, undoneErr)
}

func (r *row) seat(side engine.Side) game.Seat {
	switch {
	case r.members[side] != 0:
		return game.Seat{Holder: game.Member, MemberID: r.members[side]}
	case r.kind == imported:
		return game.Seat{Holder: game.Recorded, Name: r.Tags[[]string{TagRed, TagBlack}[side]]}
	case r.kind == voted && side == r.Host:
		return game.Seat{Holder: game.Channel}
	case r.kind != betweenMembers:
		return game.Seat{Holder: game.Bot}
	case r.invited != "":
		return game.Seat{Holder: game.Invited, Name: r.invited}
	}
	return game.Seat{}
}

// playOut gives the game a Course with as many of its moves as can be played.
func (r *row) playOut() error {
	err := r.setUp()
	for i := 0; i < len(r.Moves) && err == nil; i++ {
		err = r.Course.Play(r.Moves[i].Move)
	}
	return err
}

// setUp gives the game a Course without moves: from the usual start, if its own cannot be read.
func (r *row) setUp() error {
	start, err := engine.ParseFEN(r.startFEN)
	if err != nil {
		start = engine.Start()
	}
	r.Course = engine.NewGame(start)
	return err
}

// formatPlies writes moves as they are stored: each as ICCS,time,score, with spaces between.
func formatPlies(plies []game.Ply) string {
	var written []byte
	for i, ply := range plies {
		if i > 0 {
			written = append(written, ' ')
		}
		written = strconv.AppendInt(append(append(written, ply.Move.String()...), ','), ply.At.UnixMilli(), 10)
		written = strconv.AppendInt(append(written, ','), int64(ply.Score), 10)
	}
	return string(written)
}

// parsePlies reads what formatPlies wrote. With an error it returns the moves before the bad one.
func parsePlies(written string) (plies []game.Ply, _ error) {
	for word := range strings.FieldsSeq(written) {
		iccs, rest, _ := strings.Cut(word, ",")
		at, scored, _ := strings.Cut(rest, ",")
		move, moveErr := engine.ParseICCS(iccs)
		millis, atErr := strconv.ParseInt(at, 10, 64)
		score, scoreErr := strconv.Atoi(scored)
		if err := cmp.Or(moveErr, atErr, scoreErr); err != nil {
			return plies, fmt.Errorf("stored move %q: %w", word, err)
		}
		plies = append(plies, game.Ply{Move: move, At: time.UnixMilli(millis), Score: score})
	}
	return plies, nil
}
