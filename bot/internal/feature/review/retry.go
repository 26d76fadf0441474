package review

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// goodEnough is the most of the winning chances that another move than the best may give up.
const goodEnough = mistakeLoss / 2

// retries are named by their game, with the ply as both the part and the step.
var retries = &exercise.Kind{
	Name: notebook.MistakeKind, Mark: "🔁 ", Pick: "retry-pick", Move: "retry-move", Patience: 30 * time.Minute, NoneOpen: "retry-gone",
}

func addRetries(exercises *exercise.Set) {
	exercise.Add(exercises, retries, exercise.Handlers[retry]{
		Load: loadRetry, Peek: peekAtRetry, ReadsFirst: true, Draft: retry.draft, Judge: retry.judge,
		Steps: map[button.Any]exercise.Step[retry]{retryButton: retry.open, retryStep: retry.open, retryShowAnswer: retry.giveUp},
	})
}

// A retry is a mistake from a review, set as a puzzle.
type retry struct {
	report
	explanation
	solved bool
	// revising is set where it has come back from the member's notebook.
	revising bool
}

func (t retry) entry() notebook.Entry { return notebook.Entry{GameID: t.GameID, Ply: t.Ply} }

// plyOf reads a retry's ply. A reply knows only the part, and a button only the step.
func plyOf(ref exercise.Ref) int {
	ply, _ := strconv.Atoi(ref.Part)
	return max(ply, ref.Step)
}

func retryState(gameID int64, ply int, position engine.Position, solved bool) exercise.State {
	ref := exercise.Ref{ID: gameID, Part: strconv.Itoa(ply), Step: ply, Over: solved}
	return exercise.State{Kind: retries, Ref: ref, Position: position, Side: position.Turn()}
}

// State implements [exercise.Exercise].
func (t retry) State() exercise.State { return retryState(t.GameID, t.Ply, t.position, t.solved) }

func peekAtRetry(r *command.Request, ref exercise.Ref) (exercise.State, error) {
	g, err := play.Load(r.Tx, ref.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = text.Refuse(retries.NoneOpen)
	}
	if err != nil {
		return exercise.State{}, err
	}
	return retryState(g.ID, plyOf(ref), g.Course.PositionAt(plyOf(ref)), ref.Over), nil
}

func loadRetry(r *command.Request, ref exercise.Ref) (retry, error) {
	g, err := r.Game(ref.ID)
	if err != nil {
		return retry{}, err
	}
	review, err := load(r.Tx, g)
	if errors.Is(err, store.ErrNotFound) || err == nil && (!review.Done() || plyOf(ref) >= g.Course.Plies()) {
		err = text.Refuse("unknown-button")
	}
	if err != nil {
		return retry{}, err
	}
	t := retry{report: review, solved: ref.Over, revising: ref.Revising}
	if t.explanation, err = review.explain(r.Tx, plyOf(ref)); err != nil {
		return t, err
	}
	// A review's own buttons lead through the game's mistakes, wherever else this one has been set.
	if !t.revising && !r.Press.Is(retryButton) && !r.Press.Is(retryStep) {
		t.revising, err = r.Notebook().WasJustSet(t.entry())
	}
	// The task names the best reply to the mistake, so the position after the mistake must be clear too.
	return t, cmp.Or(err, fairplay.Check(r.Tx, t.position, t.Game.PositionAt(t.Ply+1)))
}

func (t retry) open(r *command.Request) (command.Answer, error) {
	answer := command.Say(t.draft(r))
	answer.Replace = r.Press.Is(retryStep)
	return t.State().Show(r, answer)
}

func (t retry) giveUp(r *command.Request) (command.Answer, error) {
	t.solved = true
	return t.missed(t.solution(r.Style, t.Best, t.better(r.Style))), nil
}

// judge needs a search for any move but the best and the one played.
func (t retry) judge(r *command.Request, move engine.Move) (command.Answer, error) {
	style, name, game := r.Style, r.Style.MoveName(t.position, move), t.Game.Truncated(t.Ply)
	if err := game.Play(move); err != nil {
		return command.Answer{}, err
	}
	switch {
	case move == t.Best:
		return t.finish(r, move, text.Lines(style.Say("retry-best", "Move", name), t.right.Full(style)))
	case move == t.Played:
		return t.askAgain(r, style.Say("retry-same", "Move", name))
	case game.Outcome().Over():
		return t.weigh(r, move, search.Line{Score: finalScore(game)})
	}
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		found, err := reason.Search(share.Search).Line(ctx, game, t.limits(1))
		t.Errors(t.Side) // works out the reasons behind the heading now, so that the writer need not
		return command.Write(func(r *command.Request) (command.Answer, error) {
			reply, err := fairplay.Cut(r.Tx, game.Position(), found)
			if err != nil {
				return command.Answer{}, err
			}
			return t.weigh(r, move, reply)
		}), err
	}
	return command.Later(command.Work{Audience: chat.Asker, Cost: reviewPace, Do: do}), r.Share().Admit(r.Tx, game.Position())
}

// weigh answers a move by the best reply to it.
func (t retry) weigh(r *command.Request, move engine.Move, reply search.Line) (command.Answer, error) {
	style, name := r.Style, r.Style.MoveName(t.position, move)
	why, best := reason.Against(t.Game.Truncated(t.Ply), move, reply, t.line(t.Ply)), t.score(t.Ply)
	if max(loss(best, reply.Score), worth(why, best+reply.Score)) <= goodEnough {
		return t.finish(r, move, style.Say("retry-good", "Move", name, "Best", style.MoveName(t.position, t.Best)))
	}
	standing := style.Standing(reply.Score, t.Side.Opponent())
	return t.askAgain(r, text.Lines(style.Say("retry-wrong", "Move", name, "Standing", standing), why.Brief(style)))
}

func (t retry) askAgain(r *command.Request, remark string) (command.Answer, error) {
	return t.missed(t.task(r.Style, remark)), nil
}

// missed shows a draft, and puts the mistake in the member's notebook.
func (t retry) missed(draft view.Draft) command.Answer {
	return command.Write(func(r *command.Request) (command.Answer, error) {
		if err := r.Notebook().Miss(t.entry()); err != nil {
			return command.Answer{}, err
		}
		return t.State().Show(r, command.Replace(draft))
	})
}

func (t retry) finish(r *command.Request, move engine.Move, words string) (command.Answer, error) {
	t.solved = true
	draft := t.solution(r.Style, move, words)
	return command.Write(func(r *command.Request) (command.Answer, error) {
		outcome, err := r.Notebook().Solve(t.entry())
		// An imported game does not say which side was its importer's, but their retries do.
		if err == nil && !t.revising && t.Scene.Imported() && t.Scene.CreatorID == r.Member.ID {
			err = r.Notebook().Keep(t.entry())
		}
		if err != nil {
			return command.Answer{}, err
		}
		shown := draft
		shown.Text = text.Lines(draft.Text, outcome.Say(r.Style.Printer))
		return t.State().Show(r, command.Replace(shown))
	}), nil
}
