package tournament

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

// usualMoves sets the length of a round whose days are not given: each side
// can take the full time for this many moves.
const usualMoves = 60

func usualRoundLength(t game.TimeControl) time.Duration { return max(2*usualMoves*t.PerMove, text.Day) }

// closeGames gives each pending pairing the result that closing the round calls
// for, and returns their places. It stores nothing.
func (t *tournament) closeGames(tx *store.Tx, isOutOfTime func(*play.Game) (bool, error)) (places []int, err error) {
	places = t.places(pending)
	games := make([]event.Unfinished, len(places))
	for i, place := range places {
		games[i].Place = place
		g, err := play.Load(tx, t.boards[place].gameID)
		if errors.As(err, new(*play.DamagedError)) {
			// Nobody could move in it, so it counts as never begun.
			continue
		} else if err != nil {
			return nil, err
		}
		late, lateErr := isOutOfTime(g)
		seen, seenErr := t.wasSeen(tx, g)
		if err := errors.Join(lateErr, seenErr); err != nil {
			return nil, err
		}
		games[i].Plies, games[i].OutOfTime = len(g.Moves), late && (seen || len(g.Moves) >= 2)
	}
	t.Close(games)
	return places, nil
}

// close ends the round's games.
func (c *change) close(by ruling) error {
	places, err := c.closeGames(c.actor.Tx, c.actor.IsOutOfTime)
	for _, place := range places {
		c.boards[place].ruling = by
	}
	c.closed = true
	return err
}

// watchRound closes a round at its closing date, and takes up an event that was held.
func (f feature) watchRound(ctx context.Context, run job.Run) error {
	return f.Act(ctx, run.Platform, func(a *play.Actor) error {
		return f.edit(a, run.SubjectID, func(c *change) error {
			now, err := uptime.At(a.Tx, c.serverID, a.Now)
			// A request from before the date may still be waiting, and may be a move.
			if err != nil || now.Add(-a.LongestWait(job.Anyone)).Before(c.closesAt) {
				return err
			}
			return c.close(byClosingDate)
		})
	})
}

// askToClose says what closing the round would do to each game, and to the event.
func askToClose(r *command.Request, s sheet) (command.Answer, error) {
	if err := s.checkState(running); err != nil {
		return command.Answer{}, err
	}
	places, err := s.closeGames(r.Tx, func(g *play.Game) (bool, error) {
		left, err := play.TimeLeft(r.Tx, g, r.Now)
		return left <= 0, err
	})
	outcomes := map[string][]string{}
	for _, place := range places {
		p := s.Pairings[place]
		outcomes[outcomeOf(p.Result)] = append(outcomes[outcomeOf(p.Result)], s.score(p))
	}
	lines := []string{s.Say("tournament-confirm-close", "Count", len(places))}
	for _, outcome := range []string{"drawn", "lost", "void"} {
		if games := outcomes[outcome]; len(games) > 0 {
			lines = append(lines, s.Say("tournament-close-"+outcome, "Games", s.some(games)))
		}
	}
	return s.confirm(text.Lines(append(lines, s.afterClosing())...), closeButton.New("", inRound{s.id, s.Round})), err
}

func outcomeOf(result event.Result) string {
	switch result {
	case event.Drawn:
		return "drawn"
	case event.Void:
		return "void"
	}
	return "lost"
}

// afterClosing says what follows a round whose games have been closed.
func (s sheet) afterClosing() string {
	if s.Round == s.Rounds {
		return s.Say("tournament-close-ends")
	}
	var (
		names  []string
		erases string
	)
	for _, number := range s.Absentees() {
		if names = append(names, s.player(number)); s.WouldErase(number) {
			erases = s.Say("tournament-leaving-erases")
		}
	}
	if len(names) == 0 {
		return s.Say("tournament-close-goes-on")
	}
	return text.Lines(s.Say("tournament-exit-absent", "Players", s.some(names)), erases, s.Say("tournament-close-goes-on"))
}
