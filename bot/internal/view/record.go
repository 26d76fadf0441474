package view

import (
	"bytes"
	"fmt"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// Export returns the game as a PGN file.
func (s *Scene) Export(style Style) (Draft, error) {
	game := &record.Record{
		Event: fmt.Sprintf("xiangqibot #%d", s.ID), Site: s.Platform,
		Date: s.CreatedAt.UTC().Format("2006.01.02"),
		Red:  s.playerInFull(style, engine.Red), Black: s.playerInFull(style, engine.Black),
		Result: s.Result, Game: s.Course,
	}
	if s.Kind == store.Imported {
		game.Event, game.Site, game.Date = s.Tags[TagEvent], s.Tags[TagSite], s.Tags[TagDate]
		game.Red, game.Black = s.Tags[TagRed], s.Tags[TagBlack]
	}
	var pgn bytes.Buffer
	err := record.Write(&pgn, game, record.PGN)
	file := &chat.File{Name: fmt.Sprintf("xiangqi-%d.pgn", s.ID), Data: pgn.Bytes()}
	return Draft{Message: chat.Message{Text: s.Title(style), File: file}}, err
}

// MoveList returns the game's moves, a round to a line. A game too long for a
// message shows its end, and has the whole list attached.
func (s *Scene) MoveList(style Style) Draft {
	title, rounds := s.Title(style), s.rounds(style)
	if len(rounds) == 0 {
		rounds = []string{style.Say("no-moves-yet")}
	}
	if s.State == store.Over {
		rounds = append(rounds, s.Verdict(style))
	}
	whole := text.Lines(title, text.Lines(rounds...))
	if chat.Length(whole) <= chat.MaxText {
		return Draft{Message: chat.Message{Text: whole}}
	}
	const shown = 10
	return Draft{Message: chat.Message{
		Text: text.Lines(title, style.Say("moves-attached"), text.Lines(rounds[len(rounds)-shown:]...)),
		File: &chat.File{Name: fmt.Sprintf("xiangqi-%d.txt", s.ID), Data: []byte(whole + "\n")},
	}}
}

func (s *Scene) rounds(style Style) []string {
	var rounds []string
	for ply, move := range s.Course.Moves() {
		position := s.Course.PositionAt(ply)
		name := style.moveLabel(position, move)
		switch {
		case position.Turn() == engine.Red:
			rounds = append(rounds, fmt.Sprintf("%d. %s", Round(s.Course, ply), name))
		case ply == 0:
			rounds = append(rounds, "1. ……　"+name)
		default:
			rounds[len(rounds)-1] += "　" + name
		}
	}
	return rounds
}
