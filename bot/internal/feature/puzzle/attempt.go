package puzzle

import (
	"math"

	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/rating"
	"xiangqibot/engine"
)

const (
	firstPuzzleRating = 1000
	// puzzleDeviation allows for a puzzle's rating being an estimate.
	puzzleDeviation = 100
	// greatestDelta keeps one lucky or careless move from deciding a new rating.
	greatestDelta = 50
)

// A Feedback is what the latest step of an attempt came to.
type Feedback string

// The kinds of feedback. There is none when a puzzle is only being shown.
const (
	Right    Feedback = "right"
	Wrong    Feedback = "wrong"
	Solved   Feedback = "solved"
	Hinted   Feedback = "hinted"
	Revealed Feedback = "revealed"
)

// An Attempt is a member at work on a puzzle.
type Attempt struct {
	Progress
	Task   collection.Puzzle
	Solver Solver
	// Revising is set where the puzzle has come back from the notebook.
	Revising bool

	// These describe the latest step, and are not stored.
	Feedback    Feedback
	Tried       engine.Move
	RatingDelta int
	Revised     notebook.Outcome
}

// Position returns the position that the member must find a move in.
func (a *Attempt) Position() engine.Position { return a.Task.At(a.Ply).Position() }

// State implements [exercise.Exercise].
func (a *Attempt) State() exercise.State {
	ref := exercise.Ref{ID: a.ID, Step: a.Ply, Over: a.Finished}
	return exercise.State{Kind: puzzles, Ref: ref, Position: a.Position(), Side: a.Task.Start.Turn()}
}

// Try plays a legal move. The first wrong one settles the rating, and the
// member may go on trying.
func (a *Attempt) Try(move engine.Move) {
	a.Tried = move
	switch a.Task.Try(a.Ply, move) {
	case collection.Wrong:
		a.Feedback = Wrong
		a.rate(0)
	case collection.Right:
		a.Feedback = Right
		a.Ply += 2
	case collection.Solved:
		a.Feedback, a.Finished = Solved, true
		if a.Hinted {
			a.rate(0.5)
		} else {
			a.rate(1)
		}
	}
}

func (a *Attempt) rate(score float64) {
	if a.Rated {
		return
	}
	// A retired puzzle may have refused a move that wins too.
	if a.Rated = true; a.Task.Retired && score == 0 {
		return
	}
	s := &a.Solver
	difficulty := rating.Rating{Value: float64(a.Task.Rating), Deviation: puzzleDeviation}
	before := rating.Rating{Value: s.Rating, Deviation: s.Deviation, Volatility: s.Volatility}
	after := before.Toward(before.After(rating.Result{Opponent: difficulty, Score: score}), greatestDelta)
	a.RatingDelta = int(math.Round(after.Value) - math.Round(s.Rating))
	s.Rating, s.Deviation, s.Volatility = after.Value, after.Deviation, after.Volatility
	switch score {
	case 0:
		s.Streak = 0
	case 1:
		s.Solved++
		s.Streak++
		s.BestStreak = max(s.BestStreak, s.Streak)
	default:
		s.Solved++
	}
}

func (a *Attempt) isDaily() bool {
	_, isDaily := dailiesAround(a.UpdatedAt)[a.Task.ID]
	return isDaily
}
