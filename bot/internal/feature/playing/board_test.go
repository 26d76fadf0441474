package playing_test

import (
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

func TestAnOnlookersBoardIsTheGameNextToThem(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Carol.Types("/board").HasPicture().Says("screenshot").Offers("Play the bot", "Study", "Edit")
		w.Carol.In(fake.Room{Server: "club", Channel: "side"}).Types("/play level=1")
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("炮二平五")
		w.Carol.Types("/board").HasPicture().Says("alice", "炮二平五").Withholds("Resign").Pings()

		w.Dana.Types("/play level=1")
		w.Dana.Types("/board").Says("dana").Offers("Resign")
		w.Carol.Types("/board").Says("Which game?").Offers("alice", "dana")
		w.Carol.Presses("alice").HasPicture().Says("炮二平五")

		w.Pass(25 * time.Hour)
		w.Carol.Types("/board").HasPicture().Says("alice")
		w.Dana.Types("/resign")
		w.Dana.Types("/board").Says("dana")
	})
}
