package problem

import (
	"context"
	"slices"
	"time"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// The time of the search that judges one move, and of the one that looks for a solution.
const (
	moveTime     = time.Second
	solutionTime = 3 * time.Second
)

// leastMargin is about what two searches of one position differ by. A pawn is 100.
const leastMargin = 70

// asGood reports whether one score is as good as another: it mates as soon, or else is within a margin that grows with the advantage.
func asGood(got, want search.Score) bool {
	if moves, mate := want.MateIn(); mate && moves > 0 {
		return matesWithin(got, moves)
	}
	return got >= want-max(leastMargin, want/6, -want/6)
}

func matesWithin(score search.Score, most int) bool {
	moves, mate := score.MateIn()
	return mate && moves > 0 && moves <= most
}

// bestLine returns the best play from a game's last position. If moves are given, it starts with one of them.
func bestLine(ctx context.Context, share *coach.Share, game *engine.Game, took time.Duration, only ...engine.Move) (search.Line, error) {
	return reason.Search(share.Search).Line(ctx, game, search.Limits{Time: took, Moves: only})
}

// solve gives the problem the engine's solution: a whole mate, or else the best move.
func (p *problem) solve(ctx context.Context, share *coach.Share) error {
	best, err := bestLine(ctx, share, engine.NewGame(p.start), solutionTime)
	if err != nil {
		return err
	}
	if p.solution = coach.VerdictsOf(best.Moves); !matesWithin(best.Score, mostMoves) || !matesWithin(best.Score, p.mateIn()) || p.mateIn() > mostMoves {
		p.solution = p.solution[:1]
	}
	p.solution[0].Score = best.Score
	return nil
}

// check scores each move of the solution, and notes the first that does not hold. It
// works from the end, so that each search can use what the one before it has found.
func (p *problem) check(ctx context.Context, share *coach.Share) error {
	course, mate := p.played(p.solution), p.mateIn() > 0
	for ply := len(p.solution) - 1; ply >= 0; ply -= 2 {
		before, move := course.Truncated(ply), course.Moves()[ply]
		best, err := bestLine(ctx, share, before, moveTime)
		given := best
		if err == nil && best.Moves[0] != move {
			given, err = bestLine(ctx, share, before, moveTime, move)
		}
		if err != nil {
			return err
		}
		p.solution[ply].Score = given.Score
		switch {
		case mate && !matesWithin(given.Score, (len(p.solution)-ply+1)/2) && len(given.Moves) > 1:
			p.noteDoubt(before, given.Moves[:2], -given.Score)
		case !asGood(given.Score, best.Score):
			p.noteDoubt(before, best.Moves[:1], best.Score)
		}
	}
	return nil
}

// noteDoubt keeps the line that the engine sets against the solution, with the score of the side that makes its last move.
func (p *problem) noteDoubt(before *engine.Game, instead []engine.Move, score search.Score) {
	p.doubt = coach.VerdictsOf(slices.Concat(before.Moves(), instead))
	p.doubt[len(p.doubt)-1].Score = score
}
