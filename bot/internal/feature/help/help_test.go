package help_test

import (
	"testing"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

func TestEachWayInIsOneTapFromHelpAndFromTheGreeting(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		park := fake.Room{Server: "park"}
		w.Join(park.Server)
		greeting := w.Dana.PressesOn(w.Dana.PressesOn(w.Reply(w.Await(fake.In(park))), "繁體中文"), "English")
		for _, page := range []world.Reply{greeting, w.Alice.Types("/help")} {
			w.Alice.PressesOn(page, "Play").HasPicture().Says("level 3")
			w.Alice.PressesOn(page, "Learn").HasPicture().Says("The goal")
			w.Alice.PressesOn(page, "Puzzle").HasPicture().Offers("Solution")
			challenge := w.Alice.PressesOn(w.Alice.PressesOn(page, "Challenge"), "Post")
			w.Bob.PressesOn(challenge, "Accept").HasPicture()
		}
	})
}

func TestHelpHasTopicsAndExplainsEachCommand(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		front := w.Alice.Types("/help").Omits("Resign at once")
		for _, cmd := range command.CommandsOf(app.Features(new(command.Services))) {
			if !cmd.Unlisted {
				front.Says("/" + cmd.Name)
			}
		}
		w.Alice.Presses("Games").Says("/resign  Resign at once")
		w.Alice.Presses("All topics").Offers("Play")
		for _, name := range []string{"play", "/PLAY", "下棋"} {
			w.Bob.Types("/help command="+name).Says("/play [red|black|random]", "level: The bot's level")
		}
		w.Bob.Types("/help command=coaching").Says("/review")
		w.Bob.Types("/help command=castling").Says("no command called “castling”", "/play")
	})
}

func TestTheGreetingOffersOtherPiecesToThoseWhoDoNotReadChinese(t *testing.T) {
	w := world.New(t, "telegram")
	alice := w.Person(fake.Member{Name: "alice", Locale: "en"}).InPrivate()
	alice.Types("/start").Offers("Picture pieces")
	alice.Presses("Letter pieces").HasPicture().Says("R chariot")
	alice.Presses("Play").Says("R chariot")
	w.Person(fake.Member{Name: "wei", Locale: "zh-CN"}).InPrivate().Types("/start").Offers("入门").Withholds("棋子")
}
