package play

import (
	"errors"
	"slices"
	"time"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

// The kinds of job that a game leaves behind. The subject is the game.
const (
	SearchJob = "search"
	ClockJob  = "clock"
)

// A Listener is told of each event once the game is stored, within the same write.
type Listener func(*Actor, *Game, game.Event) error

// An Actor is whoever changes games within one write: a member, the bot or a clock.
type Actor struct {
	*job.Change
	// Member is who acts, in Channel of Server. All are zero when the bot or a
	// clock does.
	Member  store.Member
	Server  store.Server
	Channel store.Channel
	// Typed is set for a typed command. It has pushed the card up the chat, so
	// the answer is a new card and not an edit.
	Typed bool
	// Waited is how long the bot has kept the member's request waiting.
	Waited    time.Duration
	Listeners []Listener
}

// Nobody returns an actor without a member, within the same change.
func (a *Actor) Nobody() *Actor { return &Actor{Change: a.Change, Listeners: a.Listeners} }

// Do applies an action to a game as the acting member, or as nobody. It stores
// the game with all that follows from that, and brings g up to date.
func (a *Actor) Do(g *Game, action game.Action) error { return a.DoAs(SeatOf(a.Member), g, action) }

// DoAs is [Actor.Do] for the bot or a channel.
func (a *Actor) DoAs(seat game.Seat, g *Game, action game.Action) error {
	at, err := a.moment(g, action)
	if err != nil {
		return err
	}
	after, events, err := g.Apply(seat, action, at)
	switch {
	case err != nil:
		return g.worded(err)
	case len(events) == 0:
		return a.scheduleClock(g, at)
	}
	// On the touch board the position reaches the player at once, so their clock need not wait for a card.
	if after.AwaitsCard() && a.Watchers.Has(CardKind, g.ID, after.Seats[after.Turn()].MemberID) {
		at.Waited = 0
		if after, _, err = after.Apply(game.Seat{}, game.Hold{}, at); err != nil {
			return err
		}
	}
	before := *g
	g.Game = after
	if err := a.save(&before, g, events[len(events)-1], at); err != nil {
		return err
	}
	for _, event := range events {
		for _, listen := range a.Listeners {
			if err := listen(a, g, event); err != nil {
				return err
			}
		}
	}
	return nil
}

// moment returns when an action on a game counts as happening.
func (a *Actor) moment(g *Game, action game.Action) (at game.Moment, err error) {
	at = game.Moment{Wall: a.Now, Waited: a.Waited}
	if !g.Timed() {
		return at, nil
	}
	if at.Clock, err = uptime.Start(a.Tx, g.ServerID, a.Now); err != nil {
		return at, err
	}
	// A Tick or an Accept can end a game on time while a request of the side to move is still
	// queued. That request may be their move, so the clock is judged as it stood on its arrival.
	if (action == game.Tick{} || action == game.Accept{}) && g.State == game.Playing && g.HasDeadline() {
		mover, err := a.Tx.Member(g.Seats[g.Turn()].MemberID)
		at.Waited = max(at.Waited, a.LongestWait(mover.OutsideID))
		return at, err
	}
	return at, nil
}

// IsOutOfTime reports whether the side to move has let their time run out.
func (a *Actor) IsOutOfTime(g *Game) (bool, error) {
	at, err := a.Nobody().moment(g, game.Tick{})
	return g.OutOfTime(at), err
}

// save stores a game after the last event of an action.
func (a *Actor) save(before, g *Game, event game.Event, at game.Moment) (err error) {
	switch event {
	case game.Retimed:
		// The board is unchanged, so its revision and its buttons stay good.
		a.Tell(CardKind, g.ID)
		return errors.Join(g.Save(a.Tx), a.scheduleClock(g, at))
	case game.Begun:
		if err = a.admitPlayers(g); err == nil && g.Invitation != "" {
			err = a.addGuestCard(g, a.Channel.ID)
		}
	case game.Ended:
		err = errors.Join(a.tally(before, -1), a.tally(g, +1), a.adapt(g))
	}
	if err == nil {
		err = a.store(before, g, a.whomToPing(g, event), at)
	}
	if err != nil || event != game.Ended {
		return err
	}
	return a.rate(g)
}

// whomToPing returns the member who must hear of an event between members, or 0.
func (a *Actor) whomToPing(g *Game, event game.Event) int64 {
	if !g.BetweenMembers() {
		return 0
	}
	side, _ := g.Awaited()
	switch own, plays := g.SideOf(a.Member.ID); {
	case event == game.Dropped && slices.Contains([]string{game.Declined, game.Lapsed}, g.Reason):
		// The challenge may be days up the chat, where an edit would go unseen.
		side = g.Host
	case event == game.Dropped, event == game.Revised, g.Reason == game.Voided:
		return 0
	case event == game.Ended && plays:
		side = own.Opponent()
	case event != game.Begun && plays && side == own:
		return 0
	}
	return g.Seats[side].MemberID
}

// store writes the game's next revision, with its card and its jobs. before is nil for a new game.
func (a *Actor) store(before, g *Game, pingID int64, at game.Moment) error {
	g.Revision, g.UpdatedAt = g.Revision+1, a.Now
	// A ping that has not gone out yet survives a change that has none.
	if pingID != 0 || !g.HasNews() {
		g.NotifyID = pingID
	}
	// A channel's game has its card and its jobs from the feature that counts the votes.
	if err := g.Save(a.Tx); err != nil || g.Voted() {
		return err
	}
	switch err := a.tell(before, g, pingID); {
	case err != nil:
		return err
	case g.BetweenMembers() && g.State == game.Playing:
		return errors.Join(a.scheduleClock(g, at), fairplay.Guard(a.Tx, g.ID, g.Course.Position()))
	case g.BetweenMembers():
		return errors.Join(a.scheduleClock(g, at), fairplay.Release(a.Tx, g.ID))
	case g.Clock.Whole():
		return errors.Join(a.scheduleClock(g, at), a.scheduleSearch(before, g))
	}
	return a.scheduleSearch(before, g)
}

// tell has the card sent: anew where it pings or answers a typed command, and elsewhere as an edit.
func (a *Actor) tell(before, g *Game, pingID int64) error {
	// A game that nobody has looked at needs no card to say that its event has ended it.
	if before != nil && g.Reason == game.Adjudicated && g.Card.Reserved() {
		return nil
	}
	card, news := CardOf(g.ID), g.CardIn(a.Channel.ID)
	if side, plays := g.SideOf(pingID); plays {
		news = g.cardFor(side)
	}
	anew := pingID != 0 || a.Typed
	news.HasNews = news.HasNews || anew
	switch {
	case before == nil && g.Event != "" && pingID == 0:
		// This is a quiet [Pairing].
		return card.Reserve(a.Tx, g.ChannelID)
	case before == nil:
		return card.Open(a.Change, g.ChannelID)
	case !anew:
		return card.Refresh(a.Change)
	case g.Private() && (before.State == g.State || g.State != game.Playing && a.Member.ID != 0):
		return card.AnnounceIn(a.Change, news.ChannelID)
	}
	// Both players must hear that a private game has begun, or has ended by itself.
	return card.Announce(a.Change)
}

func (a *Actor) scheduleSearch(before, g *Game) error {
	switch {
	case g.BotToMove():
		return a.Soon(SearchJob, g.ID)
	case before != nil && before.BotToMove():
		return a.Cancel(SearchJob, g.ID)
	}
	return nil
}

func (a *Actor) scheduleClock(g *Game, at game.Moment) error {
	if !g.HasDeadline() {
		return job.Unschedule(a.Tx, ClockJob, g.ID)
	}
	return a.At(ClockJob, g.ID, a.Now.Add(g.NextAlarm().Sub(at.Clock)))
}

// newGame places a game where the actor is.
func (a *Actor) newGame(value game.Game) *Game {
	return &Game{
		Game: value, Platform: a.Server.Platform, ServerID: a.Server.ID, ChannelID: a.Channel.ID, CreatorID: a.Member.ID,
		CreatedAt: a.Now, Card: Placement{ChannelID: a.Channel.ID},
	}
}
