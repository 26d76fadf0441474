package tournament

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

// A change is a tournament within one write. A step alters the value, and all
// that follows from that is stored with it: games that end or begin, the next
// round, the final table. So no crash can leave a round half paired.
type change struct {
	*tournament
	actor *play.Actor
	// was is the tournament as it is stored.
	was tournament
	// home is the channel of its card, where new games go.
	home store.Channel
	// cards are the calls, and the cards of the games that the change begins or ends.
	cards *outbox.Batch
	// closed is set if the step has closed the round.
	closed bool
}

// edit takes a step on a tournament, and stores what comes of it.
func (f feature) edit(a *play.Actor, id int64, step func(*change) error) error {
	t, err := load(a.Tx, id)
	if err != nil {
		return err
	}
	c := &change{tournament: t, actor: a.Nobody(), was: *t, cards: f.Outbox.Batch(a.Change)}
	c.was.Players, c.was.Pairings = slices.Clone(t.Players), slices.Clone(t.Pairings)
	c.was.members, c.was.boards = slices.Clone(t.members), slices.Clone(t.boards)
	address, err := t.card().Address(a.Tx)
	if err != nil {
		return err
	}
	if c.home, err = a.Tx.Channel(address.ChannelID); err != nil {
		return err
	}
	if err := step(c); err != nil {
		return err
	}
	for _, next := range []func() error{c.advance, c.store, c.watch, c.tell} {
		if err := next(); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) store() error {
	tx := c.actor.Tx
	if !slices.Equal(c.Players, c.was.Players) || !slices.Equal(c.members, c.was.members) {
		if err := c.savePlayers(tx); err != nil {
			return err
		}
	}
	for place, p := range c.Pairings {
		var err error
		switch {
		case place >= len(c.was.Pairings):
			err = c.beginGame(place)
		case p != c.was.Pairings[place] || c.boards[place] != c.was.boards[place]:
			err = c.endGame(place)
		default:
			continue
		}
		if err == nil {
			err = c.savePairing(tx, place)
		}
		if err != nil {
			return err
		}
	}
	return c.update(tx)
}

// watch keeps a job for the closing date while any game is running.
func (c *change) watch() error {
	if !c.Waiting() {
		return job.Unschedule(c.actor.Tx, roundJob, c.id)
	}
	now, err := uptime.At(c.actor.Tx, c.serverID, c.actor.Now)
	if err != nil {
		return err
	}
	return c.actor.At(roundJob, c.id, c.actor.Now.Add(c.closesAt.Sub(now)))
}

// tell brings the cards up to date. After a round the table is sent anew, since the games have pushed it far up the chat.
func (c *change) tell() error {
	jobs := c.actor.Change
	justFinished := c.state == finished && c.was.state != finished
	if justFinished || c.state == finished && !slices.Equal(c.Pairings, c.was.Pairings) {
		if err := (outbox.Card{Kind: pgnCard, SubjectID: c.id}).Open(jobs, c.home.ID); err != nil {
			return err
		}
	}
	if c.allAtOnce() && c.state == running && c.was.Round == 0 && c.Round > 0 {
		if err := c.callPlayers(); err != nil {
			return err
		}
	}
	if justFinished || c.Round > c.was.Round && c.was.Round > 0 {
		return c.card().Announce(jobs)
	}
	return c.card().Refresh(jobs)
}

// tournamentHere returns a tournament, if it is this server's.
func tournamentHere(r *command.Request, id int64) (*tournament, error) {
	t, err := load(r.Tx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && t.serverID != r.Server.ID {
		return nil, text.Refuse("unknown-button")
	}
	return t, err
}

// An act is what a button does to a tournament.
type act func(*command.Request, *change) (command.Answer, error)

func (f feature) changing(do act) command.Step {
	return command.OnSubject(tournamentHere, func(r *command.Request, t *tournament) (answer command.Answer, err error) {
		err = f.edit(r.Actor(), t.id, func(c *change) (err error) {
			answer, err = do(r, c)
			return err
		})
		return answer, err
	})
}

// checkState refuses unless the tournament is in one of some states.
func (t *tournament) checkState(allowed ...state) error {
	if slices.Contains(allowed, t.state) {
		return nil
	}
	return text.Refuse("tournament-is-"+string(t.state), "Name", t.name)
}
