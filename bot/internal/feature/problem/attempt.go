package problem

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/render"
	"xiangqibot/store"
)

// An attempt is a row of the table problem_attempts, where its columns are explained, with its problem.
type attempt struct {
	*problem
	line          coach.Verdicts
	found, misses int
	place         int

	// missed is the move that has just been turned down, if one has, and slower is set if it mates too late.
	missed *engine.Move
	slower bool
	// tried is set if a move has just been counted, right or wrong.
	tried bool
}

func loadAttempt(r *command.Request, ref exercise.Ref) (*attempt, error) {
	p, err := visible(r, ref.ID)
	if err != nil {
		return nil, err
	} else if p.state == doubted {
		return nil, text.Refuse("problem-is-gone")
	}
	a := &attempt{problem: p, line: p.solution}
	err = r.Tx.Row([]any{&a.line, &a.found, &a.misses, &a.place},
		"SELECT line, found, misses, place FROM problem_attempts WHERE problem_id = $1 AND member_id = $2", p.id, r.Member.ID)
	return a, store.UnlessMissing(err)
}

// course returns the moves so far: those that have been found, each with its reply.
func (a *attempt) course() *engine.Game { return a.played(a.line[:min(2*a.found, len(a.line))]) }

func (a *attempt) solved() bool { return 2*a.found >= len(a.line) }

// State implements [exercise.Exercise].
func (a *attempt) State() exercise.State {
	ref := exercise.Ref{ID: a.id, Step: a.found, Over: a.solved() || a.state != open}
	return exercise.State{Kind: attempts, Ref: ref, Position: a.course().Position(), Side: a.start.Turn()}
}

func begin(r *command.Request) (command.Answer, error) {
	a, err := loadAttempt(r, exercise.Ref{ID: r.Press.Subject().ID})
	if err != nil {
		return command.Answer{}, err
	}
	return a.send(r, a.draft(r))
}

// send shows the attempt to its member alone, and never in place of the channel's card.
func (a *attempt) send(r *command.Request, draft view.Draft) (command.Answer, error) {
	why := "problem-solve-in-private"
	if a.tried {
		why = "problem-tried-in-public"
	}
	return a.State().Show(r, hidden(r, draft, why, solveButton.New(r.Style.Say("button-solve"), a.subject())))
}

// judge needs a search for any move but the solution's and one that mates.
func (a *attempt) judge(r *command.Request, move engine.Move) (command.Answer, error) {
	before := a.course()
	switch after := view.PlayOut(a.start, slices.Concat(before.Moves(), []engine.Move{move})); {
	case move.String() == a.line[before.Plies()].ICCS:
		return a.record(a.line, move), nil
	case mates(after):
		return a.record(coach.VerdictsOf(after.Moves()), move), nil
	}
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		found, err := bestLine(ctx, share, before, moveTime, move)
		if err != nil {
			return command.Answer{}, err
		}
		return a.record(a.lineWith(found), move), nil
	}
	// The problem's own guard is not for this search, which shows the member no move.
	err := cmp.Or(fairplay.Check(r.Tx, before.Position()), r.Share().Admit(r.Tx))
	return command.Later(command.Work{Audience: chat.Asker, Cost: moveTime, Do: do}), err
}

// lineWith returns the line that the attempt follows after another move than the solution's, or
// nil if that is not as good. Another way to mate must be played out, and any other good move ends the attempt.
func (a *attempt) lineWith(found search.Line) coach.Verdicts {
	sofar := a.course().Moves()
	line, mateIn := coach.VerdictsOf(slices.Concat(sofar, found.Moves)), a.mateIn()
	switch {
	case mateIn == 0 && !asGood(found.Score, a.solution[len(sofar)].Score):
		return nil
	case mateIn > 0 && !matesWithin(found.Score, mateIn-a.found):
		a.slower = matesWithin(found.Score, math.MaxInt)
		return nil
	case mateIn > 0 && len(line) <= len(a.solution) && mates(a.played(line)):
		return line
	}
	return line[:len(sofar)+1]
}

// record stores a try, which is a miss if line is nil. The try is dropped if the
// attempt has moved on meanwhile, or the problem has closed.
func (a *attempt) record(line coach.Verdicts, move engine.Move) command.Answer {
	return command.Write(func(r *command.Request) (command.Answer, error) {
		now, err := loadAttempt(r, exercise.Ref{ID: a.id})
		switch {
		case err != nil:
			return command.Answer{}, err
		case now.State().Ref != a.State().Ref:
			return now.send(r, now.draft(r))
		case line == nil:
			now.misses++
			now.missed, now.slower = &move, a.slower
		default:
			now.line, now.found = line, now.found+1
		}
		now.tried = true
		if err := now.save(r); err != nil {
			return command.Answer{}, err
		}
		return now.send(r, now.draft(r))
	})
}

// save stores the attempt. A solver other than the setter takes the next place on the problem's card.
func (a *attempt) save(r *command.Request) (err error) {
	if a.solved() && r.Member.ID != a.memberID {
		a.place, err = store.Value[int](r.Tx, "SELECT COALESCE(MAX(place), 0) + 1 FROM problem_attempts WHERE problem_id = $1", a.id)
		err = errors.Join(err, cardOf(a.id).Refresh(r.Change))
	}
	return errors.Join(err, r.Tx.Upsert("problem_attempts", "problem_id, member_id, line, found, misses, place", 2,
		[]any{a.id, r.Member.ID, a.line, a.found, a.misses, a.place}))
}

func (a *attempt) draft(r *command.Request) view.Draft {
	course := a.course()
	draft := a.State().Illustrate(r.Style, text.Lines(a.task(r.Style), a.feedback(r.Style, course)), r.Style.BoardAt(course, course.Plies(), a.start.Turn()))
	if a.missed != nil {
		draft.Board.Arrows = []render.Arrow{{Move: *a.missed, Style: render.Mistake}}
	}
	if a.State().Over {
		draft.Buttons = [][]chat.Button{{solutionButton.New(r.Style.Say("button-solution"), a.subject())}}
	}
	return draft
}

func (a *attempt) feedback(style view.Style, course *engine.Game) string {
	back := func(plies int) string {
		return style.MoveName(course.PositionAt(course.Plies()-plies), course.Moves()[course.Plies()-plies])
	}
	switch {
	case a.solved():
		return style.Say("problem-solved", "Move", back(1))
	case a.state != open:
		return style.Say("problem-is-over")
	case a.slower:
		return style.Say("problem-slower", "Move", style.MoveName(course.Position(), *a.missed))
	case a.missed != nil:
		return style.Say("puzzle-wrong", "Move", style.MoveName(course.Position(), *a.missed))
	case a.found > 0:
		return style.Say("puzzle-right", "Move", back(2), "Reply", back(1))
	}
	return ""
}
