package outbox

import (
	"errors"
	"log/slog"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	// patience is how long a card waits for the bot's move before it says "thinking".
	patience = time.Second
	// attendance is how long a card that says "thinking" keeps its request, to be edited through it.
	attendance = 30 * time.Second

	soonestRetry = 5 * time.Second
	latestRetry  = 10 * time.Minute
)

// A Want is a request for a game's card.
type Want struct {
	*Asker
	// Anew asks for a new message even in answer to a press.
	Anew bool
}

// A courier keeps one game's card up to date. Each game has at most one, so its
// cards go out in order, changes that wait merge into one, and its retries hold
// up no other game.
type courier struct {
	*Outbox
	gameID int64
	// wake holds a token while the game may have changed since it was last read.
	wake chan struct{}
	// wants is guarded by the outbox's lock.
	wants []Want
	// carrier is the request that the card last went out through.
	carrier *Asker
	// watchers were shown "thinking" in another chat, and are owed the bot's move there.
	watchers []Want
}

// Refresh brings a game's card up to date in the background.
func (o *Outbox) Refresh(gameID int64) { o.dispatch(gameID, nil) }

// ShowCard answers a request with a game's card, in the background.
func (o *Outbox) ShowCard(g *play.Game, want Want) {
	pings := g.Kind == store.BetweenMembers && g.NewsRevision > g.Card.Revision
	want.expect(pings || g.Card.ChannelID != want.ChannelID)
	if o.crowded() {
		o.Crew.Go(func() { o.hold(want.Asker) })
	}
	o.dispatch(g.ID, []Want{want})
}

func (o *Outbox) dispatch(gameID int64, wants []Want) {
	o.mu.Lock()
	defer o.mu.Unlock()
	c := o.couriers[gameID]
	if c == nil {
		c = &courier{Outbox: o, gameID: gameID, wake: make(chan struct{}, 1)}
		o.couriers[gameID] = c
		o.Crew.Go(c.run)
	}
	c.wants = append(c.wants, wants...)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *courier) run() {
	for c.woken() {
		c.Crew.Shield(func() {
			if err := c.round(); err != nil && c.ctx.Err() == nil {
				level := slog.LevelWarn
				if errors.Is(err, chat.ErrPlaceClosed) {
					// Members block the bot and delete channels; an operator has nothing to mend.
					level = slog.LevelDebug
				}
				c.Log.Log(c.ctx, level, "a card was not delivered", "game", c.gameID, "error", err)
			}
		})
	}
}

// woken reports whether there is more to do, and retires the courier if not.
func (c *courier) woken() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.wake) == 0 {
		delete(c.couriers, c.gameID)
	}
	return len(c.wake) > 0
}

// collect takes the waiting requests, and then reads the game, which is
// therefore at least as new as each of them.
func (c *courier) collect(d *delivery) error {
	c.mu.Lock()
	d.wants, c.wants = append(d.wants, c.wants...), nil
	select {
	case <-c.wake:
	default:
	}
	c.mu.Unlock()

	return c.DB.Read(c.ctx, func(tx *store.Tx) error {
		g, err := play.Load(tx, c.gameID)
		if err != nil {
			return err
		}
		if d.channel, err = tx.Channel(g.Card.ChannelID); err != nil {
			return err
		}
		d.Scene, err = view.LoadScene(tx, g, c.Now())
		return err
	})
}

// await reports whether the game may have changed before a time.
func (c *courier) await(limit <-chan time.Time) bool {
	select {
	case <-c.wake:
		// The token is put back for collect, or for the next round.
		c.dispatch(c.gameID, nil)
		return true
	case <-limit:
	case <-c.Stopping:
	}
	return false
}

func (c *courier) round() error {
	d := &delivery{courier: c}
	limit := time.After(patience)
	c.rush.giveWay(c.ctx)
	err := c.collect(d)
	for err == nil && d.thinking() && c.await(limit) {
		err = c.collect(d)
	}
	if err == nil && (d.stale() || len(d.wants) > 0) {
		err = c.drawCard(d)
	}
	if errors.Is(err, store.ErrNotFound) {
		return c.DB.Write(c.ctx, func(tx *store.Tx) error { return tx.Unschedule(play.CardJob, c.gameID) })
	} else if err != nil {
		return err
	}
	if err := d.deliver(); err != nil {
		return errors.Join(err, d.giveUp(err))
	}
	if d.thinking() && (c.carrier != nil || len(c.watchers) > 0) {
		c.await(time.After(attendance))
	}
	return nil
}

// drawCard draws the game as it stands when an easel comes free, which under
// load spares a card that says "thinking" after the bot has moved.
func (c *courier) drawCard(d *delivery) error {
	c.rush.giveWay(c.ctx)
	return c.studio.atEasel(c.ctx, func() (err error) {
		if len(c.wake) > 0 {
			err = c.collect(d)
		}
		if err == nil {
			d.card, err = c.studio.draw(d.draft())
		}
		return err
	})
}
