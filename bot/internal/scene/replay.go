package scene

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// RecordSource names the games played and imported here, to a feature that asks for one as a record.
const RecordSource = "game"

// Replay shows the game after some plies, with buttons to step through it.
func (s *Scene) Replay(v view.Viewer, ply int) view.Board {
	walk := view.Walk{Viewer: v, Game: s.Course, Ply: min(max(ply, 0), len(s.Moves)), Marks: s.Marks}
	walk.Players = [2]string{s.Player(v.Style, engine.Red), s.Player(v.Style, engine.Black)}
	about := text.Facts(text.Quotable(s.Tags[play.TagEvent]), text.Quotable(s.Tags[play.TagDate]), v.OpeningName(s.Course))
	var verdict string
	if walk.Ply == len(s.Moves) && s.State == game.Over {
		verdict = s.Verdict(v.Style)
	}
	board := walk.View(text.Lines(s.Title(v.Style), about, walk.Place()), verdict)
	board.ID = s.BoardID()
	board.Buttons = walk.Steps(button.ReplayStep.For(s.Subject()))
	board.Buttons = append(board.Buttons, s.studyButtons(v, walk.Ply))
	last := []chat.Button{button.Moves.New(v.Say("button-moves"), s.Subject())}
	if s.State == game.Over && walk.Ply < len(s.Moves) {
		last = append(last, button.Guess.New(v.Say("button-guess-from-here"), button.Record{ID: s.ID, Source: RecordSource, Ply: walk.Ply}))
	}
	board.Buttons = append(board.Buttons, last)
	return board
}

func (s *Scene) studyButtons(v view.Viewer, ply int) []chat.Button {
	row := []chat.Button{v.StudyButton(RecordSource, s.ID, ply)}
	playable := !s.Course.Truncated(ply).Outcome().Over()
	if playable {
		row = append(row, button.PlayOn.New(v.Say("button-play-on"), s.Subject(), ply))
	}
	if playable && s.State == game.Over {
		row = append(row, button.Analyze.New(v.Say("button-analyze"), s.Subject(), button.Look{Ply: &ply, Bottom: &v.Bottom}))
	}
	if len(s.Moves) > 0 && s.State == game.Over {
		row = append(row, button.Review.New(v.Say("button-review"), s.Subject()))
	}
	return append(row, button.Animate.New("GIF", s.Subject()))
}
