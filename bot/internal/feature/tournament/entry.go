package tournament

import (
	"slices"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

func join(r *command.Request, c *change) (command.Answer, error) {
	switch err := c.checkState(open); {
	case err != nil:
		return command.Answer{}, err
	case c.numberOf(r.Member.ID) != 0:
		return command.Answer{}, text.Refuse("tournament-already-joined", "Name", c.name)
	case len(c.Players) == c.Format.MostPlayers():
		return command.Answer{}, text.Refuse("tournament-is-full", "Count", len(c.Players))
	}
	c.Players, c.members = append(c.Players, event.Player{}), append(c.members, r.Member)
	return command.Show(c.card()), nil
}

// stillIn returns the number of a member who can leave, and otherwise refuses.
func (t *tournament) stillIn(memberID int64, refusal error) (int, error) {
	if err := t.checkState(open, running); err != nil {
		return 0, err
	}
	if number := t.numberOf(memberID); number != 0 && t.Player(number).Exit == "" {
		return number, nil
	}
	return 0, refusal
}

func (t *tournament) sender(r *command.Request) (int, error) {
	return t.stillIn(r.Member.ID, text.Refuse("tournament-not-joined", "Name", t.name))
}

// askToWithdraw asks for confirmation only after the start. Before it, a member can simply join again.
func (f feature) askToWithdraw(r *command.Request, t *tournament) (command.Answer, error) {
	if t.state != open {
		return confirmWithdrawal(r, t)
	}
	return command.Write(f.changing(func(r *command.Request, c *change) (command.Answer, error) {
		if c.state != open {
			return confirmWithdrawal(r, c.tournament)
		}
		number, err := c.sender(r)
		if err == nil {
			c.leave(number, event.Withdrew)
		}
		return command.Show(c.card()), err
	})), nil
}

func confirmWithdrawal(r *command.Request, t *tournament) (command.Answer, error) {
	number, err := t.sender(r)
	if err != nil {
		return command.Answer{}, err
	}
	s := t.sheet(r.Style)
	draft := view.Note(text.Lines(s.Say("tournament-confirm-withdraw", "Name", t.name), s.costOfLeaving(number)))
	return command.Say(draft.Confirming(withdrawButton.New(s.Say("tournament-button-really-withdraw"), s.subject(), r.Member.ID))), nil
}

func (s sheet) costOfLeaving(number int) string {
	switch {
	case s.state == open:
		return ""
	case s.WouldErase(number):
		return s.Say("tournament-leaving-erases")
	}
	return s.Say("tournament-leaving-forfeits")
}

func withdraw(r *command.Request, c *change) (command.Answer, error) {
	if withdrawButton.Of(r.Press) != r.Member.ID {
		return command.Answer{}, text.Refuse("not-your-button")
	}
	number, err := c.sender(r)
	if err == nil {
		c.leave(number, event.Withdrew)
	}
	return command.Replace(r.Note("tournament-you-withdrew", "Name", c.name)), err
}

// leave takes a player out. Before the start that leaves no trace.
func (t *tournament) leave(number int, how event.Exit) {
	if t.state == open {
		t.Players, t.members = slices.Delete(t.Players, number-1, number), slices.Delete(t.members, number-1, number)
	} else {
		t.Leave(number, how)
	}
}

// forget withdraws the sender from every unfinished event, and takes their name off its card.
func (f feature) forget(r *command.Request) error {
	ids, err := store.Values[int64](r.Tx, `SELECT id FROM tournaments WHERE state IN ('open', 'running')
		AND (organiser_id = $1 OR id IN (SELECT tournament_id FROM tournament_players WHERE member_id = $1))`, r.Member.ID)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = f.edit(r.Actor(), ids[i], func(c *change) error {
			if c.organiserID == r.Member.ID {
				c.organiserID = 0
			}
			if number := c.numberOf(r.Member.ID); number != 0 && c.Player(number).Exit == "" {
				c.leave(number, event.Withdrew)
			}
			return nil
		})
	}
	return err
}
