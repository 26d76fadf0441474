package records

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

const (
	// shelfJob clears a member's upload away. Its subject is the member.
	shelfJob  = "shelf"
	shelfLife = text.Day
)

// A shelvedGame is one game of an upload, kept while its member picks one.
type shelvedGame struct {
	MemberID int64
	// Place is the game's number in the upload, from 1.
	Place      int
	UploadedAt time.Time
	Tags       tags
	// StartFEN is empty if the game could not be read at all.
	StartFEN string
	// Moves is in ICCS, with spaces between.
	Moves  string
	Result string
	// Fault says why the moves stop short, if they do.
	Fault string
}

// tags are stored as a JSON object, or as empty text.
type tags map[string]string

func (t *tags) Scan(column any) error {
	var encoded sql.NullString
	if err := encoded.Scan(column); err != nil || encoded.String == "" {
		return err
	}
	return json.Unmarshal([]byte(encoded.String), t)
}

// loadShelf returns up to count of a member's shelved games, from a place on.
func loadShelf(tx *store.Tx, memberID int64, first, count int) ([]shelvedGame, error) {
	return store.Rows(tx, func(g *shelvedGame) []any {
		return []any{&g.MemberID, &g.Place, &g.UploadedAt, &g.Tags, &g.StartFEN, &g.Moves, &g.Result, &g.Fault}
	}, `SELECT member_id, place, uploaded_at, tags, start_fen, moves, result, fault FROM shelved_games
		WHERE member_id = $1 AND place >= $2 ORDER BY place LIMIT $3`, memberID, first, count)
}

// course plays the game's moves out.
func (g shelvedGame) course() (*engine.Game, error) {
	start, err := engine.ParseFEN(g.StartFEN)
	if err != nil {
		return nil, err
	}
	course := engine.NewGame(start)
	for iccs := range strings.FieldsSeq(g.Moves) {
		move, err := engine.ParseICCS(iccs)
		if err = cmp.Or(err, course.Play(move)); err != nil {
			return nil, err
		}
	}
	return course, nil
}

// offer imports a lone sound game at once, and shelves anything else for the member to decide.
func (u upload) offer(r *command.Request) (command.Answer, error) {
	if only := u.games[0]; len(u.games) == 1 && only.Fault == "" {
		only.remarks = text.Lines(only.remarks, u.skippedFiles(r.Style))
		return take(r, only)
	}
	size := 0
	for i, game := range u.games {
		u.games[i].MemberID, u.games[i].UploadedAt, size = r.Member.ID, r.Now, size+game.size()
	}
	if err := cmp.Or(emptyShelf(r.Tx, r.Member.ID), r.CheckRoom(size), r.Change.At(shelfJob, r.Member.ID, r.Now.Add(shelfLife))); err != nil {
		return command.Answer{}, err
	}
	return u.shelveFrom(0)(r)
}

// shelveFrom stores some of an upload's games, and leaves the rest to another
// write, so that no move waits for all of them.
func (u upload) shelveFrom(next int) command.Step {
	return func(r *command.Request) (command.Answer, error) {
		for size := 0; next < len(u.games); next++ {
			if size >= largestWrite {
				return command.Write(u.shelveFrom(next)), nil
			}
			g := u.games[next]
			encoded, err := json.Marshal(g.Tags)
			if size += g.size(); err == nil {
				err = r.Tx.Exec("INSERT INTO shelved_games VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
					g.MemberID, g.Place, g.UploadedAt, string(encoded), g.StartFEN, g.Moves, g.Result, g.Fault, g.pgn, g.remarks)
			}
			if err != nil {
				return command.Answer{}, err
			}
		}
		return command.Say(u.draft(r.Style)), nil
	}
}

func (u upload) draft(style view.Style) view.Draft {
	var games []shelvedGame
	for _, game := range u.games[:min(len(u.games), pageSize+1)] {
		games = append(games, game.shelvedGame)
	}
	draft := shelf(style, games)
	if len(games) == 1 {
		draft = faultyRecord(style, games[0])
	}
	draft.Text = text.Lines(draft.Text, u.skippedFiles(style))
	return draft
}

func emptyShelf(tx *store.Tx, memberID int64) error {
	return tx.Exec("DELETE FROM shelved_games WHERE member_id = $1", memberID)
}

func pressShelf(r *command.Request) (command.Answer, error) {
	pressed := shelfPage.Of(r.Press)
	if pressed.MemberID != r.Member.ID {
		return command.Answer{}, text.Refuse("not-your-button")
	}
	games, err := loadShelf(r.Tx, r.Member.ID, min(pressed.Place, mostShelved), pageSize+1)
	switch {
	case err != nil:
		return command.Answer{}, err
	case len(games) == 0 || games[0].UploadedAt.UnixMilli() != pressed.UploadedAtMilli:
		return command.Answer{}, text.Refuse("upload-is-gone")
	case r.Press.Is(shelfPage):
		return command.Replace(shelf(r.Style, games)), nil
	case games[0].StartFEN == "", games[0].Fault != "" && r.Press.Is(shelfPick):
		return command.Say(faultyRecord(r.Style, games[0])), nil
	}
	game := uploadedGame{shelvedGame: games[0]}
	err = r.Tx.Row([]any{&game.pgn, &game.remarks}, "SELECT pgn, remarks FROM shelved_games WHERE member_id = $1 AND place = $2", r.Member.ID, game.Place)
	return command.Write(func(r *command.Request) (command.Answer, error) {
		if err := r.Charge(importCost); err != nil {
			return command.Answer{}, err
		}
		return take(r, game)
	}), err
}

func (f feature) clearShelf(ctx context.Context, run job.Run) error {
	return f.Jobs.Write(ctx, run.Platform, func(c *job.Change) error {
		games, err := loadShelf(c.Tx, run.SubjectID, 1, 1)
		if err != nil {
			return err
		}
		if len(games) > 0 && c.Now.Before(games[0].UploadedAt.Add(shelfLife)) {
			return c.At(shelfJob, run.SubjectID, games[0].UploadedAt.Add(shelfLife))
		}
		return errors.Join(emptyShelf(c.Tx, run.SubjectID), job.Unschedule(c.Tx, shelfJob, run.SubjectID))
	})
}
