package view

import (
	"fmt"
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/render"
	"xiangqibot/store"
)

// longestAnimation keeps a GIF well inside both platforms' upload limits.
const longestAnimation = 600

// Replay shows the game after some plies, with buttons to step through it.
func (s *Scene) Replay(v Viewer, ply int) Draft {
	last := len(s.Moves)
	ply = min(max(ply, 0), last)
	lines := []string{
		s.Title(v.Style),
		text.Facts(text.Quotable(s.Tags[TagEvent]), text.Quotable(s.Tags[TagDate]), v.openingName(s.Course)),
		v.Say("replay-place", "Ply", ply, "Plies", last, "Round", Round(s.Course, max(ply-1, 0))),
	}
	if ply > 0 {
		lines = append(lines, s.narrate(v.Style, ply-1))
	}
	if ply == last && s.State == store.Over {
		lines = append(lines, s.Verdict(v.Style))
	}
	draft := v.illustrated(text.Lines(lines...), v.boardAt(s.Course, ply, v.Bottom))
	draft.Buttons = stepper(v.Style, ply, last, func(label, argument string) chat.Button {
		return s.Button(label, button.ReplayStep, argument)
	})
	draft.Buttons = append(draft.Buttons, s.studyButtons(v.Style, ply))
	return draft
}

func (s *Scene) studyButtons(style Style, ply int) []chat.Button {
	var row []chat.Button
	playable := !s.Course.Truncated(ply).Outcome().Over()
	if playable {
		row = append(row, s.Button(style.Say("button-play-on"), button.PlayOn, strconv.Itoa(ply)))
	}
	if playable && s.State == store.Over {
		row = append(row, s.Button(style.Say("button-analyze"), button.Analyze, strconv.Itoa(ply)))
	}
	if len(s.Moves) > 0 && s.State == store.Over {
		row = append(row, s.Button(style.Say("button-review"), button.Review, ""))
	}
	return append(row, s.Button("GIF", button.Animate, ""))
}

// Animation returns the game as a GIF, or the end of a very long one. It takes
// seconds, so it belongs outside any transaction.
func (s *Scene) Animation(v Viewer) (Draft, error) {
	first := max(0, len(s.Moves)-longestAnimation)
	var frames []render.Board
	for ply := first; ply <= len(s.Moves); ply++ {
		frames = append(frames, *v.boardAt(s.Course, ply, v.Bottom))
	}
	words := s.Title(v.Style)
	if first > 0 {
		words = text.Lines(words, v.Say("animation-cut", "Count", longestAnimation))
	}
	gif, err := render.GIF(render.Animation{Frames: frames})
	return Draft{Message: chat.Message{Text: words, File: &chat.File{Name: fmt.Sprintf("xiangqi-%d.gif", s.ID), Data: gif}}}, err
}
