package playing_test

import (
	"bytes"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

func TestFinishedGamesComeInPagesWithTheScoreBetweenTwoMembers(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/games show=finished").Says("no finished games")
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Types("/resign")
		w.Write(func(tx *store.Tx) error {
			g, err := play.Load(tx, 1)
			for i := 0; i < 13 && err == nil; i++ {
				g.ID, g.Result = 0, []string{game.RedWins, game.Drawn}[i%2]
				err = g.Save(tx)
			}
			return err
		})
		w.Alice.Types("/games")
		first := w.Alice.Presses("Finished").Says("#14 vs bob · Red · won", "You against bob: 7 won, 6 drawn, 1 lost").Omits("#2 ")
		w.Restart(time.Minute)
		w.Alice.PressesOn(first, "▶").Says("#1 vs bob · Red · lost").Withholds("▶").Offers("◀")
		w.Alice.Presses("#1 vs").HasPicture().Says("#1 🔴alice")
		w.Bob.Types("/games member=@alice show=finished").Says("You against alice: 1 won, 6 drawn, 7 lost")

		w.Alice.InPrivate().Types("/games show=finished").Says("#14")
		w.Alice.In(fake.Room{Server: "park"}).Types("/games show=finished").Omits("#14")
		if w.OnDiscord() {
			suggested := func(typed string) []fake.Button {
				return w.Suggest(w.Alice.Member, world.Club, "replay", fake.Option("game", typed))
			}
			first.Want(len(suggested("BOB")) == 14 && len(suggested("%")) == 0 && len(suggested("#13")) == 1, "past games by player and by number")
		}
	})
}

func TestALiveGameThatBlackBeganIsListedInItsCardsRound(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play side=red fen=r3k4/9/9/9/9/9/9/9/8R/3K5 b")
		w.Alice.Types("/board").Says("move 2")
		w.Carol.Types("/games show=live").Says("move 2")
	})
}

func TestAnOnlookerFindsALiveGameAndSeesItFromTheOtherSide(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Carol.Types("/games show=live").Says("Nobody is playing")
		card := w.StartGame(w.Alice, w.Bob)
		w.Carol.Types("/games show=live").Says("#1 alice vs bob")
		w.Carol.Presses("#1").HasPicture().Withholds("Resign")

		flipped := w.Carol.PressesOn(card, "Flip").IsPrivate().Withholds("炮二")
		flipped.Want(!bytes.Equal(flipped.Picture, card.Picture), "another picture")
		own := w.Bob.PressesOn(w.Alice.Moves("h2e2"), "Flip").IsPrivate()
		w.Bob.PressesOn(w.Bob.PressesOn(own, "马8"), "马8进7")
		w.WantMoves(1, "h2e2 h9g7")
	})
}

func TestAMadeUpPressNamesNobodyFromAnotherServer(t *testing.T) {
	w := world.New(t, "telegram")
	w.Bob.In(fake.Room{Server: "park"}).Types("/help")
	list := w.Alice.Types("/games")
	w.Reply(w.PressButton(w.Alice.Member, list.Message, fake.Button{Payload: "1:games:1:0:finished"}).Await()).Omits("bob").Says("no longer there")
}
