package study

import (
	"errors"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// playBot starts a game from the place shown, with the owner to move.
func playBot(r *command.Request, s *study) (command.Answer, error) {
	if s.live != nil {
		return command.Answer{}, text.Refuse("study-after-the-game", "Game", s.live.ID)
	}
	position := s.course().Position()
	return r.As("play", command.Args{command.FENOption.Name: position.FEN(), command.SideOption.Name: position.Turn().String()})
}

// problemLine returns the line shown from the place shown on. At the end of a line from a
// set-up position, it is the whole line, which its owner has most likely just entered.
func (s *study) problemLine() (start engine.Position, solution []engine.Move) {
	line, from := s.GameTo(s.wholeLine()), len(s.path)
	if from == line.Plies() && line.Start() != engine.Start() {
		from = 0
	}
	return line.PositionAt(from), line.Moves()[from:]
}

// setProblem hides a study whose line is to be the solution, since its card would give that away.
func setProblem(r *command.Request, s *study) (command.Answer, error) {
	if s.live != nil {
		return command.Answer{}, text.Refuse("study-after-the-game", "Game", s.live.ID)
	}
	start, solution := s.problemLine()
	posted, err := r.As("problem", command.Args{command.FENOption.Name: start.FEN(), "solution": formatMoves(solution)})
	if err != nil || s.hidden || len(solution) == 0 {
		return posted, err
	}
	return command.Write(func(r *command.Request) (command.Answer, error) {
		err := r.Tx.Exec("UPDATE studies SET hidden = TRUE, revision = revision + 1 WHERE id = $1", s.id)
		return posted, errors.Join(err, cardOf(s.id).Refresh(r.Change))
	}), nil
}

// withdrawn is what is left of a study's card once the study is hidden.
func (c *card) withdrawn() view.Draft {
	words := text.Facts(c.walk.Say("study-title", "Study", c.id), c.walk.Say("study-withdrawn"))
	draft := c.walk.Illustrate(words, c.walk.Board(c.Game.Start(), c.bottom()))
	draft.Buttons = [][]chat.Button{{showButton.New(c.walk.Say("button-study"), c.subject())}}
	return draft
}
