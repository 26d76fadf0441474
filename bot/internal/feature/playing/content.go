package playing

import (
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A card is a game with all else that its card shows.
type card struct {
	*scene.Scene
	// pause is why fair play keeps the bot from answering, if it does.
	pause fairplay.Pause
	// firstGame is set until the member moves in their first game against the bot.
	firstGame bool
	// traits say how an invitation is passed on.
	traits chat.Traits
	// opened names the list of terms that is shown, if any.
	opened string

	now      time.Time
	timeLeft time.Duration
	// closesIn is the time until the game's event ends it, if closes is set.
	closesIn      time.Duration
	closes        bool
	ratingChanges []play.RatingChange
	streak        int
}

func loadCard(tx *store.Tx, g *play.Game, now time.Time) (c *card, err error) {
	c = &card{now: now}
	if c.Scene, err = scene.Load(tx, g); err != nil {
		return nil, err
	}
	switch over := g.State == game.Over; {
	case g.BotToMove():
		c.pause, err = play.BotPause(tx, g)
	case awaitsFirstMove(g):
		c.firstGame, err = isFirstGame(tx, g)
	case over && g.AgainstBot():
		var tally play.Tally
		tally, err = play.TallyOf(tx, g, g.CreatorID)
		c.streak = tally.Streak
	case over && g.Rated:
		c.ratingChanges, err = play.RatingChanges(tx, g.ID)
	}
	if err != nil || !g.Timed() {
		return c, err
	}
	if c.timeLeft, err = play.TimeLeft(tx, g, now); err == nil {
		c.closesIn, c.closes, err = play.TimeToClose(tx, g, now)
	}
	return c, err
}

// content is the [outbox.Source] of a game's card.
func (f *feature) content(tx *store.Tx, gameID int64, now time.Time) (outbox.Content, error) {
	g, err := play.Load(tx, gameID)
	if err != nil {
		return outbox.Content{}, err
	}
	c, err := loadCard(tx, g, now)
	if err != nil {
		return outbox.Content{}, err
	}
	if platform, connected := f.Outbox.Platforms[g.Platform]; connected {
		c.traits = platform.Traits()
	}
	pings := !f.Jobs.Watchers.Has(play.CardKind, g.ID, g.NotifyID)
	content := outbox.Content{
		Draft: func(news bool) view.Draft { return c.draft(c.Channel(), news && pings) },
		Own: func(memberID int64, style view.Style, news bool) view.Draft {
			return c.draft(c.SeenBy(memberID, style), news && pings && memberID == g.NotifyID)
		},
		Receipt: c.receipt, Final: g.Ended(),
		Pending: g.BotToMove() && c.pause == fairplay.NoPause, ChangedAt: g.UpdatedAt, HomeID: g.ChannelID,
	}
	for _, seat := range g.Seats {
		if seat.Holder == game.Member && len(g.Moves) > 0 {
			content.Actors = append(content.Actors, seat.MemberID)
		}
	}
	if starting := g.State == game.Playing && len(g.Moves) < 2 && g.Takebacks == 0; starting && c.Server.Threads {
		content.Thread = c.Title(c.Channel().Style)
	}
	if g.AwaitsCard() {
		content.Sent = func(change *job.Change, viewerID int64) error {
			if viewerID != 0 && !g.ToMove(viewerID) {
				return nil
			}
			return delay(f.Actor(change), g.ID, 0, func(current *play.Game) bool { return current.AwaitsCard() && len(current.Moves) == len(g.Moves) })
		}
	}
	return content, nil
}

// delay applies a [game.Hold] to a game, unless still reports that the game has moved on.
func delay(a *play.Actor, gameID int64, wait time.Duration, still func(*play.Game) bool) error {
	g, err := play.Load(a.Tx, gameID)
	if err != nil || !still(g) {
		return err
	}
	return a.Do(g, game.Hold{For: wait})
}

// receipt names the game, and the move that a press has just played, if it played one.
func (c *card) receipt(to *outbox.PendingReply) string {
	var played string
	pressed, err := button.Parse(to.Payload)
	if last := len(c.Moves) - 1; err == nil && last >= 0 && pressed.Subject().Revision < c.Revision && button.Move.Of(pressed) == c.Moves[last].Move {
		played = to.Style.MoveName(c.Course.PositionAt(last), c.Course.Moves()[last])
	}
	return text.Facts(c.Label(to.Style, to.MemberID), played)
}

func mustWait(tx *store.Tx, g *play.Game) (bool, error) {
	pause, err := play.BotPause(tx, g)
	return pause != fairplay.NoPause, err
}
