package setup

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// mostKept is how many boards are kept for a member. The least recently used goes first.
const mostKept = 50

// A setup is a row of the table setups, where its columns are explained.
type setup struct {
	engine.Setup
	id, memberID, channelID int64
	earlier                 string
	flipped, asksTurn       bool
	doubts                  []doubt
	opening                 string
	panel                   panel
	hand                    holding
	// revision changes with the position alone.
	revision  int64
	touchedAt time.Time
}

func load(tx *store.Tx, id int64) (*setup, error) {
	var fen, doubts string
	s := &setup{id: id}
	err := tx.Row([]any{
		&s.memberID, &s.channelID, &fen, &s.earlier, &s.flipped, &doubts, &s.asksTurn, &s.opening,
		(*string)(&s.panel), (*string)(&s.hand.What), &s.hand.File, &s.revision, &s.touchedAt,
	}, "SELECT member_id, channel_id, fen, earlier, flipped, doubts, asks_turn, opening, panel, hand, file, revision, touched_at FROM setups WHERE id = $1", id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, text.Refuse("setup-is-gone")
	} else if err != nil {
		return nil, err
	}
	return s, s.restore(fen, doubts)
}

// restore takes the pieces and the doubts as they are stored.
func (s *setup) restore(fen, doubts string) (err error) {
	s.doubts = nil
	for written := range strings.FieldsSeq(doubts) {
		s.doubts = append(s.doubts, doubt(written))
	}
	s.Setup, err = engine.ParseSetup(fen)
	return err
}

func (s *setup) storedDoubts() string { return strings.Trim(fmt.Sprint(s.doubts), "[]") }

// visible returns a set-up to its owner, and to those in its channel.
func visible(r *command.Request, id int64) (*setup, error) {
	s, err := load(r.Tx, id)
	if err == nil && s.memberID != r.Member.ID && s.channelID != r.Channel.ID {
		return nil, text.Refuse("setup-is-gone")
	}
	return s, err
}

// show stores the set-up and answers with its card. One that is new, or is another
// member's, is stored as a new board of the sender's.
func (s *setup) show(r *command.Request) (answer command.Answer, err error) {
	if r.Change == nil {
		return command.Write(s.show), nil
	}
	values := []any{s.FEN(), s.earlier, s.flipped, s.storedDoubts(), s.asksTurn, s.opening, string(s.panel), string(s.hand.What), s.hand.File, s.revision, r.Now}
	if s.memberID == r.Member.ID {
		err = r.Tx.Exec(`UPDATE setups SET fen = $1, earlier = $2, flipped = $3, doubts = $4, asks_turn = $5, opening = $6,
			panel = $7, hand = $8, file = $9, revision = $10, touched_at = $11 WHERE id = $12`, append(values, s.id)...)
		return command.Show(cardOf(s.id)), errors.Join(err, cardOf(s.id).Refresh(r.Change))
	}
	if err := keepLatest(r, mostKept-1); err != nil {
		return answer, err
	}
	id, err := store.Value[int64](r.Tx, `INSERT INTO setups (fen, earlier, flipped, doubts, asks_turn, opening, panel, hand, file, revision, touched_at, member_id, channel_id)
		VALUES (`+store.Parameters(1, len(values)+2)+") RETURNING id", append(values, r.Member.ID, r.Channel.ID)...)
	if err != nil {
		return answer, err
	}
	return command.Answer{Card: cardOf(id), Anew: true}, cardOf(id).Open(r.Change, r.Channel.ID)
}

// keepLatest removes all but some of the sender's boards.
func keepLatest(r *command.Request, count int) error {
	ids, err := store.Values[int64](r.Tx, "SELECT id FROM setups WHERE member_id = $1 ORDER BY touched_at DESC, id DESC LIMIT $2 OFFSET $3",
		r.Member.ID, math.MaxInt32, count)
	for _, id := range ids {
		err = errors.Join(err, cardOf(id).Remove(r.Tx), r.Tx.Exec("DELETE FROM setups WHERE id = $1", id))
	}
	return err
}

func cardOf(id int64) outbox.Card { return outbox.Card{Kind: kind, SubjectID: id} }

func (s *setup) subject() button.Subject { return button.Subject{ID: s.id, Revision: s.revision} }

func (s *setup) bottom() engine.Side {
	if s.flipped {
		return engine.Black
	}
	return engine.Red
}
