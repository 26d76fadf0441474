package play

import (
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// The stages of a turn's clock.
const (
	clockRunning  = ""
	clockReminded = "reminded"
	clockOverdue  = "overdue"
)

const (
	// HeartbeatInterval is how often [Beat] is due while a platform is online.
	HeartbeatInterval = 5 * time.Second
	// outage is the shortest silence that counts as downtime.
	outage = 3 * HeartbeatInterval

	earliestReminder = 12 * time.Hour
)

// Beat records that members can reach the bot on a platform.
func Beat(tx *store.Tx, platform string, now time.Time) error {
	down, err := downtime(tx, platform, now)
	if err != nil {
		return err
	}
	return tx.Save(&store.Heartbeat{Platform: platform, SeenAt: now, Downtime: down})
}

// downtime returns all the time that the bot has been out of reach, counting a
// silence that no heartbeat has ended yet. Deadlines are kept on a clock that
// leaves it out, so an outage moves them all without a write to any game.
func downtime(tx *store.Tx, platform string, now time.Time) (time.Duration, error) {
	beat, err := tx.Heartbeat(platform)
	if silence := now.Sub(beat.SeenAt); !beat.SeenAt.IsZero() && silence > outage {
		return beat.Downtime + silence, err
	}
	return beat.Downtime, err
}

// TimeLeft returns the time to a game's deadline, below zero once it has passed.
func TimeLeft(tx *store.Tx, g *Game, now time.Time) (time.Duration, error) {
	down, err := downtime(tx, g.Platform, now)
	return g.Deadline.Add(down).Sub(now), err
}

func (d *Desk) setDeadline(g *Game, within time.Duration) error {
	// Downtime counts from a heartbeat, and a short run can end before its first.
	beat, err := d.Tx.Heartbeat(g.Platform)
	if err == nil && beat.SeenAt.IsZero() {
		err = Beat(d.Tx, g.Platform, d.Now)
	}
	if err != nil {
		return err
	}
	down, err := downtime(d.Tx, g.Platform, d.Now)
	g.Deadline, g.Clock = d.Now.Add(within-down).Truncate(time.Millisecond), clockRunning
	return err
}

// Overdue reports whether the win on time is there to be claimed.
func (g *Game) Overdue() bool { return g.State == store.Playing && g.Clock == clockOverdue }

func (g *Game) timed() bool {
	return g.Kind == store.BetweenMembers && (g.State == store.Playing || g.State == store.Challenged)
}

// nextAlarm returns the time left at which the clock next has something to do.
func (g *Game) nextAlarm() time.Duration {
	switch {
	case g.State == store.Challenged, g.Clock == clockReminded:
		return 0
	case g.Clock == clockOverdue:
		return -g.PerMove
	}
	return min(g.PerMove/4, earliestReminder)
}

func (d *Desk) scheduleClock(g *Game) error {
	if !g.timed() {
		return d.Tx.Unschedule(ClockJob, g.ID)
	}
	left, err := TimeLeft(d.Tx, g, d.Now)
	if err != nil {
		return err
	}
	return d.schedule(g, ClockJob, d.Now.Add(left-g.nextAlarm()))
}

// Tick does whatever a game's clock has come to. It may be called at any time.
func (d *Desk) Tick(g *Game) error {
	left, err := TimeLeft(d.Tx, g, d.Now)
	switch {
	case err != nil:
		return err
	case !g.timed() || left > g.nextAlarm():
		return d.scheduleClock(g)
	case g.State == store.Challenged:
		return d.cancel(g, Lapsed)
	case g.Clock == clockOverdue:
		return d.endOnTime(g)
	case left <= 0:
		// What was offered before the flag fell must not snatch the win on time away.
		g.Clock, g.OffersMade = clockOverdue, 0
		g.dropOffer()
		return d.save(g, "")
	}
	g.Clock = clockReminded
	return d.save(g, noticeReminder)
}

// Claim ends a game in which the opponent is out of time.
func (d *Desk) Claim(g *Game) error {
	if err := d.checkClaimant(g); err != nil {
		return err
	}
	return d.endOnTime(g)
}

// GiveTime grants an opponent who is out of time one more period.
func (d *Desk) GiveTime(g *Game) error {
	if err := d.checkClaimant(g); err != nil {
		return err
	}
	if err := d.setDeadline(g, g.PerMove); err != nil {
		return err
	}
	return d.save(g, noticeTimeGiven)
}

func (d *Desk) checkClaimant(g *Game) error {
	side, err := d.seat(g)
	if err == nil && (side == g.Turn() || !g.Overdue()) {
		return text.Refuse("opponent-has-time")
	}
	return err
}

func (d *Desk) endOnTime(g *Game) error {
	if !g.bothHaveMoved() {
		return d.finish(g, NoResult, Abandoned)
	}
	return d.finish(g, victoryOf(g.Turn().Opponent()), OutOfTime)
}
