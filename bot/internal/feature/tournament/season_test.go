package tournament_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine/record"
)

func TestALeagueFromOpeningToTheFinalTable(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		c := open(w, "format=round-robin time=1d rated=true name=Spring Cup", 4)
		opening := c.table("🏆 Spring Cup", "Round robin", "rated", "Organiser: dana", "alice, bob, carol, p4").Pings()
		w.Alice.PressesOn(opening, "Join").Refuses("already joined")
		w.Alice.PressesOn(opening, "Start").Refuses("Only the organiser")
		w.Dana.PressesOn(opening, "Start")
		w.Dana.PressesOn(opening, "Start").Refuses("already started")
		w.Dana.PressesOn(opening, "Join").Refuses("already started")
		c.wantGames(6, 6)
		w.Alice.PressesOn(w.Reply(w.Await(fake.Pings(w.Alice.Member))), "#1").Says("alice", "p4", "Spring Cup").Withholds("Undo")
		c.table("6 games to finish", "alice – p4")
		press(w.Bob, c.table(), "My games", "bob – carol").Offers("#2", "#4", "#5").Withholds("#1")

		c.play(1, ">=<")
		w.Restart(time.Hour)
		c.play(4, ">>=")
		c.table("Final standings", "1. alice 🥇 · 5 · 5 · 2", "2. carol 🥈 · 4 · 4 · 1", "3. bob 🥉 · 3 · 2 · 1", "4. p4 · 0 · 0 · 0").HasPicture().Pings()
		if rated := count(w, "SELECT COUNT(*) FROM rating_changes"); rated != 12 {
			t.Errorf("%d ratings changed", rated)
		}

		var games []string
		for reader := record.NewReader(bytes.NewReader(w.Await(fake.HasFile).File.Data), record.ReadOptions{}); ; {
			g, err := reader.Next()
			if err != nil {
				break
			}
			games = append(games, fmt.Sprint(g.Event, g.Tags["Round"], " ", g.Red, " ", g.Result, " ", g.Black, " ", g.Game.Plies()))
		}
		if len(games) != 6 || games[2] != "Spring Cup2 p4 0-1 carol 2" {
			t.Errorf("the PGN has %q", games)
		}
		w.Carol.Types("/tournament").Says("Final standings").HasPicture()
	})
}

func TestASwissEveningWithABye(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		c := start(w, "format=swiss time=10+5 rounds=2", 5)
		c.table("Round 1 of 2", "alice – carol", "p4 – bob", "p5 has the bye").Offers("#1", "#2").Omits("closes")
		c.play(1, ">")
		c.wantGames(2, 1)
		c.play(2, "=")
		c.table("Round 2 of 2", "p5 – p4", "bob – alice", "carol has the bye")
		w.Reply(w.Card(3, world.Club)).Says("round 2").Pings(c.players[4])
		c.play(3, "=<")
		final := c.table("Final standings", "1. alice 🥇 · 4 · 3 · 2")
		c.wantGames(4, 0)
		press(w.Bob, final, "Cross-table", "opponents' points").HasPicture()
		press(w.Bob, press(w.Bob, final, "Pairings", "Round 1 of 2"), "▶", "Round 2 of 2").Says("bob 0:2 alice")
	})
}

func TestTwoNoShowsWithdrawAPlayer(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		c := start(w, "format=swiss time=5+3 rounds=3 rated=true", 4)
		c.play(2, ">")
		c.pass(6 * time.Minute)
		c.table("Round 2 of 3", "carol – p4", "bob – alice")
		w.Reply(w.Card(1, world.Club)).Says("carol wins: Red forfeited").Pings(w.Alice)
		c.play(3, "=")
		w.Bob.Types("/move", fake.Option("move", "h2e2"), numbered(4))
		c.pass(6 * time.Minute)
		c.table("Round 3 of 3", "Withdrawn after two no-shows: alice")
		press(w.Bob, c.table(), "My games", "bob 2:0 alice · forfeit")
		if rated := count(w, "SELECT COUNT(*) FROM rating_changes WHERE game_id IN (1, 4)"); rated != 0 {
			t.Error("a forfeit was rated")
		}
	})
}

func TestALeaguePlayerAtWorkOnOneGameIsNotWithdrawn(t *testing.T) {
	w := world.New(t, "discord")
	c := start(w, "format=round-robin time=1d", 4)
	w.Pass(40 * time.Hour)
	for _, id := range []int{2, 3, 5, 6} {
		c.begin(id)
	}
	c.pass(0)
	c.pass(9 * time.Hour)
	c.table("4 games to finish").Omits("no-shows")
	c.wantGames(6, 4)
}

func TestAClosingDateEndsWhatIsLeft(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		c := start(w, "format=round-robin time=7d rounds=1 days=2", 3)
		c.begin(1)
		c.play(3, ">")
		panel := c.manage()
		press(w.Dana, panel, "Add 1 day", "What would you like")
		press(w.Dana, panel, "Add 1 day", "added nothing")
		w.Restart(30 * text.Day)
		c.pass(2*text.Day + time.Hour)
		c.wantGames(3, 2)
		c.pass(text.Day)
		c.table("Final standings", "Unfinished at the closing date: alice 0:0 bob, bob 1:1 carol")
		w.WantResult(1, game.Drawn, game.Adjudicated)
	})
}

func TestABigRoundKeepsToAGroupsLimit(t *testing.T) {
	w := world.New(t, "telegram")
	c := open(w, "format=swiss time=10+5", 0)
	card := c.table()
	for i := range 65 {
		w.PressOn(fake.Member{Name: fmt.Sprint("a-rather-long-name-indeed-", i)}, card.Message, "Join")
	}
	c.table("Players: 64 of 64")
	w.Await(fake.HasText("It is full"))
	w.PressOn(w.Dana.Member, card.Message, "Start")
	c.table("Round 1 of 7", "32 games to finish", "…and 44 more")
	for _, want := range []int{15, 30, 32} {
		c.pass(0)
		if cards := len(slices.DeleteFunc(w.History(), func(m fake.Message) bool { return len(m.Pinged) == 0 })); cards != want {
			t.Fatalf("%d games have been announced, want %d", cards, want)
		}
		if want < 32 {
			w.Pass(time.Minute)
		}
	}
	// The first cards came two minutes before the last.
	c.pass(9*time.Minute + 30*time.Second)
	c.wantGames(32, 2)
	page := press(w.Bob, c.table(), "Cross-table", "opponents' points").HasPicture()
	if next := press(w.Bob, page, "▶", "21. "); !strings.Contains(next.Text, "40. ") {
		t.Errorf("the second page is %q", next.Text)
	}
}

func TestGamesHaveThreadsWhereTheServerWantsThem(t *testing.T) {
	w := world.New(t, "discord")
	w.Dana.Types("/settings", fake.Option("setting", "threads"), fake.Option("value", "on"))
	start(w, "format=swiss time=10+5", 4)
	first, second := w.Await(fake.Pings(w.Alice.Member)), w.Await(fake.Pings(fake.Member{Name: "p4"}))
	if first.Room == world.Club || first.Room == second.Room {
		t.Errorf("the games are in %v and %v", first.Room, second.Room)
	}
}

func TestTheCrossTableLeadsToThePairings(t *testing.T) {
	w := world.New(t, "discord")
	c := start(w, "format=round-robin", 2)
	press(w.Bob, press(w.Bob, c.table("1 game to finish"), "Cross-table", "forfeit or bye"), "Pairings", "alice – bob")
}

func TestAFinishedGameLeadsBackToItsTournament(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		c := start(w, "format=round-robin", 4)
		c.play(1, ">")
		card := w.Alice.Types("/board", numbered(1)).Withholds("Rematch")
		press(w.Alice, card, "Tournament", "alice · 2").Offers("Cross-table")

		alone := w.Alice.InPrivate()
		alone.PressesOn(alone.Types("/board", numbered(1)), "Tournament").Says("alice · 2").Withholds("Cross-table")
	})
}
