package vote

import (
	"cmp"
	"errors"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// The choices that are no move. A move is its ICCS.
const (
	draw   = "draw"
	resign = "resign"
)

// choiceCalled returns the choice that is no move, if some text names one.
func choiceCalled(written string) string {
	switch {
	case text.Among("draw 提和 和棋 hòa cầu-hòa", written), text.New("vote-choice-draw").IsCalled(written):
		return draw
	case text.Among("投降 xin-thua đầu-hàng", written), text.New("vote-choice-resign").IsCalled(written):
		return resign
	}
	return ""
}

// A count is the votes that a choice has.
type count struct {
	choice string
	votes  int
}

// tally returns a round's choices, the winner first.
func (v *vote) tally(tx *store.Tx, round int64) ([]count, error) {
	return store.Rows(tx, func(c *count) []any { return []any{&c.choice, &c.votes} }, `SELECT choice, COUNT(*) FROM vote_ballots
		WHERE vote_id = $1 AND round = $2 GROUP BY choice ORDER BY COUNT(*) DESC, MIN(proposed)`, v.id, round)
}

// checkRound refuses what is meant for a round that is not open.
func (v *vote) checkRound(r *command.Request, round int64) error {
	switch {
	case v.Ended():
		return text.Refuse("vote-is-over")
	case v.BotToMove() || v.round != round:
		return command.Suggest(text.New("vote-too-late"), showButton.New(r.Style.Say("button-show"), v.subject()))
	}
	return nil
}

// castTyped votes in the round that was open when the request was read, and in no later one.
func castTyped(read *vote, typed string) command.Step {
	return func(r *command.Request) (command.Answer, error) {
		v, err := voteHere(r, read.id)
		if err != nil {
			return command.Answer{}, err
		}
		return cast(r, v, read.round, typed)
	}
}

func pressChoice(r *command.Request, v *vote) (command.Answer, error) {
	return cast(r, v, r.Press.Subject().Revision, castButton.Of(r.Press))
}

// cast counts a vote unless its round has closed. The writer takes votes and
// the close one at a time, so a vote that is acknowledged is counted.
func cast(r *command.Request, v *vote, round int64, written string) (command.Answer, error) {
	if err := v.checkRound(r, round); err != nil {
		return command.Answer{}, err
	}
	choice, err := v.readChoice(r, written)
	if err != nil {
		return command.Answer{}, err
	}
	if err := v.resume(r); err != nil {
		return command.Answer{}, err
	}
	was, err := store.Value[string](r.Tx, "SELECT choice FROM vote_ballots WHERE vote_id = $1 AND round = $2 AND member_id = $3", v.id, v.round, r.Member.ID)
	if err = store.UnlessMissing(err); err == nil && was != choice {
		err = v.enter(r, choice)
	}
	if err != nil {
		return command.Answer{}, err
	}
	receipt := r.Note("vote-counted", "Choice", v.choiceName(r.Style, choice))
	if was != "" && was != choice {
		receipt = r.Note("vote-changed", "Choice", v.choiceName(r.Style, choice), "Was", v.choiceName(r.Style, was))
	}
	answer := r.Tell(receipt)
	// The card names the latest voters, so a new or changed vote can do without a receipt.
	answer.Dispensable = was != choice
	return answer, nil
}

func (v *vote) readChoice(r *command.Request, written string) (string, error) {
	choice := choiceCalled(written)
	switch {
	case choice == draw && v.declined:
		return "", text.Refuse("vote-draw-again")
	case choice != "":
		return choice, nil
	}
	move, err := r.ReadMove(v.Course.Position(), written, v.moveButton)
	return move.String(), err
}

// enter stores the sender's ballot. A choice keeps its place for a tie as long as anyone backs it.
func (v *vote) enter(r *command.Request, choice string) error {
	v.casts++
	proposed, err := store.Value[int64](r.Tx, "SELECT proposed FROM vote_ballots WHERE vote_id = $1 AND round = $2 AND choice = $3 LIMIT 1", v.id, v.round, choice)
	if store.UnlessMissing(err) != nil {
		return err
	}
	return errors.Join(
		r.Tx.Exec(`INSERT INTO vote_ballots VALUES ($1, $2, $3, $4, $5, $6, FALSE, $7)
			ON CONFLICT (vote_id, round, member_id) DO UPDATE SET choice = $4, turn = $5, proposed = $6, cast_at = $7`,
			v.id, v.round, r.Member.ID, choice, v.casts, cmp.Or(proposed, v.casts), r.Now),
		r.Tx.Exec("UPDATE votes SET casts = $2, updated_at = $3 WHERE id = $1", v.id, v.casts, r.Now),
		v.card().Refresh(r.Change),
	)
}

func (v *vote) choiceName(style view.Style, choice string) string {
	if move, err := engine.ParseICCS(choice); err == nil {
		return style.MoveName(v.Course.Position(), move)
	}
	return style.Say("vote-choice-" + choice)
}
