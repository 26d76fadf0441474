package review_test

import (
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/feature/review"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
	"xiangqibot/store"
)

const (
	// twoChariots is a mate in one for Red.
	twoChariots = "4k4/R8/1R7/9/9/9/9/9/9/3K5 w - - 0 1"
	// offBook leads to a position that no master has had.
	offBook = "e0e1 a9a8 i0i1 b7b5"
)

// Searches that take seconds would only slow the tests.
func init() { review.HintLimits.Depth, coach.AnalysisLimits.Depth, review.Nodes = 6, 6, 30_000 }

func TestAHintIsPrivateAndMarksTheWin(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.Alice.Types("/play level=1 fen=" + twoChariots)
		hint := w.Alice.Types("/hint").HasPicture().Says("Red mates in 1")
		if w.OnDiscord() {
			hint.IsPrivate()
		}
		w.Alice.PressesOn(hint, hint.Buttons[0].Label)
		w.Reply(w.Card(1, world.Club)).Says("alice wins", "with hints")
		if g := w.Game(1); !g.Assisted() {
			t.Error("the game is not marked as helped")
		}
	})
}

func TestThereAreNoHintsOrReviewsDuringAGameBetweenMembers(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Types("/hint").Refuses("only for games against the bot")
		w.Alice.Types("/analyze").Refuses("once it is over")
		w.Carol.Types("/review game=#1").Refuses("once it is over")
	})
}

func TestAnAnalysisShowsThreeLinesAndStepsAlongOneAfterARestart(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/analyze fen="+twoChariots).HasPicture().Says("Red mates in 1").Offers("①", "②", "③")
		opening := w.Alice.Types("/analyze fen="+engine.Start().FEN()).Says("Masters play", "炮二平五")
		w.Restart(time.Minute)
		line := w.Bob.PressesOn(opening, "②").HasPicture().Says("②", "1/")
		line = w.Bob.PressesOn(line, "Next").Says("2/")
		w.Bob.PressesOn(line, "Back").Says("Masters play")
	})
}

func TestAReviewNamesTheBlunderAndIsKept(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.Alice.Imports("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h5 b7a7 h5c5")
		review := w.Reply(w.Alice.Send("/review").Await(fake.HasText("Accuracy"))).HasPicture().Says("At move 5 Red played 车二平七")
		w.Alice.PressesOn(review, "车二平七").HasPicture().Says("dashed")

		w.Write(func(tx *store.Tx) error {
			return tx.Exec("INSERT INTO coaching_debts VALUES ($1, $2) ON CONFLICT (member_id) DO UPDATE SET busy_until = $2", w.Game(1).CreatorID, w.Now().Add(time.Hour))
		})
		if again := w.Alice.Types("/review"); again.Text != review.Text {
			t.Errorf("with the quota spent, asking again gave %q", again.Text)
		}
	})
}

func TestAReviewGoesOnAfterARestart(t *testing.T) {
	w := world.New(t, "telegram")
	w.Alice.Imports("h2e2 h9g7")
	w.Stop()
	g := w.Game(1)
	w.Write(func(tx *store.Tx) error {
		if err := tx.Exec("INSERT INTO reviews (game_id, member_id, channel_id, verdicts) VALUES (1, $1, $2, 'h0g2,0,0')", g.CreatorID, g.ChannelID); err != nil {
			return err
		}
		if err := tx.Exec("INSERT INTO cards VALUES ('review', 1, $1, '', 0, 0, 0, 0)", g.ChannelID); err != nil {
			return err
		}
		return job.Schedule(tx, job.Job{Kind: review.Job, SubjectID: 1, Platform: w.Name, DueAt: w.Now()})
	})
	w.Start()
	w.Reply(w.Await(fake.HasText("Accuracy"))).HasPicture()
}

func TestAFinishedReviewsJobChangesNothingWhenItRunsAgain(t *testing.T) {
	w := world.New(t, "telegram")
	missedMate(w)
	w.Settle()
	shown := len(w.History())
	w.Pass(day)
	w.RunAgain(review.Job, 1)
	if w.Settle(); len(w.History()) != shown {
		t.Errorf("the chat got %+v", w.History()[shown:])
	}
	w.Alice.Types("/puzzle kind=notebook").Says("One is due")
}

func TestASpentQuotaSaysWhenToComeBack(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=1 fen=" + twoChariots)
		w.Write(func(tx *store.Tx) error {
			return tx.Exec("INSERT INTO coaching_debts VALUES ($1, $2) ON CONFLICT (member_id) DO UPDATE SET busy_until = $2", w.Game(1).CreatorID, w.Now().Add(time.Hour))
		})
		w.Alice.Types("/hint").Refuses("Come back in")
		w.Pass(5 * time.Minute)
		w.Alice.Types("/hint").HasPicture()
	})
}

func TestTheGateKeepsEverySearchOffALiveGameUntilItEnds(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		const closed = "fair play"
		live := world.PositionAfter(t, "e0e1", "a9a8", "i0i1", "b7b5")
		stranger := w.Carol.In(fake.Room{Server: "elsewhere"})
		stranger.Types("/settings setting=language value=en")
		stranger.Types("/play level=1 fen=" + live.FEN()).HasPicture()
		w.StartGame(w.Alice, w.Bob)
		w.Alternate(w.Alice, w.Bob, offBook)

		stranger.Types("/hint").Refuses(closed).Omits("#2")
		for _, position := range []engine.Position{
			live, live.Mirrored(), live.ColoursSwapped(), live.Mirrored().ColoursSwapped(),
			world.PositionAfter(t, "e0e1", "a9a8", "i0i1", "b7b5", "a3a4"),
		} {
			w.Dana.Types("/analyze fen=" + position.FEN()).Refuses(closed)
			w.Dana.Types("/play fen=" + position.FEN()).Refuses(closed)
		}
		copied := w.Dana.Imports(offBook)
		w.Dana.Types("/review").Refuses(closed)
		w.Dana.Types("/analyze").Refuses(closed)
		w.Dana.PressesOn(copied, "Play on").Refuses(closed)

		w.Bob.Types("/resign")
		stranger.Types("/hint").HasPicture()
		w.Dana.Types("/analyze").Offers("①")
	})
}

func TestBookOpeningsStayOpenToAnalysis(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	w.Alternate(w.Alice, w.Bob, "h2e2 h9g7")
	w.Carol.Types("/analyze fen=" + world.PositionAfter(t, "h2e2", "h9g7").FEN()).Offers("①")
}

func TestTheBotWillNotAnswerAPlayersLivePositionUntilItMovesOn(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Bob, w.Alice)
		w.Bob.Moves("e0e1")
		aside := w.Alice.In(fake.Room{Server: world.Club.Server, Channel: "aside"})
		aside.Types("/play level=1")
		aside.Send("/move move=e0e1").Await(fake.HasText("fair play"))
		w.WantMoves(2, "e0e1")

		w.Alice.Send("/move move=a9a8").Await(fake.HasPicture)
		w.Pass(time.Minute)
		w.Until("the bot's move", func() bool { return len(w.Game(2).Moves) == 2 })
	})
}

func TestAnAnalysisStopsWhereItsLineReachesALiveGame(t *testing.T) {
	w := world.New(t, "discord")
	before := world.PositionAfter(t, strings.Fields(offBook)...)
	overview := w.Carol.Types("/analyze fen=" + before.FEN())
	w.Carol.PressesOn(overview, "①").Offers("Next")

	var best engine.Move
	w.Read(func(tx *store.Tx) error {
		analysis, err := coach.LoadAnalysis(tx, 1)
		if err == nil {
			best = analysis.Lines[0].Moves[0]
		}
		return err
	})
	w.StartGame(w.Alice, w.Bob)
	w.Alternate(w.Alice, w.Bob, offBook+" "+best.String())
	w.Carol.PressesOn(overview, "①").Says("1/1").Withholds("Next")
}

func TestAFinishedGameIsStudiedBesideOlderOnesThatStillRun(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.StartGame(w.Alice, w.Carol)
		w.Alice.Types("/analyze").Refuses("once it is over")
		w.Pass(time.Minute)
		// The record goes on past its third repetition.
		w.Alice.Imports(strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", 3))
		w.Alice.Types("/analyze").Offers("①")
		w.Alice.Types("/analyze game=#1").Refuses("once it is over")
	})
}
