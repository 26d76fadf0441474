package playing_test

import (
	"testing"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

func TestEachOfTwoFriendsIsAskedInTheirOwnLanguage(t *testing.T) {
	w := world.New(t, "discord")
	w.Write(func(tx *store.Tx) error { return tx.Exec("UPDATE servers SET language = ''") })
	lin := w.Person(fake.Member{Name: "lin", Locale: "zh-CN"})
	lin.Types("/challenge", fake.Mention("opponent", w.Bob.Member))
	w.Bob.Types("/accept").Says("轮到你走")
	lin.Moves("h2e2").Says("your move").Offers("Resign")
	w.Bob.Moves("h9g7").Says("轮到你走").Offers("认输")
}

func TestOffersAreMadeAndAnsweredAsInTalk(t *testing.T) {
	w := world.New(t, "telegram")
	w.StartGame(w.Alice, w.Bob)
	asked := w.Alice.RepliesTo(w.Alice.Moves("h2e2"), "我要悔棋。").Offers("Accept").Withholds("Undo")
	card := w.Bob.RepliesTo(asked, "同意！")
	w.WantMoves(1, "")
	w.Bob.RepliesTo(w.Alice.RepliesTo(card, "draw?").Says("offers a draw"), "decline").Says("declined")
}

func TestOnlyPlainWordsResign(t *testing.T) {
	alice := world.New(t, "telegram").Alice.InPrivate()
	alice.Writes("/settings language en")
	alice.Types("/play 1")
	alice.Moves("h2e2")
	alice.Writes("认输吧").Omits("resigned")
	alice.Writes("resign?").Omits("resigned")
	alice.Writes("I resign").Says("resigned")
}

func TestARematchWithoutAMoveLeavesTheLastGameInReach(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	w.Alice.Moves("h2e2")
	w.Bob.Moves("h9g7")
	w.Bob.PressesOn(w.Bob.Types("/resign"), "Rematch")
	w.Alice.Types("/accept").Says("#2")
	w.Alice.Types("/replay").Says("#1")
	w.Alice.Types("/review").Says("#1")
}

func TestARematchCanBeAskedForInWords(t *testing.T) {
	w := world.New(t, "telegram")
	w.StartGame(w.Alice, w.Bob)
	w.Alice.Moves("h2e2")
	w.Alice.RepliesTo(w.Bob.Moves("h9g7"), "rematch?").Refuses("not over")
	w.Bob.RepliesTo(w.Bob.Types("/resign"), "再来一局吧").Says("#2").Pings(w.Alice)

	carol := w.Carol.InPrivate()
	carol.Writes("rematch").Refuses("no game")
	carol.Types("/play level=1")
	carol.Moves("h2e2")
	carol.Types("/resign")
	carol.Writes("Rematch!").Says("#4", "⚫carol")
}
