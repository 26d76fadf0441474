package problem

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// keptFor is how long a problem is kept once it has closed.
const keptFor = 30 * text.Day

// A state is stored, so its name never changes.
type state string

const (
	// doubted is a problem that waits for its setter, since the engine doubts its solution.
	doubted state = "doubted"
	open    state = "open"
	closed  state = "closed"
)

// A problem is a row of the table problems, where its columns are explained.
type problem struct {
	id, memberID, channelID, serverID int64
	state                             state
	start                             engine.Position
	solution, doubt                   coach.Verdicts
	lasts                             time.Duration
	dueAt                             time.Time
}

func load(tx *store.Tx, id int64) (*problem, error) {
	var fen string
	p := &problem{id: id}
	err := tx.Row([]any{&p.memberID, &p.channelID, &p.serverID, (*string)(&p.state), &fen, &p.solution, &p.doubt, &p.lasts, &p.dueAt},
		"SELECT member_id, channel_id, server_id, state, fen, solution, doubt, lasts, due_at FROM problems p JOIN channels c ON c.id = channel_id WHERE p.id = $1", id)
	if errors.Is(err, store.ErrNotFound) {
		return nil, text.Refuse("problem-is-gone")
	} else if err != nil {
		return nil, err
	}
	p.start, err = engine.ParseFEN(fen)
	return p, err
}

// visible returns a problem in its server, and in the private chat of a member who has been seen there.
func visible(r *command.Request, id int64) (*problem, error) {
	p, err := load(r.Tx, id)
	if err != nil {
		return nil, err
	}
	sees := p.serverID == r.Server.ID
	if r.Place.Private() {
		sees, err = store.Value[bool](r.Tx, "SELECT EXISTS (SELECT 1 FROM server_members WHERE server_id = $1 AND member_id = $2)", p.serverID, r.Member.ID)
	}
	if err == nil && (!sees || p.state == doubted && p.memberID != r.Member.ID) {
		err = text.Refuse("problem-is-gone")
	}
	return p, err
}

func owned(r *command.Request, id int64) (*problem, error) {
	p, err := visible(r, id)
	if err == nil && p.memberID != r.Member.ID {
		err = text.Refuse("not-your-button")
	}
	return p, err
}

func (p *problem) subject() button.Subject { return button.Subject{ID: p.id} }

func cardOf(id int64) outbox.Card { return outbox.Card{Kind: kind, SubjectID: id} }

// played returns a line of moves from the problem's position.
func (p *problem) played(line coach.Verdicts) *engine.Game {
	moves, _ := line.Moves() // a move that cannot be read ends the line
	return view.PlayOut(p.start, moves)
}

// mateIn returns the length of a solution that ends in mate, or else 0.
func (p *problem) mateIn() int {
	if !mates(p.played(p.solution)) {
		return 0
	}
	return (len(p.solution) + 1) / 2
}

// mates reports whether a line ends with the solver's move, and leaves the defender without one.
func mates(line *engine.Game) bool {
	return line.Plies()%2 == 1 && len(line.Position().LegalMoves()) == 0
}

// enter puts the problem in a state for some time.
func (p *problem) enter(change *job.Change, next state, lasting time.Duration) error {
	p.state, p.dueAt = next, change.Now.Add(lasting)
	err := change.Tx.Exec("UPDATE problems SET state = $2, due_at = $3 WHERE id = $1", p.id, string(p.state), p.dueAt)
	return errors.Join(err, change.At(timeJob, p.id, p.dueAt))
}

// close shows everyone the solution, on a new card.
func (p *problem) close(change *job.Change) error {
	return errors.Join(p.enter(change, closed, keptFor), fairplay.ReleaseProblem(change.Tx, p.id), cardOf(p.id).Announce(change))
}

// keepTime is the [timeJob].
func (f feature) keepTime(ctx context.Context, run job.Run) error {
	return f.Jobs.Write(ctx, run.Platform, func(change *job.Change) error {
		switch p, err := load(change.Tx, run.SubjectID); {
		case errors.As(err, new(*text.Refusal)):
			return job.Unschedule(change.Tx, timeJob, run.SubjectID)
		case err != nil:
			return err
		case p.dueAt.After(change.Now):
			return change.At(timeJob, p.id, p.dueAt)
		case p.state == open:
			return p.close(change)
		default:
			return remove(change.Tx, "id = $1", p.id)
		}
	})
}

// remove deletes the problems that meet a condition, with their attempts, cards and jobs.
func remove(tx *store.Tx, condition string, args ...any) error {
	ids, err := store.Values[int64](tx, "DELETE FROM problems WHERE "+condition+" RETURNING id", args...)
	for _, id := range ids {
		err = errors.Join(err, cardOf(id).Remove(tx), job.Unschedule(tx, timeJob, id))
	}
	return err
}

// forget removes the sender's problems, and has their name taken off others' cards.
func forget(r *command.Request) error {
	if err := remove(r.Tx, "member_id = $1", r.Member.ID); err != nil {
		return err
	}
	solved, err := store.Values[int64](r.Tx, "SELECT problem_id FROM problem_attempts WHERE member_id = $1 AND place > 0", r.Member.ID)
	for _, id := range solved {
		err = errors.Join(err, cardOf(id).Refresh(r.Change))
	}
	return err
}
