package tournament

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/bot/internal/zone"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// pgnContent is the file that follows the final table. It is a card so that no crash loses it.
func pgnContent(tx *store.Tx, id int64, _ time.Time) (outbox.Content, error) {
	s, err := loadSheet(tx, id)
	if err != nil {
		return outbox.Content{}, err
	}
	draft, err := s.pgn(tx)
	return outbox.Content{Draft: func(bool) view.Draft { return draft }}, err
}

func sendPGN(r *command.Request, s sheet) (command.Answer, error) {
	draft, err := s.pgn(r.Tx)
	return turnTo(r, draft), err
}

// pgn returns every game in one file, in the order of the rounds and with the table's results.
func (s sheet) pgn(tx *store.Tx) (draft view.Draft, err error) {
	server, err := tx.Server(s.serverID)
	if err != nil {
		return draft, err
	}
	var (
		file  bytes.Buffer
		games int
	)
	writer := record.NewWriter(&file, record.WriteOptions{Format: record.PGN})
	for place, p := range s.Pairings {
		if s.boards[place].gameID == 0 {
			continue
		}
		g, err := play.Load(tx, s.boards[place].gameID)
		if errors.As(err, new(*play.DamagedError)) {
			continue
		} else if err != nil {
			return draft, err
		}
		if err := writer.Write(s.record(p, g, zone.Of(server))); err != nil {
			return draft, err
		}
		games++
	}
	draft.Text, draft.Excuse = text.Facts(s.title(), s.Say("tournament-pgn", "Count", games)), s.NoAttachments()
	if games > 0 {
		draft.File = &chat.File{Name: fmt.Sprintf("tournament-%d.pgn", s.id), Data: file.Bytes()}
	}
	return draft, nil
}

func (s sheet) record(p event.Pairing, g *play.Game, here zone.Zone) *record.Record {
	tags := g.PGNTags()
	tags["Round"] = strconv.Itoa(p.Round)
	if p.Result == event.RedByForfeit || p.Result == event.BlackByForfeit {
		tags["Termination"] = "forfeit"
	}
	return &record.Record{
		Event: s.name, Site: g.Platform, Date: here.PGNDate(g.CreatedAt), Tags: tags,
		Red: s.MemberName(s.members[p.Red-1]), Black: s.MemberName(s.members[p.Black-1]),
		Result: gameResult(p.Result), Game: g.Course,
	}
}
