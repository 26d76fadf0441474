package play

import (
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/store"
)

var oneMinute = Terms{Time: game.TimeControl{Base: time.Minute}}

// kept has a member's request wait in the bot for some time. It returns what handles the request.
func (c *club) kept(who store.Member, wait time.Duration, g *Game) (handle func(step)) {
	done := c.arrivals.Add("test", who.OutsideID, c.now)
	c.now = c.now.Add(wait)
	return func(do step) {
		defer done()
		c.do(who, g, func(a *Actor, g *Game) error {
			a.Waited = wait
			return do(a, g)
		})
	}
}

// nearTheFlag leaves Alice to move, with two seconds.
func (c *club) nearTheFlag() *Game {
	g := c.begin(oneMinute, "h2e2 h9g7")
	c.do(nobody, g, cardArrives)
	c.pass(58*time.Second, g)
	return g
}

func TestAMoveIsJudgedAtTheTimeItArrived(t *testing.T) {
	c := newClub(t)
	g := c.nearTheFlag()
	handle := c.kept(c.alice, 10*time.Second, g)
	c.do(nobody, g, act(game.Tick{}))
	handle(c.move("h0g2", 0))
	c.play(g, "i9h9")
	c.wantLeft(g, 2*time.Second)
}

func TestATapOnTheWayToAMoveGetsItsWaitBack(t *testing.T) {
	c := newClub(t)
	g := c.nearTheFlag()
	c.kept(c.alice, 10*time.Second, g)(cardArrives)
	c.wantLeft(g, 2*time.Second)
}

func TestAcceptingAnOfferDropsNoFlagOnAWaitingMove(t *testing.T) {
	c := newClub(t)
	g := c.nearTheFlag()
	c.do(c.alice, g, act(game.OfferDraw{}))
	c.kept(c.alice, 10*time.Second, g)
	c.do(c.bob, g, act(game.Accept{}))
	c.wantEnd(g, game.Over, game.Drawn, game.Agreed)
}

func TestOnlyTheMoversOwnTimelyRequestHoldsTheFlag(t *testing.T) {
	c := newClub(t)
	g := c.nearTheFlag()
	c.kept(c.bob, 3*time.Second, g)
	c.kept(c.alice, 5*time.Second, g)
	c.do(nobody, g, act(game.Tick{}))
	c.wantEnd(g, game.Over, game.BlackWins, game.OutOfTime)
}

func TestTheFlagFallsOnceTheWaitingRequestProvesToBeNoMove(t *testing.T) {
	c := newClub(t)
	g := c.nearTheFlag()
	handle := c.kept(c.alice, 10*time.Second, g)
	c.do(nobody, g, act(game.Tick{}))
	c.wantWait(g, c.alice, game.ForMove)
	handle(func(*Actor, *Game) error { return nil })
	c.pass(0, g)
	c.wantEnd(g, game.Over, game.BlackWins, game.OutOfTime)
}
