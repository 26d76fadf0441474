package vote

import (
	"context"
	"errors"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// maxExtensions is how often a round without a vote gets more time, before the game is put aside.
const maxExtensions = 3

// close is the job that ends a round once its time is up.
func (f feature) close(ctx context.Context, run job.Run) error {
	return f.Act(ctx, run.Platform, func(a *play.Actor) error {
		v, err := load(a.Tx, run.SubjectID)
		if store.UnlessMissing(err) != nil {
			return err
		}
		if v == nil || !v.isOpen() {
			return job.Unschedule(a.Tx, closeJob, run.SubjectID)
		}
		switch left, err := v.timeLeft(a.Tx, a.Now); {
		case err != nil:
			return err
		case left > 0:
			// An outage has moved the close, so the card shows the wrong time.
			return errors.Join(a.At(closeJob, v.id, a.Now.Add(left)), v.card().Refresh(a.Change))
		case left+a.LongestWait(job.Anyone) > 0:
			// A request that arrived before the close is still waiting, and may be a vote.
			return a.At(closeJob, v.id, a.Now)
		}
		return v.closeRound(a)
	})
}

func (v *vote) closeRound(a *play.Actor) error {
	channel, channelErr := a.Tx.Channel(v.ChannelID)
	counts, err := v.tally(a.Tx, v.round)
	switch err = errors.Join(err, channelErr); {
	case err != nil:
		return err
	case channel.Closed, len(counts) == 0 && v.extensions == maxExtensions:
		// In a channel that is gone the ballots wait too, in case the bot is let back in.
		v.aside = true
		return errors.Join(v.save(a.Change), v.card().Refresh(a.Change))
	case len(counts) == 0:
		v.extensions++
		return errors.Join(v.allowTime(a.Change), v.card().Refresh(a.Change))
	}
	return errors.Join(v.carry(a, counts[0].choice), v.card().Announce(a.Change))
}

// carry does what the channel has chosen.
func (v *vote) carry(a *play.Actor, choice string) error {
	switch choice {
	case resign:
		return a.DoAs(play.ChannelSeat, v.Game, game.Resign{})
	case draw:
		err := a.DoAs(play.ChannelSeat, v.Game, game.OfferDraw{})
		if v.declined = errors.As(err, new(*text.Refusal)); v.declined {
			return v.openRound(a.Change)
		}
		return err
	}
	move, err := engine.ParseICCS(choice)
	if err != nil {
		return err
	}
	err = a.Tx.Exec("UPDATE vote_ballots SET played = TRUE WHERE vote_id = $1 AND round = $2 AND choice = $3", v.id, v.round, choice)
	return errors.Join(err, a.DoAs(play.ChannelSeat, v.Game, game.Move{Move: move}))
}

// mustWait reports whether the bot must hold back its move. It must if a member who
// voted for the channel's last move has the same position in a game of their own.
func mustWait(tx *store.Tx, g *play.Game) (bool, error) {
	position := g.Course.Position()
	// Nearly always no game at all is there, and the voters need not be asked about.
	const anyone = 0
	if guarded, err := fairplay.MustWait(tx, anyone, position); err != nil || !guarded {
		return false, err
	}
	voters, err := store.Values[int64](tx, `SELECT member_id FROM vote_ballots b JOIN votes v ON v.id = vote_id AND v.round = b.round
		WHERE game_id = $1 AND played`, g.ID)
	for _, id := range voters {
		if wait, err := fairplay.MustWait(tx, id, position); err != nil || wait {
			return wait, err
		}
	}
	return false, err
}
