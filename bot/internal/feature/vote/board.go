package vote

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (v *vote) boardID() view.BoardID { return view.BoardID{Kind: kind, ID: v.id} }

// boards offers the channel's game for typed moves. A game that is put aside takes
// only replies, or it would keep moves from members' own games for ever.
func boards(r *command.Request) ([]command.Candidate, error) {
	v, err := unfinishedIn(r.Tx, r.Channel.ID)
	named := r.Replied.Kind == kind
	switch {
	case err == nil && named && (v == nil || v.id != r.Replied.ID):
		return nil, text.Refuse("vote-is-over")
	case v == nil || v.aside && !named:
		return nil, err
	}
	touched, err := v.touchedBy(r)
	board := command.Candidate{
		Position: v.Course.Position(), Side: v.Host, Turn: !v.BotToMove(), Here: true, Touched: touched,
		Move: func(r *command.Request, typed string) (command.Answer, error) { return castTyped(v, typed)(r) },
		Button: func(r *command.Request, move engine.Move) (chat.Button, error) {
			return v.moveButton(mark+r.Style.MoveLabel(v.Course.Position(), move), move), nil
		},
	}
	ended, lastErr := play.LastEnded(r.Tx, r.Member.ID, r.Channel.ID)
	if named || !ended.After(touched) {
		board.Steps = map[string]command.Step{
			"board":  func(r *command.Request) (command.Answer, error) { return show(r, v) },
			"move":   func(r *command.Request) (command.Answer, error) { return show(r, v) },
			"export": func(r *command.Request) (command.Answer, error) { return export(r, v) },
			"hint": func(*command.Request) (command.Answer, error) {
				return command.Answer{}, text.Refuse("fair-play-board")
			},
			draw:   castTyped(v, draw).Writing(),
			resign: castTyped(v, resign).Writing(),
		}
	}
	return []command.Candidate{board}, errors.Join(err, lastErr)
}

// touchedBy returns when the sender last took part. Others' votes do not count,
// or a busy channel would outrank the sender's own game there.
func (v *vote) touchedBy(r *command.Request) (time.Time, error) {
	at, err := store.Value[time.Time](r.Tx, "SELECT cast_at FROM vote_ballots WHERE member_id = $1 AND vote_id = $2 ORDER BY round DESC LIMIT 1", r.Member.ID, v.id)
	if at.IsZero() && v.CreatorID == r.Member.ID {
		at = v.CreatedAt
	}
	return at, store.UnlessMissing(err)
}

func completeMove(r *command.Request, typed string) ([]chat.Choice, error) {
	v, err := unfinishedIn(r.Tx, r.Channel.ID)
	if v == nil || v.BotToMove() {
		return nil, err
	}
	return r.SuggestMoves(v.Course.Position(), typed), nil
}

// pick is the first tap. The card is everyone's, so the second is on a message of the member's own.
func pick(r *command.Request, v *vote) (command.Answer, error) {
	if err := v.checkRound(r, r.Press.Subject().Revision); err != nil {
		return command.Answer{}, err
	}
	draft := r.Style.Illustrate(text.Lines(v.heading(r.Style), r.Style.Say("vote-where-to", "Name", r.Member.Name)), v.picture(r.Style))
	from := pickButton.Of(r.Press)
	if from == nil || !r.Style.PickUp(&draft, *from, v.moveButton, pickButton.New(r.Style.Say("button-back"), v.subject(), nil)) {
		draft.Menu = r.Style.MoveMenu(v.Course.Position(), pickButton.For(v.subject()), v.moveButton)
	}
	answer := r.Tell(draft.Showing(v.boardID()))
	// Back is only ever on the member's own message.
	answer.Replace = answer.Replace || from == nil
	return answer, nil
}
