package review_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// In these games Red plays the bot's first level.
const (
	againstBot = `[Red "p0"]` + "\n" + `[Black "电脑（1级 · 入门）"]` + "\n\n"
	// Red is two pieces down when it gives both chariots away, at moves 8 and 10.
	bothChariots = "b2b9 a9b9 h0g2 b7a7 i0i2 h7e7 c3c4 e6e5 a0a2 b9b0 i2i1 f9e8 i3i4 b0c0 a2a0 c0a0 i1d1 a0a1 g2h0 a1d1"
	// Red leaves a horse to the chariot on three moves, and Black takes it on the last.
	hangingHorse = "b2e2 b7e7 a0a1 b9c7 a1d1 a9b9 i3i4 i6i5 g3g4 a6a5 a3a4 b9b0"
)

func TestChariotsThrownAwayInALostGameAreNamedAndTheBotIsLeftOut(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Uploads([]byte(againstBot + bothChariots))
	summary := reviewed(w, w.Alice).Says("车九退二?? (chariot a2→a0)\nRed loses a chariot to 车3平1", "马三退二?? (horse g2→h0)\nRed loses a chariot to 车1平4")
	summary.Omits("Black played").Withholds("Black").Want(strings.Count(summary.Text, "%") == 1, "one accuracy")
	w.Alice.PressesOn(summary, "车九退二").Omits("is winning → ")
}

func TestAnErrorThatLastsIsToldOnce(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Uploads([]byte(againstBot + hangingHorse))
	summary := reviewed(w, w.Alice).Says("The same mistake is made")
	summary.Want(strings.Count(summary.Text, "loses a horse") == 1, "the horse to be named once")
}

func TestOneCannonIsToldOnceAndLeavesRoomForTheChariots(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Uploads([]byte(againstBot + "h0i2 h9g7 i0i1 f9e8 e0e1 b7d7 i1i0 h7h6 h2h0 b9a7 i0i1 h6h8 b2b5 i6i5 i3i4 i5i4 i1g1 c6c5 a0a1 i4i3 " +
		"a1c1 h8h5 h0h1 a9b9 c1c2 b9b5 a3a4 i9h9 c2h2 b5b1 e1e0 b1g1 h2h5 h9h5 c0e2 h5h1"))
	summary := reviewed(w, w.Alice).Says("loses a chariot")
	summary.Want(strings.Count(summary.Text, "loses a cannon to 车1平2") <= 1, "the cannon to be named once")
}

func TestAMoveThatLosesByPerpetualChaseSaysSo(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Imports("4k4/9/7c1/9/9/9/8R/9/9/3K5 w moves i3h3 h7i7 h3i3 i7h7 i3h3 h7i7 h3i3 i7h7")
	reviewed(w, w.Alice).Says("At move 4 Red played 车二平一?? (chariot h3→i3)\nRed loses by perpetual chase")
}

func TestEveryMistakeCanBeReachedWithItsLines(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Uploads([]byte(againstBot + bothChariots))
		shown := w.Alice.PressesOn(reviewed(w, w.Alice), "①").Says("dashed")
		for _, more := shown.Button("Earlier mistake"); more; _, more = shown.Button("Earlier mistake") {
			shown = w.Alice.PressesOn(shown, "Earlier mistake")
		}
		seen := 1
		for _, more := shown.Button("Later mistake"); more; _, more = shown.Button("Later mistake") {
			shown, seen = w.Alice.PressesOn(shown, "Later mistake").Omits("dashed"), seen+1
		}
		shown.Says(fmt.Sprintf("%d/%d", seen, seen), "马三退二??", "Better was 车六平九", "It wins a chariot.", "▸ ")

		line := w.Alice.PressesOn(shown, "The better line").HasPicture().Says("1/", "车六平九 (chariot d1→a1) takes")
		shown = w.Alice.PressesOn(w.Alice.PressesOn(line, "Next").Says("2/"), "Back")
		w.Alice.PressesOn(w.Alice.PressesOn(shown, "The refutation"), "Next").Says("车1平4 (chariot a1→d1) takes")
	})
}

func TestTheReplayAndTheFileHaveTheReviewUnlessFairPlayForbids(t *testing.T) {
	w := world.New(t, "discord")
	finishedGame(w)
	w.Alice.Types("/replay").Omits("Best:")
	reviewed(w, w.Alice)
	replay := w.Alice.Types("/replay").Says("Best:", "(Red ")
	for range 3 {
		replay = w.Alice.PressesOn(replay, "Next").Says("Best:")
	}
	w.Alice.PressesOn(replay.Says("Red loses a cannon for a pawn"), "Better move").Says("Better was")

	exported := func(p world.Person, line string) (*record.Record, []byte) {
		file := p.Types(line).File.Data
		game, err := record.NewReader(bytes.NewReader(file), record.ReadOptions{}).Next()
		if err != nil {
			t.Fatal(err)
		}
		return game, file
	}
	game, file := exported(w.Alice, "/export")
	if next := game.Node(record.Path{0, 0}).Next(); len(next) != 2 || !strings.HasPrefix(next[0].Comment, "Red loses a cannon") || len(next[1].Next()) != 1 {
		t.Errorf("the file is\n%s", file)
	}
	// A file that comes back gains nothing twice.
	w.Dana.Uploads(file)
	reviewed(w, w.Dana)
	if _, again := exported(w.Dana, "/export"); bytes.Count(again, []byte("{")) != bytes.Count(file, []byte("{")) || bytes.Count(again, []byte("loses")) != bytes.Count(file, []byte("loses")) {
		t.Errorf("the file was\n%s\nand is now\n%s", file, again)
	}

	w.StartGame(w.Carol, w.Bob)
	w.Alternate(w.Carol, w.Bob, "h2e2 h9g7 e2e6 g7e6 h0g2 i9h9 i0h0")
	if _, file := exported(w.Alice, "/export game=#1"); bytes.ContainsAny(file, "{(") || !bytes.Contains(file, []byte("??")) {
		t.Errorf("beside a live game the file is\n%s", file)
	}
	w.Alice.PressesOn(w.Alice.PressesOn(w.Alice.Types("/replay game=#1"), "⏭"), "Previous").Omits("Best:")
}

func TestAnAnalysisGivesScoresItsDepthAndLongLinesAndGoesDeeper(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		first := w.Alice.Types("/analyze fen=" + world.PositionAfter(w.T, strings.Fields(offBook)...).FEN()).Says("depth 6")
		lines := regexp.MustCompile(`(?m)^[①②③] .* · [+-]?\d+ .*$`).FindAllString(first.Text, -1)
		first.Want(len(lines) == 3, "three lines with scores")
		for _, line := range lines {
			first.Want(strings.Count(line, "→") == 8, "eight plies in %q", line)
		}
		deeper := w.Alice.PressesOn(first, "Deeper").Says("depth 10").Offers("③")

		w.Write(func(tx *store.Tx) error {
			return tx.Exec("UPDATE coaching_debts SET busy_until = $1", w.Now().Add(55*time.Minute))
		})
		w.Alice.PressesOn(deeper, "Deeper").Refuses("Come back in")
	})
}
