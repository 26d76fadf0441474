package vote

import (
	"bytes"
	"errors"
	"fmt"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/bot/internal/zone"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// recordOf returns a game of the sender's server.
func recordOf(r *command.Request, id int64) (*record.Record, error) {
	v, err := load(r.Tx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && v.ServerID != r.Server.ID {
		return nil, text.Refuse("vote-none")
	} else if err != nil {
		return nil, err
	}
	style := r.PublicStyle()
	return &record.Record{
		Event: style.Say("vote-event"), Site: r.Platform, Date: zone.Of(r.Server).PGNDate(v.CreatedAt), Tags: v.PGNTags(),
		Red: v.playerInFull(style, engine.Red), Black: v.playerInFull(style, engine.Black), Result: v.Result, Game: v.Course,
	}, nil
}

func export(r *command.Request, v *vote) (command.Answer, error) {
	whole, err := recordOf(r, v.id)
	if err != nil {
		return command.Answer{}, err
	}
	var pgn bytes.Buffer
	err = record.Write(&pgn, whole, record.PGN)
	file := &chat.File{Name: fmt.Sprintf("xiangqi-vote-%d.pgn", v.id), Data: pgn.Bytes()}
	// A button is there for every onlooker to press, so its file is kept out of the channel.
	return command.Say(view.Draft{Shows: v.boardID(), Message: chat.Message{Text: v.heading(r.PublicStyle()), File: file, Audience: r.FileAudience()}}), err
}
