package settings_test

import (
	"bytes"
	"slices"
	"testing"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

func TestCardsSpeakTheServersLanguageAndRefusalsTheMembers(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("马二进三").Says("马二进三 (horse h0→g2)", "your move · due ")
		w.Dana.Types("/settings setting=server-language value=zh-Hant")
		w.Bob.Moves("h9g7").Says("bob：馬8進7", "輪到你走 · ", "截止").Offers("認輸", "車九")
		w.Dana.Types("/settings setting=server-language value=zh-Hans")
		w.Alice.Moves("a0a1").Says("alice：车九进一", "轮到你走").Offers("认输")

		w.Alice.Moves("a1a2").Refuses("还没轮到你走")
		w.Alice.Types("/settings setting=language value=en").Says("Language: English")
		w.Alice.Moves("a1a2").Refuses("not your turn")
		w.Alice.Types("/board").Says("轮到你走")
	})
}

func TestAPrivateChatSpeaksTheLanguageOfTheMembersApp(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		for locale, words := range map[string]string{"zh-CN": "电脑", "zh-TW": "電腦", "en-GB": "Bot", "fr": "Bot"} {
			w.Person(fake.Member{Name: "from" + locale[len(locale)-2:], Locale: locale}).InPrivate().Types("/play level=1").Says(words)
		}
	})
}

func TestAMembersSettingsAreSetByTaps(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		characters := w.Alice.Types("/play level=1").Picture
		w.Alice.Types("/settings").IsPrivate().Withholds("Admin")
		w.Alice.Presses("Pieces")
		w.Alice.Presses("letters").Says("Pieces: letters")
		if bytes.Equal(w.Alice.Types("/board").Picture, characters) {
			t.Error("the pieces are the same as before")
		}
		if !bytes.Equal(w.Bob.Types("/play level=1").Picture, characters) {
			t.Error("another member's pieces changed")
		}
		w.Alice.Presses("Notation")
		w.Alice.Presses("WXF").Says("Notation: WXF")
		w.Alice.Moves("h2e2").Says("炮二平五 (C2=5)")
		w.Alice.Types("/settings setting=pings value=loud").Refuses("on, off")
	})
}

func TestAMemberTurnsPingsOff(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Bob.Types("/settings setting=pings value=off").Says("Pings: off")
		w.Alice.Moves("h2e2").Says("bob, your move").Pings()
		w.Bob.Moves("h9g7").Pings(w.Alice)
	})
}

func TestAMemberConfirmsEachMove(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Types("/settings setting=confirm value=on")
		abandoned := w.Alice.Moves("a0a1").Says("Play 车九进一").HasPicture().Pings()
		w.Alice.PressesOn(abandoned, "Back").Offers("炮二")
		w.Alice.Presses("炮二")
		w.Alice.Presses("炮二平五").Offers("Confirm")
		w.WantMoves(1, "")
		w.Alice.Presses("Confirm").Pings(w.Bob)
		w.Bob.Moves("h9g7").Pings(w.Alice)
		w.Alice.PressesOn(abandoned, "Confirm").Says("out of date")
		w.WantMoves(1, "h2e2 h9g7")
	})
}

func TestAdminsSetTheLevelOfNewGames(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play").Says("level 3")
		w.Alice.Types("/level level=1").Refuses("Only an admin")
		w.Alice.Types("/level").Says("level 3")
		w.Alice.Presses("level 1").Refuses("Only an admin")
		w.Dana.Types("/level level=2").Says("level 2")
		w.Alice.Moves("h2e2").Says("level 3")
		w.Bob.Types("/play").Says("level 2")

		w.Dana.Types("/settings setting=levels value=4-10")
		w.Carol.Types("/play level=1").Refuses("do not allow level 1")
		w.Carol.Types("/play level=4").Says("level 4")
		w.Carol.InPrivate().Types("/level level=1").Says("level 1")
		w.Carol.InPrivate().Types("/play").Says("level 1")
	})
}

func TestOnlyAdminsReachTheServersSettings(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		characters := w.StartGame(w.Alice, w.Bob).Picture
		w.Alice.Types("/settings setting=server-pieces value=letters").Refuses("Only an admin")
		w.Dana.Types("/settings")
		panel := w.Dana.Presses("Admin settings")
		panel.Want(fake.HasButton("Threads")(panel.Message) == w.OnDiscord(), "threads only where there are some")
		values := w.Dana.Presses("Shared pieces")
		if !values.Private() {
			w.Alice.PressesOn(values, "letters").IsPrivate().Omits("Shared pieces")
		}
		w.Dana.PressesOn(values, "letters").Says("Shared pieces: letters")
		if bytes.Equal(w.Alice.Types("/board").Picture, characters) {
			t.Error("the card's pieces are the same as before")
		}
	})
}

func TestAdminsKeepGamesToSomeChannels(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		games := fake.Room{Server: "club", Channel: "games"}
		w.Alice.Types("/play level=1")
		w.Dana.Types("/settings setting=channels value=not-here").Refuses("First choose")
		w.Dana.In(games).Types("/settings setting=channels value=here")
		w.Bob.Types("/play").Refuses("other channels")
		w.Bob.Types("/challenge").Refuses("other channels")
		w.Bob.In(games).Types("/challenge").Offers("Accept")
		w.Alice.Moves("h2e2").HasPicture()
		w.Dana.Types("/settings setting=channels value=everywhere")
		w.Bob.Types("/play").HasPicture()
	})
}

func TestTheBotGreetsANewServerOnceAndOffersTheLanguages(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		park := fake.Room{Server: "park"}
		w.Join(park.Server)
		greeting := w.Reply(w.Await(fake.In(park))).Says("/play", "/challenge", "/help").Offers("简体中文", "繁體中文", "English")
		w.Alice.PressesOn(greeting, "简体中文").Refuses("公共语言由管理员设置")
		w.Dana.PressesOn(greeting, "繁體中文").Says("來下象棋吧")

		w.Restart(0)
		w.Bob.In(park).Types("/challenge").Says("誰都可以應戰")
		if standing := w.Messages(park); len(slices.DeleteFunc(standing, fake.Message.Private)) != 2 {
			t.Errorf("want one greeting and one challenge, got %v", w.Messages(park))
		}
	})
}
