package records

import (
	"fmt"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

func export(r *command.Request) (command.Answer, error) {
	s, commentary, err := r.MarkedScene(button.Export)
	if err != nil {
		return command.Answer{}, err
	}
	pgn, err := importedPGN(r.Tx, s.ID)
	if err == nil && (pgn == "" || commentary != nil) {
		var game *record.Record
		if game, err = recordOf(r, s, pgn, commentary); err == nil {
			pgn, err = pgnOf(game, record.WriteOptions{})
		}
	}
	file := &chat.File{Name: fmt.Sprintf("xiangqi-%d.pgn", s.ID), Data: []byte(pgn)}
	// A button is there for every onlooker to press, so its file is kept out of the channel.
	return command.Say(view.Draft{Shows: s.BoardID(), Message: chat.Message{Text: s.Title(r.PublicStyle()), File: file, Audience: r.FileAudience()}}), err
}

// gameRecord is the [command.RecordSource] of the games played and imported here.
func gameRecord(r *command.Request, id int64) (found command.Record, err error) {
	g, err := r.Game(id)
	if err != nil {
		return found, err
	}
	s, err := scene.Load(r.Tx, g)
	if err != nil {
		return found, err
	}
	found.MainLine = bareRecord(s, r.PublicStyle())
	found.Whole = func() (*record.Record, error) {
		pgn, err := importedPGN(r.Tx, id)
		if err != nil {
			return nil, err
		}
		commentary, err := r.Commentary(s)
		if err != nil {
			return nil, err
		}
		return recordOf(r, s, pgn, commentary)
	}
	found.Size, err = store.Value[int](r.Tx, "SELECT octet_length(pgn) FROM imported_records WHERE game_id = $1", id)
	return found, store.UnlessMissing(err)
}

// importedPGN is empty for a game that is stored as its moves alone.
func importedPGN(tx *store.Tx, gameID int64) (string, error) {
	pgn, err := store.Value[string](tx, "SELECT pgn FROM imported_records WHERE game_id = $1", gameID)
	return pgn, store.UnlessMissing(err)
}

// recordOf returns a game as its own file has it, if it has one, with any commentary added.
func recordOf(r *command.Request, s *scene.Scene, pgn string, commentary command.Commentary) (game *record.Record, err error) {
	if pgn == "" {
		game = bareRecord(s, r.PublicStyle())
	} else if game, err = coach.Parse(r.Tx, pgn); err != nil {
		return nil, err
	}
	if commentary != nil {
		err = commentary.AddToRecord(r.Tx, r.PublicStyle(), game)
	}
	return game, err
}

func bareRecord(s *scene.Scene, style view.Style) *record.Record {
	game := &record.Record{
		Event: fmt.Sprintf("xiangqibot #%d", s.ID), Site: s.Platform,
		Date: s.Zone.PGNDate(s.CreatedAt),
		Red:  s.PlayerInFull(style, engine.Red), Black: s.PlayerInFull(style, engine.Black),
		Result: s.Result, Game: s.Course,
	}
	if s.Imported() {
		game.Event, game.Site, game.Date = s.Tags[play.TagEvent], s.Tags[play.TagSite], s.Tags[play.TagDate]
		game.Red, game.Black, game.Title = s.Tags[play.TagRed], s.Tags[play.TagBlack], s.Tags[titleTag]
	} else {
		game.Tags = s.PGNTags()
	}
	return game
}
