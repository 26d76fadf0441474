package puzzle

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/store"
)

// A stage holds a new solver to easy puzzles until they have solved some.
type stage struct {
	solved, grade, rating int
	theme                 collection.Theme
}

var stages = []stage{
	{solved: 3, grade: 1, rating: 800, theme: collection.Easy},
	{solved: 6, grade: 1, rating: 850},
	{solved: 10, grade: 2, rating: 1000},
}

// pastTheStages is the rating at which a solver is no beginner, however few they have solved.
const pastTheStages = 1300

func stageOf(solver Solver) stage {
	rating := int(solver.Rating)
	for _, s := range stages {
		if solver.Solved < s.solved && rating < pastTheStages {
			s.rating = min(s.rating, rating)
			return s
		}
	}
	return stage{grade: collection.TopGrade, rating: rating}
}

// draw picks a puzzle for a solver. A theme that they have chosen comes before their stage.
func draw(solver Solver, theme collection.Theme, seed uint64, seen map[string]bool) collection.Puzzle {
	s := stageOf(solver)
	return collection.Near(theme, s.rating, seed, func(p *collection.Puzzle) bool {
		return seen[p.ID] || theme == collection.Any && (p.Grade > s.grade || !p.Has(s.theme))
	})
}

// nextAttempt deals a puzzle of a theme. One that the member has left unrated comes
// before a new one, so that leaving a puzzle does not spare their rating.
func nextAttempt(tx *store.Tx, memberID int64, theme collection.Theme, now time.Time) (*Attempt, error) {
	attempts, err := allProgress(tx, memberID)
	if err != nil {
		return nil, err
	}
	daily, seen := dailiesAround(now), map[string]bool{}
	for id := range daily {
		seen[id] = true
	}
	var next *collection.Puzzle
	for _, earlier := range attempts {
		seen[earlier.Puzzle] = true
		if _, isDaily := daily[earlier.Puzzle]; earlier.Finished || isDaily {
			continue
		}
		switch task, exists := collection.ByID(earlier.Puzzle); {
		case !exists || task.Retired || earlier.Rated:
			earlier.Finished = true
			err = earlier.save(tx)
		case next == nil && task.Has(theme):
			next = &task
			continue
		}
		// One that stayed open in its channel would take moves typed for another board.
		if err = errors.Join(err, puzzles.Close(tx, memberID, earlier.ID)); err != nil {
			return nil, err
		}
	}
	if next == nil {
		solver, err := solverOf(tx, memberID)
		if err != nil {
			return nil, err
		}
		next = new(draw(solver, theme, uint64(memberID)<<32^uint64(now.UnixMilli()), seen))
	}
	return attemptAt(tx, memberID, *next, theme, now)
}

// attemptAt returns a member's attempt at one puzzle. One that they have
// finished starts again, without counting again.
func attemptAt(tx *store.Tx, memberID int64, task collection.Puzzle, theme collection.Theme, now time.Time) (*Attempt, error) {
	stored, err := progressAt(tx, memberID, task.ID)
	if store.UnlessMissing(err) != nil {
		return nil, err
	}
	stored.MemberID, stored.Puzzle, stored.Theme, stored.UpdatedAt = memberID, task.ID, theme, now
	if stored.Finished {
		stored.Ply, stored.Finished = 0, false
	}
	if stored.ID == 0 {
		if err := stored.save(tx); err != nil {
			return nil, err
		}
	}
	return stored.resume(tx)
}
