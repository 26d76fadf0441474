package vote

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// How many of each a card names.
const (
	namedChoices = 5
	namedVoters  = 3
	namedBest    = 8
)

// A card is a vote with all that its message shows.
type card struct {
	*vote
	style view.Style
	now   time.Time
	left  time.Duration
	// counts are of the open round, and carried of the one that chose the channel's last move.
	counts, carried []count
	latestVoters    []string
	best            []voter
	isPaused        bool
}

// A voter is a member's record in a game.
type voter struct {
	name          string
	played, votes int
}

func content(tx *store.Tx, id int64, now time.Time) (outbox.Content, error) {
	v, err := load(tx, id)
	if err != nil {
		return outbox.Content{}, err
	}
	style, err := view.StyleIn(tx, v.ChannelID, 0)
	if err != nil {
		return outbox.Content{}, err
	}
	c, err := loadCard(tx, v, style, now)
	content := outbox.Content{
		Draft:   func(bool) view.Draft { return c.board().Draft() },
		Pending: v.BotToMove() && !c.isPaused, ChangedAt: v.updatedAt,
	}
	if v.isOpen() {
		content.Crowd = int(v.casts)
	}
	return content, err
}

// boardFor is the feature's [command.Feature.Board]. Anyone in the channel may vote.
func boardFor(r *command.Request, id view.BoardID) (view.Board, error) {
	v, err := voteHere(r, id.ID)
	if err != nil {
		return view.Board{}, err
	}
	c, err := loadCard(r.Tx, v, r.Style, r.Now)
	board := c.board()
	board.Title, board.Text = c.heading(r.Style), text.Lines(c.status(&board), c.lastMoves())
	board.Course = &view.Course{Game: c.Course, Ply: c.Course.Plies()}
	return board, err
}

func loadCard(tx *store.Tx, v *vote, style view.Style, now time.Time) (*card, error) {
	c := &card{vote: v, style: style, now: now}
	return c, errors.Join(c.readLastRound(tx), c.readState(tx))
}

func (c *card) readLastRound(tx *store.Tx) (err error) {
	round := c.round
	if !c.BotToMove() {
		round--
	}
	if !c.Ended() && !c.declined {
		c.carried, err = c.tally(tx, round)
	}
	return err
}

func (c *card) readState(tx *store.Tx) (err error) {
	switch {
	case c.isOpen():
		var countsErr, votersErr error
		c.counts, countsErr = c.tally(tx, c.round)
		c.latestVoters, votersErr = store.Values[string](tx, `SELECT name FROM vote_ballots JOIN members m ON m.id = member_id
			WHERE vote_id = $1 AND round = $2 ORDER BY turn DESC LIMIT $3`, c.id, c.round, namedVoters)
		c.left, err = c.timeLeft(tx, c.now)
		return errors.Join(err, countsErr, votersErr)
	case c.Ended():
		c.best, err = store.Rows(tx, func(v *voter) []any { return []any{&v.name, &v.played, &v.votes} }, `SELECT name, hits, votes FROM (
				SELECT member_id, COUNT(*) FILTER (WHERE played) AS hits, COUNT(*) AS votes FROM vote_ballots WHERE vote_id = $1 GROUP BY member_id) voters
			JOIN members m ON m.id = member_id WHERE hits > 0 ORDER BY hits DESC, votes, m.id LIMIT $2`, c.id, namedBest+1)
	case c.BotToMove():
		c.isPaused, err = mustWait(tx, c.Game)
	}
	return err
}
