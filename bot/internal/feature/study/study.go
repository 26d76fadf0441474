package study

import (
	"cmp"
	"errors"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

const (
	// mostEdited is how many studies with work in them a member may keep.
	mostEdited = 100
	// mostUnedited is how many others are kept. They can be opened again, so the oldest go.
	mostUnedited = 50
	smallStudy   = 16 << 10
)

const treeBytes = "SELECT SUM(octet_length(pgn)) FROM studies s JOIN study_trees ON study_id = s.id "

var holding = command.Holding{
	Name:     "held-studies",
	OfMember: treeBytes + "WHERE member_id = $1",
	OfServer: treeBytes + "JOIN channels c ON c.id = channel_id WHERE server_id = $1",
	Free: func(r *command.Request, _ bool) chat.Button {
		return listButton.New(r.Style.Say("button-study-list"), listPage{})
	},
}

// A study is a row of the table studies, where its columns are explained, with its tree.
type study struct {
	tree
	id, memberID, channelID int64
	gameID, followed        int64
	origin                  string
	hidden, edited, flipped bool
	panel                   panel
	page                    int
	analysisID              int64
	revision                int64
	touchedAt               time.Time

	// live is the game studied, while it runs.
	live *play.Game
	// behind is that game's [progress] since the study was stored.
	behind int64
	// overtaken is set if following the game has changed the place shown.
	overtaken bool
	// settled is set if the study was left at its conditional moves.
	settled bool
	// firstEdit is set by the change that makes it an edited study.
	firstEdit bool
	// storedSize is the length of the tree's PGN in the database.
	storedSize int
}

func load(tx *store.Tx, id int64) (*study, error) {
	var line, pgn, shown string
	s := &study{id: id}
	err := tx.Row([]any{
		&s.memberID, &s.channelID, &s.gameID, &s.followed, &s.origin, &s.hidden, &s.edited, &s.flipped,
		&shown, &s.page, &s.analysisID, &s.revision, &s.touchedAt, &line, &pgn,
	}, `SELECT member_id, channel_id, COALESCE(game_id, 0), followed, origin, hidden, edited, flipped,
		panel, page, analysis_id, revision, touched_at, line, pgn FROM studies JOIN study_trees ON study_id = id WHERE id = $1`, id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, text.Refuse("study-is-gone")
	} else if err != nil {
		return nil, err
	}
	moves, movesErr := parseMoves(line)
	if s.Record, err = coach.Parse(tx, pgn); err != nil || movesErr != nil {
		return nil, errors.Join(err, movesErr)
	}
	s.path, s.panel, s.storedSize = s.find(moves), panel(shown), len(pgn)
	return s, s.follow(tx)
}

// follow keeps the moves of the game studied as the main line. When that game
// has moved on, its player is taken to its position, unless their line goes through it.
func (s *study) follow(tx *store.Tx) error {
	if s.gameID == 0 {
		return nil
	}
	g, err := play.Load(tx, s.gameID)
	if err != nil {
		return err
	}
	moves := g.Course.Moves()
	if err := s.makeMainLine(moves); err != nil {
		return err
	}
	if g.Ended() {
		s.gameID, s.Result, s.unsaved = 0, g.Result, true
		return nil
	}
	s.live, s.behind, s.followed, s.settled = g, progress(g)-s.followed, progress(g), s.panel == conditionalPanel
	if s.overtaken = s.behind != 0 && s.ownGame() && !startsWith(s.course().Moves(), moves); s.overtaken {
		s.goTo(s.find(moves))
	}
	return nil
}

// progress rises by one with each move of a game, by much more with a takeback,
// and not at all with an offer or a reminder.
func progress(g *play.Game) int64 { return int64(g.Takebacks)<<32 | int64(len(g.Moves)) }

// ownGame reports whether the study is of a game that its owner is playing.
func (s *study) ownGame() bool {
	if s.live == nil {
		return false
	}
	_, plays := s.live.SideOf(s.memberID)
	return plays
}

func (s *study) bottom() engine.Side {
	if s.flipped {
		return engine.Black
	}
	return engine.Red
}

// name is what the record calls itself, if anything.
func (s *study) name(style view.Style) string {
	if s.Title == "" && s.Red+s.Black != "" {
		return style.Say("study-players", "Red", shortName(s.Red), "Black", shortName(s.Black))
	}
	return text.Quotable(cmp.Or(s.Title, s.Event))
}

// store saves the study as the sender's latest in this channel, and answers with it.
func (s *study) store(r *command.Request, anew bool) (command.Answer, error) {
	save, err := s.saver(r, anew)
	return command.Write(save), err
}

// saver does the costly part of storing a study, and returns the step that writes it.
func (s *study) saver(r *command.Request, anew bool) (command.Step, error) {
	var (
		pgn string
		err error
	)
	if s.unsaved {
		if err = r.Tx.Release(); err == nil {
			pgn, err = s.pgn()
		}
	}
	const pliesInTitle, roomInTitle = 4, 60
	title, line := cmp.Or(s.name(r.Style), r.Style.LineWithin(roomInTitle, s.Game, 0, pliesInTitle)), formatMoves(s.course().Moves())
	return func(r *command.Request) (command.Answer, error) {
		moved := s.channelID != r.Channel.ID
		s.channelID, s.touchedAt = r.Channel.ID, r.Now
		err := s.makeRoom(r.Tx)
		// A small study without edits goes by itself in time, so even a member with no room may open one.
		if more := len(pgn) - s.storedSize; err == nil && more > 0 && (s.edited || len(pgn) > smallStudy) {
			err = r.CheckRoom(more)
		}
		if err == nil {
			err = s.saveRow(r.Tx, title, line)
		}
		if err == nil && s.unsaved {
			err = r.Tx.Exec("INSERT INTO study_trees VALUES ($1, $2) ON CONFLICT (study_id) DO UPDATE SET pgn = $2", s.id, pgn)
		}
		switch {
		case err != nil || s.hidden:
		case anew || moved:
			err = cardOf(s.id).Open(r.Change, r.Channel.ID)
		default:
			err = cardOf(s.id).Refresh(r.Change)
		}
		if err != nil {
			return command.Answer{}, err
		}
		return s.show(r, anew)
	}, err
}

func (s *study) saveRow(tx *store.Tx, title, line string) error {
	values := []any{s.channelID, s.gameID, s.followed, title, s.hidden, s.edited, line, s.flipped, string(s.panel), s.page, s.analysisID, s.touchedAt}
	if s.id == 0 {
		return tx.Row([]any{&s.id}, `INSERT INTO studies
			(channel_id, game_id, followed, title, hidden, edited, line, flipped, panel, page, analysis_id, touched_at, member_id, origin, revision)
			VALUES ($1, NULLIF(CAST($2 AS BIGINT), 0), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, 0) RETURNING id`,
			append(values, s.memberID, s.origin)...)
	}
	err := tx.Row([]any{&s.revision}, `UPDATE studies SET channel_id = $1, game_id = NULLIF(CAST($2 AS BIGINT), 0), followed = $3,
		title = $4, hidden = $5, edited = $6, line = $7, flipped = $8, panel = $9, page = $10, analysis_id = $11, touched_at = $12,
		revision = revision + 1 WHERE id = $13 AND revision = $14 RETURNING revision`, append(values, s.id, s.revision)...)
	if errors.Is(err, store.ErrNotFound) {
		return text.Refuse("study-has-changed")
	}
	return err
}

// makeRoom holds the study's owner to their limits.
func (s *study) makeRoom(tx *store.Tx) error {
	if s.firstEdit {
		kept, err := store.Value[int](tx, "SELECT COUNT(*) FROM studies WHERE member_id = $1 AND edited", s.memberID)
		if kept >= mostEdited {
			return text.Refuse("too-many-studies", "Count", mostEdited)
		}
		return err
	}
	if s.id != 0 {
		return nil
	}
	oldest, err := store.Values[int64](tx, "SELECT id FROM studies WHERE member_id = $1 AND NOT edited ORDER BY touched_at DESC, id DESC LIMIT $2 OFFSET $3",
		s.memberID, mostUnedited, mostUnedited-1)
	for _, id := range oldest {
		err = errors.Join(err, remove(tx, id))
	}
	return err
}

func remove(tx *store.Tx, id int64) error {
	return errors.Join(cardOf(id).Remove(tx), tx.Exec("DELETE FROM studies WHERE id = $1", id))
}

func removeCards(r *command.Request) error {
	ids, err := store.Values[int64](r.Tx, "SELECT id FROM studies WHERE member_id = $1", r.Member.ID)
	for _, id := range ids {
		err = errors.Join(err, cardOf(id).Remove(r.Tx))
	}
	return err
}
