package help_test

import (
	"strings"
	"testing"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

func TestEachWayInIsOneTapFromHelpOrFromTheGreeting(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		park := fake.Room{Server: "park"}
		w.Join(park.Server)
		greeting := w.Dana.PressesOn(w.Dana.PressesOn(w.Reply(w.Await(fake.In(park))), "繁體中文"), "English")
		w.Alice.PressesOn(greeting, "Learn").HasPicture().Says("The goal")
		w.Alice.PressesOn(greeting, "Puzzle").HasPicture().Offers("Solution")
		for _, page := range []world.Reply{greeting, w.Alice.Types("/help")} {
			w.Alice.PressesOn(page, "Play").HasPicture().Says("level 3")
			challenge := w.Alice.PressesOn(w.Alice.PressesOn(page, "Challenge"), "Post")
			w.Bob.PressesOn(challenge, "Accept").HasPicture()
		}
		w.Alice.PressesOn(w.Alice.Types("/help"), "Boards").Offers("vs bob", "Live")
	})
}

func TestHelpSuggestsOnlyWhatWorksHere(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		alice := w.Person(fake.Member{Name: "alice", Locale: "en-US"}).InPrivate()
		alice.Types("/help").Says("invites a friend")
		alice.Presses("more").Says("/puzzle").Omits("/tournament").Omits("/vote").Omits("/library").Withholds("Library")
		alice.Presses("Games").Omits("/void")
		w.Bob.Types("/help")
		w.Bob.Presses("more").Says("/tournament").Omits("/library")
		w.Dana.Types("/library", fake.Attach("file", "club.pgn", []byte("h2e2 h9g7")))
		w.Bob.Types("/help")
		w.Bob.Presses("more").Says("/library")
	})
}

func TestMinorCommandsLeaveTelegramsMenuAndStillWork(t *testing.T) {
	w := world.New(t, "telegram")
	for _, call := range w.Calls("setMyCommands") {
		for name, listed := range map[string]bool{"undo": true, "redo": false, "moves": false, "comment": false, "void": false} {
			if strings.Contains(call.Params["commands"], `"command":"`+name+`"`) != listed {
				t.Errorf("/%s is not as it should be in %v", name, call)
			}
		}
	}
	w.Alice.Types("/play level=1")
	w.Alice.Moves("h2e2")
	w.Alice.Types("/undo")
	w.Alice.Types("/redo").Says("Put back")
	w.Alice.Types("/moves").Says("1. 炮二平五")
	w.Alice.Presses("Replay")
	w.Alice.Presses("All moves").Says("1. 炮二平五")
}

func TestHelpHasTopicsAndExplainsEachCommand(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		front := w.Alice.Types("/help").Says("/play", "/challenge", "/board").Omits("/resign")
		front.Want(len(front.Buttons) == 4, "four buttons")
		topics := w.Alice.Presses("more").Omits("Resign at once")
		for _, cmd := range command.CommandsOf(app.Features(new(command.Services))) {
			if listed := !cmd.Unlisted && !cmd.Minor && cmd.Name != "library"; strings.Contains(topics.Text, "/"+cmd.Name) != listed {
				t.Errorf("/%s is not as it should be in %v", cmd.Name, topics)
			}
		}
		w.Alice.Presses("Games").Says("/resign  Resign at once", "/redo")
		w.Alice.Presses("All topics").Offers("Games")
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
