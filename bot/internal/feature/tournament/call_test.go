package tournament_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
)

func (c *club) wantBoards(want int) {
	c.T.Helper()
	c.Settle()
	if got := len(slices.DeleteFunc(slices.Clone(c.History()), func(m fake.Message) bool { return m.Picture == nil || m.Edited || m.Deleted })); got != want {
		c.T.Fatalf("%d boards have been posted, want %d", got, want)
	}
}

func TestALeaguePingsEachPlayerOnceAndPostsNoBoardUntilItIsWanted(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		c := start(w, "format=round-robin time=1d", 6)
		w.Restart(time.Minute)
		c.wantBoards(0)
		var pinged []string
		for _, m := range w.History() {
			pinged = append(pinged, m.Pinged...)
		}
		if slices.Sort(pinged); !slices.Equal(pinged, []string{"alice", "bob", "carol", "p4", "p5", "p6"}) {
			t.Errorf("the pings went to %v", pinged)
		}
		call := w.Reply(w.Await(fake.Pings(w.Alice.Member))).Says("Red against p6, bob, p4", "Black against carol, p5").Offers("My games")
		w.Alice.PressesOn(call, "#1").HasPicture().Offers("炮二").Pings()
		c.wantBoards(1)
		w.Bob.Types("/move", fake.Option("move", "h2e2"), numbered(2)).Pings(c.players[4])
		c.wantBoards(2)

		// Her five games are forfeited, but only the one that has been seen needs a card to say so.
		w.Alice.PressesOn(w.Alice.Types("/forget"), "")
		c.table("Withdrew: Former member")
		c.wantBoards(3)
	})
}

func TestNobodyForfeitsAGameThatTheyWereNotToldOf(t *testing.T) {
	for name, want := range map[string]string{"told": "bob 🥇 · 2", "not told": "bob · 0"} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t, "discord")
			c := open(w, "format=round-robin time=1d", 2)
			if name == "not told" {
				w.Fail(fake.Fault{Route: "POST /channels/{channel}/messages", Status: http.StatusNotFound, Body: `{"code": 10003}`, Times: 2})
			}
			w.Dana.Presses("Start")
			w.Bob.Types("/board game=1").HasPicture()
			c.pass(text.Day + time.Hour)
			c.pass(text.Day)
			c.table("Final standings")
			c.table(want)
		})
	}
}
