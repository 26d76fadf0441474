package playing_test

import (
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
)

func TestTheChallengerChangesTheTermsOnTheCard(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		first := w.Alice.Types("/challenge opponent=@bob time=10分钟").Says("10 minutes a move")
		for _, label := range []string{"Time", "Swap sides"} {
			w.Bob.Presses(label).Refuses("Only the challenger")
		}
		w.Alice.Presses("10 minutes for the whole game").Says("10 minutes each").Withholds("whole game").Pings()
		w.Alice.Presses("Time").Offers("Accept", "✓ 10 minutes each")
		w.Restart(time.Minute)
		w.Alice.Presses("10 min + 5 s").Says("plus 5 seconds")
		w.Alice.Presses("Make it rated").Says("rated")
		w.Alice.Presses("Handicap")
		w.Alice.Presses("Give two horses").Says("Red gives two horses").Omits("rated")
		last := w.Alice.Presses("Swap sides").Says("🔴bob vs ⚫alice", "Black gives two horses")
		last.Want(last.ID == first.ID, "the one card")

		w.Bob.PressesOn(last, "Accept").Says("🔴10:00 · ⚫10:00").Pings(w.Alice)
		start, _ := engine.StartWithHandicap(engine.TwoHorses, engine.Black)
		last.Want(w.Game(1).Course.Start() == start, "Black without horses")
		w.Alice.PressesOn(last, "Swap sides").Says("🔴bob vs ⚫alice")
	})
}

func TestNobodyAcceptsTermsThatHaveChangedUnderTheirFinger(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		seen := w.Alice.Types("/challenge")
		w.Alice.Presses("Make it rated")
		w.Bob.PressesOn(seen, "Accept").Refuses("terms have changed").Says("rated")
		asked := w.Bob.Types("/accept").Refuses("terms have changed")
		asked.Want(w.Game(1).State == game.Challenged, "no game yet")
		w.Bob.PressesOn(asked, "Accept")
		w.Until("the game", func() bool { return w.Game(1).State == game.Playing })

		over := w.Alice.Types("/resign")
		w.Alice.PressesOn(over, "Rematch")
		w.Alice.Presses("Make it unrated")
		w.Bob.PressesOn(over, "Rematch").Offers("Accept").Want(w.Game(2).State == game.Challenged, "no rematch yet")

		ann, ben, _ := friends(w)
		invitation := ann.Types("/challenge")
		ann.Presses("Swap sides")
		shown := opens(ben, invitation).Says("you play Red")
		ann.Presses("Time").Want(passedOn.MatchString(latest(ann).Text), "the invitation still")
		ann.Presses("1 day a move")
		ben.PressesOn(shown, "Accept").Says("terms have changed", "1 day a move")
		ben.Presses("Accept").HasPicture()
	})
}

func TestTheGreetingsButtonShowsTheTermsBeforeItPostsAnything(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Join("park")
		greeting := w.Reply(w.Await(fake.In(fake.Room{Server: "park"})))
		alice := w.Person(fake.Member{Name: "alice", Locale: "en-US"}).In(greeting.Room)
		alice.PressesOn(greeting, "🤝").Says("3 days a move", "You play Red", "unrated").IsPrivate()
		alice.Presses("Time")
		alice.Presses("20 minutes each")
		w.Restart(time.Minute)
		alice.Presses("Swap sides")
		chosen := alice.Presses("Make it rated").IsPrivate()
		chosen.Want(!w.HasGame(1), "no challenge yet")

		w.PressOn(alice.Member, chosen.Message, "Post").Await(fake.HasText("⚫alice · rated · 20 minutes each"), fake.HasButton("Accept"))
		w.PressOn(alice.Member, chosen.Message, "Post").AwaitAcknowledged()
		w.Settle()
		chosen.Want(!w.HasGame(2), "one challenge for a double tap")
	})
}

func TestARematchKeepsItsHandicapWithWhoeverGaveIt(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob, "handicap=horse")
	w.Bob.Types("/resign")
	w.Bob.Presses("Rematch").Says("🔴alice vs ⚫bob", "Red gives a horse")
	w.Bob.Presses("Swap sides").Says("🔴bob vs ⚫alice", "Black gives a horse")
}
