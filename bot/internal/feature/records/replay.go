package records

import (
	"context"
	"fmt"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/render"
)

const (
	// longestAnimation keeps a GIF well inside both platforms' upload limits.
	longestAnimation = 600
	animationCost    = 3 * time.Second
)

func replay(r *command.Request) (command.Answer, error) {
	s, commentary, err := r.MarkedScene(button.Replay)
	if err != nil {
		return command.Answer{}, err
	}
	display := r.Display(!r.Press.Is(button.ReplayStep))
	ply := min(button.ReplayStep.Of(r.Press).Ply, len(s.Moves))
	board := s.Replay(display.Viewer(s), ply)
	if commentary != nil {
		err = commentary.AddToReplay(r.Tx, &board, ply)
	}
	return display.Show(board.Draft()), err
}

// playOn starts a game against the bot from a point in another, with the member to move.
func playOn(r *command.Request, g *play.Game) (command.Answer, error) {
	start := g.Course.PositionAt(min(button.PlayOn.Of(r.Press), len(g.Moves)))
	return command.Write(func(r *command.Request) (command.Answer, error) {
		return r.Started(r.Actor().PlayBot(play.BotTerms{Side: start.Turn(), Start: &start}))
	}), nil
}

func animate(r *command.Request) (command.Answer, error) {
	s, err := r.LatestScene(button.Animate)
	if err != nil {
		return command.Answer{}, err
	}
	display := r.Display(false)
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		var draft view.Draft
		err := share.Do(ctx, func() (err error) {
			draft, err = animation(s, display.Viewer(s))
			return err
		})
		draft.Audience = display.Audience
		return command.Say(draft.Showing(s.BoardID())), err
	}
	return command.Later(command.Work{Audience: display.Audience, Cost: animationCost, Do: do}), nil
}

// animation returns the game as a GIF, or the end of a very long one. It takes
// seconds, so it belongs outside any transaction.
func animation(s *scene.Scene, v view.Viewer) (view.Draft, error) {
	first := max(0, len(s.Moves)-longestAnimation)
	var frames []render.Board
	for ply := first; ply <= len(s.Moves); ply++ {
		frames = append(frames, *v.BoardAt(s.Course, ply, v.Bottom))
	}
	words := s.Title(v.Style)
	if first > 0 {
		words = text.Lines(words, v.Say("animation-cut", "Count", longestAnimation))
	}
	gif, err := render.GIF(render.Animation{Frames: frames})
	return view.Draft{Message: chat.Message{Text: words, File: &chat.File{Name: fmt.Sprintf("xiangqi-%d.gif", s.ID), Data: gif}}}, err
}
