package tournament_test

import (
	"fmt"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
)

func TestAPlayerWhoIsOutOfTimeLosesWhenTheRoundCloses(t *testing.T) {
	w := world.New(t, "discord")
	c := start(w, "format=swiss time=1h rounds=1 rated=true", 2)
	c.begin(1)
	c.pass(61 * time.Minute)
	c.manage("Close the round", "Lost on time: alice 0:2 bob", "Yes", "The round is closed")
	w.WantResult(1, game.BlackWins, game.Adjudicated)
}

func TestClosingALeagueEarlyErasesNothingAndCrownsNoNoShow(t *testing.T) {
	for name, test := range map[string]struct {
		wait         time.Duration
		warned, last string
	}{
		"with time left": {0, "No result, as not both have moved: alice 0:0 p4", "1. alice · 0"},
		"out of time":    {25 * time.Hour, "Lost on time: alice 2:0 p4, carol 0:2 alice", "1. alice 🥇 · 4"},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, "discord")
			c := start(w, "format=round-robin time=1d", 4)
			w.Alice.Types("/move", fake.Option("move", "h2e2"), numbered(1))
			c.pass(test.wait)
			question := c.manage("Close the round", test.warned).Says("This ends the tournament")
			press(w.Dana, question, "Yes", "The round is closed")
			c.table("Final standings", test.last).Omits("erased").Omits("no-shows").Omits("🥈")
		})
	}
}

func TestACardPromisesNoTimePastTheClosingDate(t *testing.T) {
	w := world.New(t, "discord")
	in := func(days int) string { return fmt.Sprintf("<t:%d:R>", w.Now().AddDate(0, 0, days).Unix()) }
	c := open(w, "format=round-robin time=3d days=2", 2)
	c.table("after 2 days", "A game unfinished by then is drawn")
	w.Dana.Presses("Start")
	w.Alice.Types("/board").Says("due "+in(2), "The round closes "+in(2))
	c.manage("Add 7 days", "What would you like")
	moved := w.Alice.Send("/move move=h2e2")
	w.Reply(moved.Await(fake.Pings(w.Bob.Member))).Says("due "+in(3), "The round closes "+in(9))
}

func TestTheUsualClosingDateLeavesRoomForAWholeGame(t *testing.T) {
	w := world.New(t, "discord")
	start(w, "format=round-robin", 2)
	if days := count(w, "SELECT round_length FROM tournaments") / int(text.Day.Milliseconds()); days != 2*60*3 {
		t.Errorf("the round lasts %d days", days)
	}
}

func TestACorrectionReachesTheGameOfAForgottenMember(t *testing.T) {
	w := world.New(t, "discord")
	c := start(w, "format=round-robin rated=true", 2)
	c.play(1, ">")
	w.Alice.PressesOn(w.Alice.Types("/forget"), "")
	c.manage("Set a result", "Whose game", "bob", "Which game", "#1", "2:0 bob", "bob wins", "Entered")
	w.WantResult(1, game.BlackWins, game.Adjudicated)
	w.Bob.Send("/rank").Await(fake.HasText("1. bob · 1662"))
}
