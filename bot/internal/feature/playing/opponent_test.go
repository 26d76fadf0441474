package playing_test

import (
	"slices"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

const (
	// mateInOne is won by a1d1.
	mateInOne = "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1"
	// middlegame is in no book, and takes the top level its full time.
	middlegame = "r1bakab1r/9/1cn3nc1/p1p1p1p1p/9/P7P/2P1P1P2/1CN1B1NC1/R3A4/3AK1B1R w - - 0 1"
)

func TestAMemberMatesTheBot(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		card := w.Alice.Types("/play level=1").HasPicture().Says("#1 🔴alice vs ⚫Bot (level 1")
		player := search.New(search.Options{HashMB: 1})
		for g := w.Game(1); g.State == game.Playing; g = w.Game(1) {
			found, err := player.Search(t.Context(), g.Course, search.Limits{Nodes: 10_000})
			if err != nil {
				t.Fatal(err)
			}
			card = w.Alice.Moves(g.Course.Position().Name(found.Move, engine.Chinese)).HasPicture().Pings()
		}
		card.Says("alice wins", "mate").Offers("Rematch")
		w.Alice.Types("/rank").Says("Bot (level 1 · Beginner): won 1, drew 0, lost 0")
		w.Alice.PressesOn(card, "Rematch").Says("#2 🔴Bot (level 1", "⚫alice", "Bot: ")
	})
}

func TestTwoTapsMakeAMoveOnOneCard(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := w.Alice.Types("/play level=1").Withholds("Undo")
		w.Alice.Presses("马八").Offers("马八进九", "马八进七").Withholds("Resign")
		w.Alice.Presses("Back").Offers("炮二", "Resign")
		w.Restart(time.Minute)
		w.Alice.Presses("炮二")
		round := w.Alice.Presses("炮二平五").Says("alice: 炮二平五 (cannon h2→e2)", "Bot: ").Offers("Undo").Pings()
		round.Want(round.ID == card.ID && len(w.Messages(world.Club)) == 1, "the first card, edited")
	})
}

func TestASlowSearchSaysThinkingAndThenEditsTheCard(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=10 fen=" + middlegame)
		release := w.HoldSearches(10)
		thinking := w.Reply(w.Alice.Send("/move move=a1d1").Await(fake.HasText("Thinking")))
		thinking.Says("alice: 车九平六").HasPicture().Withholds("炮二")

		release()
		answer := w.Reply(w.Await(fake.HasText("Bot: "))).Offers("炮二")
		answer.Want(answer.ID == thinking.ID && answer.Edited, "an edit of the card that said thinking")
	})
}

func TestAReplyThatTheBotOwesComesAfterARestart(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=1")
		w.Stop()
		w.ChangeFirstGame(func(d *play.Actor, g *play.Game) error {
			move, _ := engine.ParseICCS("h2e2")
			return d.Do(g, game.Move{Move: move})
		})
		w.Restart(time.Minute)
		w.Reply(w.Await(fake.HasText("Bot: "))).Says("alice: 炮二平五").HasPicture().Offers("马二")
	})
}

func TestUndoRedoDrawAndResignAgainstTheBot(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play side=black level=1").Says("🔴Bot", "Bot: ")
		w.Alice.Types("/undo").Refuses("no move to take back")
		opening := world.MovesOf(w.Game(1))
		w.Alice.Moves("车1进1")
		round := world.MovesOf(w.Game(1))

		w.Alice.Presses("Undo").Says("Taken back")
		w.WantMoves(1, opening)
		w.Alice.Types("/redo").Says("Put back").Withholds("Redo")
		w.WantMoves(1, round)
		w.Alice.Presses("Draw").Refuses("hardly begun")
		w.Alice.Types("/play").Refuses("still playing #1").Offers("Show it")
		w.Alice.Presses("Show it").HasPicture()

		w.Alice.Presses("Resign").Says("do you really want to resign")
		w.Alice.Presses("Back").Offers("Undo")
		w.Alice.Presses("Resign")
		w.Alice.Presses("Resign now").Says("Bot wins: Black resigned")
		w.WantResult(1, game.RedWins, game.Resigned)
		w.Alice.Moves("h9g7").Refuses("no game going")
	})
}

func TestTheBotTakesADrawInALostEnding(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=3 fen=2bak4/4a4/4b4/9/9/9/9/9/R7R/3K5 w")
		w.Alice.Moves("a1a2")
		w.Alice.Types("/draw").Says("Draw: by agreement")
		w.WantResult(1, game.Drawn, game.Agreed)
	})
}

func TestTheBotGivesAHandicapAndMovesFirst(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.Alice.Types("/play level=1 handicap=two-horses").Says("Red gives two horses", "🔴Bot", "Bot: ")
		if start, _ := engine.StartWithHandicap(engine.TwoHorses, engine.Red); w.Game(1).Course.Start().FEN() != start.FEN() {
			t.Errorf("the game starts from %s", w.Game(1).Course.Start().FEN())
		}
		w.Bob.Types("/play handicap=horse fen=" + mateInOne).Refuses("not both")
	})
}

func TestPlayingAndShowingAFEN(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/board fen="+mateInOne).HasPicture().Says("Red to move", mateInOne)
		w.Alice.Types("/board fen=4k4/9/9/9/9/9/9/9/9/4K4 w").Says("the generals face each other").Withholds("Analyze")
		w.Alice.Types("/play fen=3k5/9/9 w").Refuses("ten ranks")
		w.Alice.Types("/play fen=3k5/9/9/9/9/9/9/9/3R5/4K4 b").Refuses("already over")
		w.Alice.Types("/play level=1 fen=" + mateInOne)
		w.Alice.Moves("a1d1").Says("alice wins: checkmate")
		w.Alice.Presses("Rematch").Says("#2 🔴alice")
		w.Alice.Moves("R9=6")
		w.WantResult(2, game.RedWins, "checkmate")
	})
}

func TestARefusalTeachesTheRule(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=1")
		for move, lesson := range map[string]string{
			"banana": "Write one like",
			"马二进四":   "蹩马腿",
			"兵五平六":   "crossed the river",
			"h2h7":   "exactly one screen",
			"a0a5":   "stands in the way",
			"h9g7":   "your opponent's",
		} {
			w.Alice.Moves(move).Refuses(lesson).Says(move)
		}
		w.WantMoves(1, "")

		w.Bob.Types("/play level=1 fen=3k5/9/9/9/9/R8/9/R8/9/4K4 w")
		w.Bob.Moves("车九平八").Refuses("ambiguous").Offers("前车平八", "后车平八")
		w.Bob.Presses("后车平八").Says("bob: 后车平八")
	})
}

func TestDiscordCompletesMovesGamesAndTimes(t *testing.T) {
	w := world.New(t, "discord")
	suggests := func(command, option, typed string, want ...string) {
		t.Helper()
		var got []string
		for _, choice := range w.Suggest(w.Alice.Member, world.Club, command, fake.Option(option, typed)) {
			got = append(got, choice.Payload)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q suggests %q, want %q", typed, got, want)
		}
	}
	suggests("move", "move", "炮")
	w.Alice.Types("/play level=1")
	for _, typed := range []string{"马二", "馬2", "H2+", "h0", "ｈ０"} {
		suggests("move", "move", typed, "h0g2", "h0i2")
	}
	suggests("move", "move", "炮二平五 (cannon h2→e2)", "h2e2")
	suggests("move", "move", "banana")
	suggests("challenge", "time", "2", "2m", "2h", "2d", "2+5")

	w.StartGame(w.Alice, w.Bob)
	suggests("move", "move", "h2e2", "#1 h2e2", "#2 h2e2")
	suggests("move", "move", "#2 马二", "#2 h0g2", "#2 h0i2")
	if all := w.Suggest(w.Alice.Member, world.Club, "move", fake.Option("move", "")); len(all) == 0 || all[len(all)-1].Label[:2] != "#2" {
		t.Errorf("before anything is typed, the second game is missing from %v", all)
	}
	suggests("board", "game", "", "1", "2")
	suggests("board", "game", "vs bob", "2")
	w.Alice.Moves("#2 h2e2").Pings(w.Bob)
}

func TestTheBotSitsOutAPositionOfTheMembersOwnGame(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alternate(w.Alice, w.Bob, "a0a1 i9i8 a1d1")
		w.Carol.Types("/play fen=" + w.Game(1).Course.Position().FEN()).Refuses("fair play").Omits("#1")

		bob := w.Bob.InPrivate()
		bob.Types("/play level=1 fen=" + w.Game(1).Course.PositionAt(2).FEN())
		bob.Send("/move move=#2 a1d1").Await(fake.HasText("For fair play"))
		w.Bob.Send("/move move=e9e8").Await(fake.Pings(w.Alice.Member))
		w.Pass(time.Minute)
		w.Await(fake.In(bob.Room), fake.HasText("Bot: "))
	})
}
