package review_test

import (
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

func reviewed(w *world.World, asker world.Person) world.Reply {
	return w.Reply(asker.Send("/review").Await(fake.HasText("Accuracy")))
}

func finishedGame(w *world.World) {
	w.StartGame(w.Alice, w.Bob)
	w.Alternate(w.Alice, w.Bob, "h2e2 h9g7 e2e6 g7e6 h0g2 i9h9 i0h0 h7g7")
	w.Alice.Types("/resign")
}

func TestAReviewSaysWhyAndPutsTheAskersMistakesFirst(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		finishedGame(w)
		bobs := reviewed(w, w.Bob).Says("① At move 4 Black played 炮8平7", "Black loses a chariot to 车二进九 (chariot h0→h9).").Offers("Retry Black’s mistake")
		bobs.Withholds("Retry Red")
		alices := w.Alice.Types("/review").Says("① At move 2 Red played 炮五进四?? (cannon e2→e6)", "Red loses a cannon for a pawn to 马7进5").Omits("Better was")
		w.Alice.PressesOn(alices, "①").Says("马7进5", "Better was")
	})
}

func TestAReviewsMarksReachTheListTheReplayAndTheFile(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		finishedGame(w)
		w.Alice.Types("/moves").Omits("?")
		reviewed(w, w.Alice)
		w.Alice.Types("/moves").Says("炮五进四??")
		replay := w.Alice.Types("/replay")
		for range 3 {
			replay = w.Alice.PressesOn(replay, "Next")
		}
		replay.Says("炮五进四?? (cannon e2→e6) takes")
		file := w.Alice.Types("/export").File.Data
		if !strings.Contains(string(file), "炮五进四??") {
			t.Errorf("the file is\n%s", file)
		}
		// The marks of a file's own author come before a review's.
		w.Carol.Uploads([]byte(strings.Replace(string(file), "炮五进四??", "炮五进四!?", 1)))
		reviewed(w, w.Carol).Offers("Retry Red", "Retry Black")
		if file := w.Carol.Types("/export").File.Data; !strings.Contains(string(file), "炮五进四!?") {
			t.Errorf("the imported game's file is\n%s", file)
		}
	})
}

func TestAMistakeIsRetriedByTapsOrTypingAcrossARestart(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		finishedGame(w)
		task := w.Alice.PressesOn(reviewed(w, w.Alice), "Retry Red").IsPrivate().HasPicture().Says("1/", "Find a better move").Omits("Better was")
		w.Restart(time.Minute)
		task = w.Alice.PressesOn(w.Alice.PressesOn(task, "炮五"), "炮五进四").Says("the move from the game")
		w.Alice.PressesOn(w.Alice.PressesOn(task, "炮八"), "炮八进七").Says("❌", "炮八进七").Offers("Show the answer")
		w.Alice.Moves("帅五进一").Says("❌")
		w.Alice.Moves("帅五进二").Refuses("general")
		w.Alice.Moves("马二进三").Says("✅").Offers("Study")
		w.Alice.Moves("马八进七").Refuses("No mistake is waiting")
		w.Alice.PressesOn(task, "Show the answer").Says("Better was")
		w.WantMoves(1, "h2e2 h9g7 e2e6 g7e6 h0g2 i9h9 i0h0 h7g7")
	})
}

func TestARetryIsBehindTheFairPlayGate(t *testing.T) {
	w := world.New(t, "discord")
	finishedGame(w)
	summary := reviewed(w, w.Bob)
	task := w.Bob.PressesOn(summary, "Retry Black")
	w.StartGame(w.Carol, w.Dana)
	w.Alternate(w.Carol, w.Dana, "h2e2 h9g7 e2e6 g7e6 h0g2 i9h9 i0h0")
	w.Bob.PressesOn(task, "Show the answer").Refuses("fair play")
	for _, move := range world.PositionAfter(t, strings.Fields("h2e2 h9g7 e2e6 g7e6 h0g2 i9h9 i0h0")...).LegalMoves()[:12] {
		w.Bob.Moves(move.String()).Refuses("fair play")
	}
}

func TestARetryDoesNotNameTheBestMoveOfALiveGameThatHasMadeTheSameMistake(t *testing.T) {
	w := world.New(t, "discord")
	finishedGame(w)
	summary := reviewed(w, w.Bob)
	w.StartGame(w.Carol, w.Dana)
	w.Alternate(w.Carol, w.Dana, "h2e2 h9g7 e2e6 g7e6 h0g2 i9h9 i0h0 h7g7")
	w.Carol.PressesOn(summary, "Retry Black").Omits("车二进九").Refuses("fair play")
}

func TestAReviewOfTheFirstReleaseKeepsItsFindingsAndGivesNoReason(t *testing.T) {
	w := world.New(t, "discord")
	finishedGame(w)
	reviewed(w, w.Alice)
	w.Write(func(tx *store.Tx) error { return tx.Exec("UPDATE reviews SET notes = '[]'") })
	summary := w.Alice.Types("/review").Says("炮五进四?? (cannon e2→e6)", "Better was").Omits("loses")
	w.Alice.PressesOn(summary, "①").Says("Better was", " → Black")
}

func TestAHintSaysWhy(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types("/play level=1 fen=2bakab1r/9/9/9/R3n4/9/9/9/4A4/2BAK1B2 w")
	w.Alice.Types("/hint").Says("车九平五", "It wins a horse.")
}
