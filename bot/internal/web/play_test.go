package web_test

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/page"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func TestWithoutTheTouchBoardNoCardOffersIt(t *testing.T) {
	w := world.New(t, "telegram")
	w.Alice.Types("/play level=1").Withholds("👆")
}

func TestAMoveOnThePageReachesTheChatAndOneInTheChatThePage(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *site) {
		alice := s.open(s.Alice, s.StartGame(s.Alice, s.Bob))
		alice.press("h2e2")
		s.Await(fake.HasText("炮二平五"), fake.Pings(s.Bob.Member))
		s.Bob.Moves("h9g7").Says("马8进7").Pings()
		alice.awaitPly(2)
		s.WantMoves(1, "h2e2 h9g7")
	})
}

func TestEveryMessageWithABoardLeadsToIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s *site) {
		s.Alice.Imports("h2e2 h9g7 e2e6 g7e6")
		s.Alice.Types("/review")
		review := s.Reply(s.Await(fake.HasButton("Replay"), fake.HasText("Accuracy")))
		for _, on := range []world.Reply{
			review, s.Alice.PressesOn(review, "Retry"), s.Alice.Types("/replay"), s.Alice.Types("/study"), s.Alice.Types("/puzzle"), s.Alice.Types("/learn"),
			s.Alice.Types("/setup"), s.Alice.Types("/vote level=1"), s.Alice.Types("/challenge"), s.Alice.Types("/play level=1"), s.Alice.InPrivate().Types("/play level=1"),
		} {
			tab := s.open(s.Alice, on)
			if tab.stop(); len(tab.board.Placing) != 90 {
				t.Errorf("%v opens as %+v", on, tab.board)
			}
		}
	})
}

func TestATypedMoveThatARestartCutsOffReachesNoOtherBoard(t *testing.T) {
	s := newSite(t, "telegram")
	home := s.Alice.InPrivate()
	home.Imports("h2e2 h9g7 e2e6 g7e6")
	review := s.Reply(home.Send("/review").Await(fake.HasButton("Replay"), fake.HasText("Accuracy")))
	retry := s.open(s.Alice, home.PressesOn(review, "Retry"))
	s.Pass(time.Second)
	home.Types("/play level=1")

	// The move is legal in the game too, and the retry needs a search to judge it.
	release := s.HoldSearches(0)
	go func() { _, _ = retry.Press(t.Context(), retry.board.Typing, "a3a4") }()
	s.Until("the search", func() (begun bool) {
		s.Read(func(tx *store.Tx) error { return tx.Row([]any{&begun}, "SELECT EXISTS (SELECT 1 FROM slow_requests)") })
		return begun
	})
	s.Stop()
	release()
	s.Restart(3 * time.Second)
	s.Await(func(m fake.Message) bool {
		return strings.Contains(m.Text, "cost nothing") || strings.Contains(m.Text, "兵九进一")
	})
	s.WantMoves(2, "")
}

func TestAMoveSentTwiceOrFromTwoTabsIsPlayedOnce(t *testing.T) {
	s := newSite(t, "discord")
	ticket := s.ticket(s.Alice, s.StartGame(s.Alice, s.Bob))
	first, second := s.follow(ticket), s.follow(ticket)
	press := second.board.Offered("i0i1")
	first.press("i0i1")
	s.Bob.Moves("i9i8")
	s.Alice.Moves("i1i0")
	s.Bob.Moves("i8i9")
	if answer, err := second.Press(t.Context(), press, ""); err != nil || answer.Board.Course.Ply != 4 {
		t.Errorf("the move that came again got %+v, %v", answer, err)
	}
	s.WantMoves(1, "i0i1 i9i8 i1i0 i8i9")
}

func TestAClockStartsWhenThePositionReachesThePage(t *testing.T) {
	s := newSite(t, "telegram")
	card := s.StartGame(s.Alice, s.Bob, "time=10+0")
	alice, bobsTicket := s.open(s.Alice, card), s.ticket(s.Bob, card)
	s.Deny(world.Club, "send-messages")
	alice.press("h2e2")
	if s.Pass(30 * time.Second); !s.Game(1).AwaitsCard() {
		t.Fatal("the clock runs before the player has seen the move")
	}
	bob := s.follow(bobsTicket)
	alice.await("a running clock", func(b *page.Board) bool { return b.Course.Ticking })
	s.Pass(20 * time.Second)
	bob.press("h9g7")
	if g := s.Game(1); g.Clock.Left[engine.Black] != 580*time.Second || g.AwaitsCard() {
		t.Errorf("the clock is %+v", g.Clock)
	}
}

func TestTelegramsLagIsGivenBackInTheChatAndNotOnThePage(t *testing.T) {
	s := newSite(t, "telegram")
	alice := s.open(s.Alice, s.StartGame(s.Alice, s.Bob, "time=10+0"))
	s.Settle()
	s.FallBehind(5 * time.Second)
	s.Pass(20 * time.Second)
	alice.press("h2e2")
	s.Until("Bob's card", func() bool { return !s.Game(1).AwaitsCard() })
	s.Pass(20 * time.Second)
	s.Bob.Moves("h9g7")
	if left := s.Game(1).Clock.Left; left != [2]time.Duration{580 * time.Second, 585 * time.Second} {
		t.Errorf("the players have %v left", left)
	}
}

func TestALiveGameOnThePageSparesItsGroup(t *testing.T) {
	s := newSite(t, "telegram")
	card := s.StartGame(s.Alice, s.Bob, "time=10+5")
	tabs, random := []*tab{s.open(s.Alice, card), s.open(s.Bob, card)}, rand.New(rand.NewPCG(3, 3))
	shownBefore := len(s.History())
	for ply := range 80 {
		mover := tabs[ply%2]
		mover.awaitPly(ply)
		mover.press(mover.board.Moves[random.IntN(len(mover.board.Moves))].Move)
		s.Pass(5 * time.Second)
	}
	tabs[0].awaitPly(80)
	question := tabs[0].press("Resign").Board
	_, err := tabs[0].Press(t.Context(), question.Actions[0].Press, "")
	s.must(err)
	s.Await(fake.HasText("resigned"))
	s.WantResult(1, game.BlackWins, game.Resigned)
	if spent := s.Spent(world.Club); spent > 12 {
		t.Errorf("the game took %d of its group's calls", spent)
	}
	edits := s.History()[shownBefore:]
	for _, m := range edits {
		s.Reply(m).Pings().Want(m.Edited, "an edit")
	}
	if len(edits) < 4 {
		t.Errorf("the card was edited only %d times", len(edits))
	}
}

func TestTheChatCatchesUpWhenAPlayerLeavesThePage(t *testing.T) {
	onBoth(t, func(_ *testing.T, s *site) {
		card := s.StartGame(s.Alice, s.Bob)
		alice, bob := s.open(s.Alice, card), s.open(s.Bob, card)
		alice.press("h2e2")
		bob.press("h9g7")
		alice.awaitPly(2)
		alice.stop()
		s.Await(fake.HasText("马8进7"), fake.Pings(s.Alice.Member))
	})
}

func TestARestingCardIsSentAfterARestart(t *testing.T) {
	s := newSite(t, "discord")
	s.open(s.Alice, s.StartGame(s.Alice, s.Bob)).press("h2e2")
	bob := s.open(s.Bob, s.Reply(s.Await(fake.HasText("炮二平五"))))
	bob.press("h9g7")
	s.Restart(0)
	s.Pass(time.Minute)
	s.Await(fake.HasText("马8进7"), fake.Pings(s.Alice.Member))
	s.follow(bob.Ticket).awaitPly(2)
}

func TestAPageThatGoesSilentIsOwedItsPing(t *testing.T) {
	heartbeats := make(chan time.Time, 10)
	s := newSite(t, "discord", func(o *app.Options) { o.Web.After = func(time.Duration) <-chan time.Time { return heartbeats } })
	bob := s.open(s.Bob, s.StartGame(s.Alice, s.Bob))
	s.Alice.Moves("h2e2").Pings()
	bob.awaitPly(1)
	asked := false
	for more := true; more; {
		heartbeats <- time.Time{}
		var e page.Event
		e, more = bob.next()
		asked = asked || e.Again
	}
	if s.Await(fake.HasText("炮二平五"), fake.Pings(s.Bob.Member)); !asked {
		t.Error("the page was never asked to call again")
	}
}

func TestAQueuedMoveIsAlwaysOnOffer(t *testing.T) {
	s := newSite(t, "discord")
	card := s.StartGame(s.Alice, s.Bob)
	tabs, random := []*tab{s.open(s.Alice, card), s.open(s.Bob, card)}, rand.New(rand.NewPCG(3, 3))
	for ply := range 60 {
		mover := tabs[ply%2]
		mover.awaitPly(max(ply-1, 0))
		queue := strings.Join(mover.board.Queue, " ")
		mover.awaitPly(ply)
		for _, legal := range mover.board.Moves {
			if !strings.Contains(queue, legal.Move) {
				t.Fatalf("at ply %d, %s is legal and could not be queued", ply, legal.Move)
			}
		}
		mover.press(mover.board.Moves[random.IntN(len(mover.board.Moves))].Move)
	}
}

func TestAPageThatClosesAsAMoveArrivesIsOwedItsPing(t *testing.T) {
	s := newSite(t, "discord")
	bob := s.open(s.Bob, s.StartGame(s.Alice, s.Bob))
	s.Alice.Moves("h2e2").Pings()
	bob.awaitPly(1)
	bob.stop()
	s.Await(fake.HasText("炮二平五"), fake.Pings(s.Bob.Member))
}

func TestAPrivateChatIsNotNotifiedWhileItsMemberIsOnThePage(t *testing.T) {
	s := newSite(t, "discord")
	alice, bob := s.Alice.InPrivate(), s.Bob.InPrivate()
	code := regexp.MustCompile(`game:(\S+)`).FindStringSubmatch(alice.Types("/challenge").Text)[1]
	s.open(bob, bob.Types("/accept game="+code))
	alice.Moves("h2e2")
	shown := s.Await(fake.In(bob.Room), fake.HasText("炮二平五"))
	s.Reply(shown).Want(shown.Edited, "an edit")
}

func TestAFinishedGameLeadsToTheRematchThatHasBegun(t *testing.T) {
	s := newSite(t, "discord")
	s.StartGame(s.Alice, s.Bob)
	s.Alternate(s.Alice, s.Bob, "h2e2 h9g7")
	over := s.Alice.Types("/resign")
	ticket := s.ticket(s.Alice, over)
	s.Bob.PressesOn(over, "Rematch")
	s.Alice.Types("/accept")
	if next := s.follow(ticket).press("Rematch").Board; next == nil || !strings.HasPrefix(next.Title, "#2 ") {
		t.Errorf("Rematch leads to %+v", next)
	}
}

func TestAnOnlookerStartsNobodysClock(t *testing.T) {
	s := newSite(t, "discord")
	entry := s.Dana.Types("/tournament format=round-robin time=1d")
	s.Alice.PressesOn(entry, "Join")
	s.Bob.PressesOn(entry, "Join")
	s.Dana.Presses("Start")
	before := s.Game(1).Clock
	onlooker := s.open(s.Carol, s.Carol.Types("/board game=1"))
	s.Pass(time.Minute)
	onlooker.stop()
	s.Carol.Types("/board game=1")
	if s.Restart(0); s.Game(1).Clock != before {
		t.Errorf("the clock was %+v, and is %+v", before, s.Game(1).Clock)
	}
}
