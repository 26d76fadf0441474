package command

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/puzzle"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (c *call) puzzle() (answer, error) {
	switch typed := c.args[moveOption.Name]; {
	case c.args[kindOption.Name] == "endgame":
		return c.lesson()
	case c.args[kindOption.Name] == "daily":
		return c.openDaily(puzzle.Daily(coach.Day(c.Desk.Now)))
	case typed != "":
		attempt, err := c.openAttempt()
		if attempt == nil && err == nil {
			err = text.Refuse("no-puzzle")
		}
		if err != nil {
			return answer{}, err
		}
		return c.tryMove(attempt, typed)
	case c.press.Argument != "":
		task, exists := puzzle.ByID(c.press.Argument)
		if !exists {
			return answer{}, text.Refuse("puzzle-is-gone")
		}
		return c.openDaily(task)
	}
	attempt, err := coach.NextAttempt(c.Tx, c.MemberID, c.Desk.Now)
	if err != nil {
		return answer{}, err
	}
	// In a shared chat the pressed message may be someone else's puzzle.
	reply, err := c.showAttempt(attempt)
	reply.Replace = c.MessagePrivate
	return reply, err
}

func (c *call) showAttempt(attempt *coach.Attempt) (answer, error) {
	err := attempt.Save(c.Tx, c.Channel.ID, c.Desk.Now)
	return replace(view.Puzzle(c.Style, attempt)), err
}

// openAttempt returns the puzzle that the member is solving in this channel, or nil.
func (c *call) openAttempt() (*coach.Attempt, error) {
	stored, err := c.Tx.OpenPuzzleAttempt(c.MemberID)
	if err != nil || stored.ChannelID != c.Channel.ID {
		return nil, unlessMissing(err)
	}
	attempt, err := coach.ResumeAttempt(c.Tx, stored)
	return attempt, unlessMissing(err)
}

// attemptMeant returns the open puzzle if a command is meant for it: when it
// replies to the puzzle, or the puzzle is newer than every game here and no game
// fits better. Otherwise it returns nil.
func (c *call) attemptMeant(fitsBetter func(*coach.Attempt, *play.Game) bool) (*coach.Attempt, error) {
	attempt, err := c.openAttempt()
	if _, named := c.number(); attempt == nil || named {
		return nil, err
	}
	if view.IsPuzzle(c.Quoted) {
		return attempt, nil
	}
	games, err := c.candidates(c.Member)
	claims := func(g *play.Game) bool {
		return !g.UpdatedAt.Before(attempt.UpdatedAt) || fitsBetter != nil && fitsBetter(attempt, g)
	}
	if err != nil || slices.ContainsFunc(games, claims) {
		return nil, err
	}
	return attempt, nil
}

func (c *call) attemptForMove(typed string) (*coach.Attempt, error) {
	return c.attemptMeant(func(attempt *coach.Attempt, g *play.Game) bool {
		_, inPuzzle := attempt.Position().ReadMove(typed)
		_, inGame := g.Course.Position().ReadMove(typed)
		return inPuzzle != nil && inGame == nil && c.myTurn(g)
	})
}

func (c *call) tryMove(attempt *coach.Attempt, typed string) (answer, error) {
	move, err := attempt.Position().ReadMove(typed)
	if refusal, ok := errors.AsType[*engine.MoveError](err); ok {
		return answer{}, moveRefusal(c.Style, attempt.Position(), refusal)
	}
	attempt.Try(move)
	return c.showAttempt(attempt)
}

func (c *call) pressPuzzle() (answer, error) {
	attempt, err := c.pressedAttempt()
	if err != nil {
		return answer{}, err
	}
	if attempt.Finished || int64(attempt.Ply) != c.press.Revision {
		return c.showAttempt(attempt)
	}
	switch c.press.Action {
	case button.PuzzleMove:
		return c.tryMove(attempt, c.press.Argument)
	case button.PuzzleHint:
		attempt.Hint()
	case button.PuzzleReveal:
		attempt.Reveal()
	case button.PuzzlePick:
		if from, err := engine.ParseSquare(c.press.Argument); err == nil {
			return replace(view.PuzzlePad(c.Style, attempt, from)), nil
		}
	}
	return c.showAttempt(attempt)
}

func (c *call) pressedAttempt() (attempt *coach.Attempt, err error) {
	stored, err := c.Tx.PuzzleAttempt(c.press.Game)
	if err == nil && stored.MemberID != c.MemberID {
		return nil, text.Refuse("not-your-puzzle")
	}
	if err == nil {
		attempt, err = coach.ResumeAttempt(c.Tx, stored)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, text.Refuse("puzzle-is-gone")
	}
	return attempt, err
}
