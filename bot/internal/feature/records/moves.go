package records

import (
	"fmt"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

func moveList(r *command.Request) (command.Answer, error) {
	s, _, err := r.MarkedScene(button.Moves)
	if err != nil {
		return command.Answer{}, err
	}
	draft := listing(s, r.PublicStyle())
	if style := r.PublicStyle(); len(s.Moves) > 0 {
		draft.Buttons = [][]chat.Button{{button.Replay.New(style.Say("button-replay"), s.Subject(), 0), button.Export.New(style.Say("button-export"), s.Subject())}}
	}
	return command.Say(draft.Showing(s.BoardID())), nil
}

// listing returns the game's moves, a round to a line. A game too long for a
// message shows its end, and has the whole list attached.
func listing(s *scene.Scene, style view.Style) view.Draft {
	title, rounds := s.Title(style), roundsOf(s, style)
	if len(rounds) == 0 {
		rounds = []string{style.Say("no-moves-yet")}
	}
	if s.State == game.Over {
		rounds = append(rounds, s.Verdict(style))
	}
	whole := text.Lines(title, text.Lines(rounds...))
	if chat.Length(whole) <= chat.MaxText {
		return view.Draft{Message: chat.Message{Text: whole}}
	}
	const shown = 10
	return view.Draft{Message: chat.Message{
		Text: text.Lines(title, style.Say("moves-attached"), text.Lines(rounds[len(rounds)-shown:]...)),
		File: &chat.File{Name: fmt.Sprintf("xiangqi-%d.txt", s.ID), Data: []byte(whole + "\n")},
	}}
}

func roundsOf(s *scene.Scene, style view.Style) []string {
	var rounds []string
	for ply, move := range s.Course.Moves() {
		position := s.Course.PositionAt(ply)
		name := style.MoveInList(position, move, s.Marks.At(ply))
		switch {
		case position.Turn() == engine.Red:
			rounds = append(rounds, fmt.Sprintf("%d. %s", view.Round(s.Course, ply), name))
		case ply == 0:
			rounds = append(rounds, "1. ……　"+name)
		default:
			rounds[len(rounds)-1] += "　" + name
		}
	}
	return rounds
}
