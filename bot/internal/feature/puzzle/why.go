package puzzle

import (
	"context"
	"errors"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/render"
	"xiangqibot/store"
)

var whyLimits = search.Limits{Nodes: 40_000, NoWait: true}

const (
	whyCost = 100 * time.Millisecond
	// escaped is the most that the solver may still be ahead by after a defence that gets away.
	escaped = 250
)

// addReason has the verdict on a wrong move rewritten, once it has been sent, with
// the reason. Whatever keeps the search from running leaves the verdict as it is.
func (f *feature) addReason(r *command.Request, a *Attempt, verdict *command.Answer) error {
	before, style, share := a.Position(), r.Style, r.Share()
	game := view.PlayOut(before, []engine.Move{a.Tried})
	if game.Outcome().Over() {
		return nil
	}
	err := share.Admit(r.Tx, before, game.Position())
	if err == nil {
		err = r.Charge(whyCost)
	}
	if errors.As(err, new(*text.Refusal)) {
		return nil
	} else if err != nil {
		return err
	}
	verdict.Amend = func(wanted context.Context) (view.Draft, bool) {
		reply, err := reason.Search(share.Search).Line(wanted, game, whyLimits)
		if err == nil {
			err = f.DB.Read(wanted, func(tx *store.Tx) (err error) {
				reply, err = fairplay.Cut(tx, game.Position(), reply)
				return err
			})
		}
		why := whyWrong(style, before, a.Tried, reply)
		if err != nil || why == "" {
			return view.Draft{}, false
		}
		draft := openDraft(style, a, why)
		draft.Board.Arrows = append(draft.Board.Arrows, render.Arrow{Move: reply.Moves[0], Style: render.Alternative})
		return draft, true
	}
	return nil
}

// whyWrong words the mate or the piece that a move gives away, or else the defence
// that holds. It never sees the solution, and so cannot give that away.
func whyWrong(style view.Style, before engine.Position, move engine.Move, reply search.Line) string {
	after, err := before.Play(move)
	if err != nil || len(reply.Moves) == 0 || reply.Score < -escaped {
		return ""
	}
	// Beside a missed win, a pawn or an advisor is not the point.
	if why := reason.Against(engine.NewGame(before), move, reply, search.Line{}); why.Kind == reason.AllowsMate || why.Lost() != nil {
		return why.Brief(style)
	}
	return style.Say("puzzle-escapes", "Side", view.SideName(after.Turn()), "Reply", style.MoveName(after, reply.Moves[0]))
}
