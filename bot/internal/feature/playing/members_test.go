package playing_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
)

// doubleCannonMate is a short game that Red wins.
const doubleCannonMate = "h2e2 a6a5 e2e6 i6i5 b2b4 a9a8 b4e4"

func TestMembersPlayToMateAndAskForARematch(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob).HasPicture().Pings(w.Alice)
		players := []world.Person{w.Alice, w.Bob}
		var card world.Reply
		for ply, move := range strings.Fields(doubleCannonMate) {
			card = players[ply%2].Moves(move).Pings(players[(ply+1)%2])
			card.Want(fake.IsNew(card.Message) && card.RepliesTo == "", "a new message that leaves the mover in peace")
		}
		card.Says("alice wins: checkmate").Withholds("Resign")
		w.WantResult(1, game.RedWins, "checkmate")
		w.Until("the older cards to lose their buttons", func() bool {
			return !slices.ContainsFunc(w.Messages(world.Club), func(m fake.Message) bool { return m.ID != card.ID && len(m.Buttons) > 0 })
		})

		w.Carol.PressesOn(card, "Rematch").Refuses("not playing in #1")
		w.Bob.PressesOn(card, "Rematch").Says("#2 🔴bob vs ⚫alice").Pings(w.Alice)
		w.Alice.PressesOn(card, "Rematch").HasPicture().Pings(w.Bob)
	})
}

func TestMembersMoveByTaps(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Bob.Presses("炮二").Refuses("not your turn")
		pad := w.Alice.Presses("炮二").HasPicture()
		pad.Want(pad.Private(), "a private pad")
		w.Alice.Presses("Back").Offers("马二")
		w.Alice.Presses("马二")
		w.Alice.Presses("马二进三").Says("alice: 马二进三").Pings(w.Bob)
		receipt := func(m fake.Message) bool {
			return strings.HasPrefix(m.Text, "✓") && strings.Contains(m.Text, "马二进三")
		}
		pad.Want(slices.ContainsFunc(w.History(), receipt), "a private pad to end by naming its move")
		w.Bob.Presses("卒7")
		w.Bob.Presses("卒7进1").Pings(w.Alice)
		w.WantMoves(1, "h0g2 g6g5")
	})
}

func TestInCheckTheCardOffersTheMovesThemselves(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alternate(w.Alice, w.Bob, "h2e2 d9e8 e2e6").Says("takes the pawn. Check!").Withholds("车1")
		w.Bob.Presses("将5平4").Says("bob: 将5平4").Pings(w.Alice)
	})
}

func TestAChallengeIsDeclinedWithdrawnOrLapses(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/challenge opponent=@bob side=black time=1d rated=true").Says("🔴bob vs ⚫alice", "rated", "1 day a move").Pings(w.Bob)
		w.Carol.Presses("Accept").Refuses("not addressed to you")
		w.Carol.Types("/accept").Refuses("No challenge")
		w.Alice.Presses("Accept").Refuses("your own challenge")
		w.Bob.Presses("Decline").Says("🔴bob", "was declined").Withholds("Accept")

		w.Alice.Types("/challenge").Says("Anyone may accept").Pings()
		w.Carol.Presses("Withdraw").IsPrivate()
		w.Alice.Types("/decline").Says("was withdrawn")

		lapsing := w.Alice.Types("/challenge opponent=@bob")
		w.Pass(3 * text.Day)
		w.Reply(w.Await(fake.HasText("lapsed"))).Withholds("Accept").Pings(w.Alice)
		w.Settle()
		w.Bob.PressesOn(lapsing, "Accept").Omits("your move")
		w.Bob.Types("/games").Says("no games")
	})
}

func TestChallengesThatAreRefusedKindly(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/challenge opponent=@alice").Refuses("cannot challenge yourself")
		w.Alice.Types("/challenge", fake.Quote("opponent", fake.Member{Name: "otherbot", Bot: true})).Refuses("Bots do not")
		w.Alice.Types("/challenge time=90d").Refuses("from 1 minute to 30 days")
		w.Alice.Types("/challenge time=soon").Refuses("soon")
		w.Alice.InPrivate().Types("/challenge rated=true").Refuses("channel or group")
		for range 20 {
			w.Alice.Types("/challenge").Offers("Accept")
		}
		w.Alice.Types("/challenge").Refuses("20 challenges waiting")
	})
}

func TestTelegramChallengesByReplyByHandleAndByLink(t *testing.T) {
	w := world.New(t, "telegram")
	erin := w.Person(fake.Member{Name: "erin", NoHandle: true})
	w.Alice.Types("/challenge", fake.Quote("opponent", w.Bob.Member)).Pings(w.Bob)
	w.Alice.Types("/challenge", fake.Mention("opponent", erin.Member)).Pings(erin)
	w.Alice.AnswerTo(w.Say(w.Alice.Member, world.Club, "/challenge 1天 black", fake.Mention("opponent", w.Carol.Member))).Says("1 day").Pings(w.Carol)

	w.Bob.Types("/accept").Says("#1 🔴alice vs ⚫bob")
	erin.Types("/accept").Says("#2 🔴alice vs ⚫erin")
	w.Carol.InPrivate().Types("/accept").Says("#3 🔴carol vs ⚫alice")
}

func TestOneOfTwoTakersGetsAnOpenChallenge(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		challenge := w.Alice.Types("/challenge")
		w.Together(func() {
			w.PressOn(w.Bob.Member, challenge.Message, "Accept")
			w.PressOn(w.Carol.Member, challenge.Message, "Accept")
		})
		loser := w.Await(fake.HasText("already has its two players")).OnlyFor
		winner := map[string]string{"bob": "carol", "carol": "bob"}[loser]
		w.Reply(w.Await(fake.HasPicture)).Says("⚫" + winner).Pings(w.Alice)
		if winner == "" {
			t.Errorf("the refusal went to %q", loser)
		}
	})
}

func TestOffersWaitForTheOpponent(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alternate(w.Alice, w.Bob, "h2e2 h9g7")
		w.Alice.Types("/undo").Says("asks to take back 炮二平五", "马8进7").Pings(w.Bob)
		w.Alice.Presses("Accept takeback").Refuses("your own offer")
		w.Carol.Presses("Accept takeback").IsPrivate()
		w.Bob.Presses("Accept takeback").Says("Taken back").Pings(w.Alice)
		w.WantMoves(1, "")

		w.Bob.Presses("Draw").Says("bob offers a draw").Pings(w.Alice)
		w.Alice.Types("/decline").Says("declined").Pings()
		w.Bob.Types("/draw").Refuses("already asked")
		w.Alice.Moves("h2e2")
		w.Bob.Types("/draw")
		w.Alice.Types("/accept").Says("Draw: by agreement").Pings(w.Bob)
		w.WantResult(1, game.Drawn, game.Agreed)
	})
}

func TestOnlyWhoeverAskedConfirmsAResignation(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		question := w.Alice.Presses("Resign").Says("alice, do you really want to resign")
		if !question.Private() {
			w.Bob.PressesOn(question, "Resign now").Refuses("for someone else")
		}
		w.Alice.PressesOn(question, "Resign now").Says("bob wins").Pings(w.Bob)
	})
}

func TestTheCardWarnsBeforeALosingRepetition(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		const checks = "d8d9 e9e8 d9d8 e8e9"
		w.StartGame(w.Alice, w.Bob)
		w.ChangeFirstGame(func(d *play.Actor, g *play.Game) error {
			return d.Tx.Exec("UPDATE games SET start_fen = $2 WHERE id = $1", g.ID, "4k4/3R5/9/9/9/9/9/9/9/3K5 w - - 0 1")
		})
		w.Alternate(w.Alice, w.Bob, checks).Says("alice must vary", "长将")
		w.Alternate(w.Alice, w.Bob, checks).Says("bob wins: Red's perpetual check")
		w.WantResult(1, game.BlackWins, "perpetual-check")
	})
}

func TestSeveralGamesAreToldApartWithoutANumber(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		side := fake.Room{Server: "club", Channel: "side"}
		w.StartGame(w.Alice, w.Bob, "time=3d")
		w.StartGame(w.Alice, w.Carol, "time=1h")
		w.StartGame(w.Alice.In(side), w.Dana.In(side), "time=1d")

		w.Alice.In(side).Moves("a3a4").Says("#3")
		w.Alice.Moves("h2e2").Refuses("Which game").Offers("#1 vs bob", "#2 vs carol").Withholds("#3")
		w.Alice.Presses("#2 vs carol").Says("#2", "炮二平五").Pings(w.Carol)
		w.Alice.Moves("b2e2").Says("#1")

		w.Bob.Moves("h9g7")
		w.Carol.Moves("h9g7")
		w.Alice.Moves("h2h6").Says("#1")
		w.Alice.Types("/resign").Refuses("Which game")
		w.Bob.Moves("b9c7")
		w.Alice.Types("/move move=a0a1 game=2").Says("#2")
		w.Carol.Moves("b9c7")

		inbox := w.Alice.Types("/games").IsPrivate()
		order := regexp.MustCompile(`(?s)#2 vs carol · 👉.*#1 vs bob · 👉.*#3 vs dana · waiting`)
		inbox.Want(order.MatchString(inbox.Text), "the most pressing game first")
		w.Alice.PressesOn(inbox, "#1").Says("#1", "bob: 马2进3").Offers("Resign").Pings()
		w.Dana.Types("/board member=@bob").Says("#1").HasPicture().Withholds("Resign")
	})
}

func TestOnTelegramABareMoveAnswersItsCard(t *testing.T) {
	w := world.New(t, "telegram")
	first := w.StartGame(w.Alice, w.Bob)
	w.StartGame(w.Alice, w.Carol)
	chatter := w.Say(w.Carol.Member, world.Club, "what a game", fake.ReplyTo(first.Message))
	w.Alice.AnswerTo(w.Say(w.Alice.Member, world.Club, "炮二平五", fake.ReplyTo(first.Message))).Says("#1").Pings(w.Bob)
	bob := w.Bob.InPrivate()
	bob.AnswerTo(w.Say(bob.Member, bob.Room, "马８进７")).Says("bob: 马8进7")
	w.WantMoves(1, "h2e2 h9g7")
	if slices.ContainsFunc(chatter.Shown(), fake.HasText("what a game")) {
		t.Error("the bot answered small talk")
	}
}

func TestAMemberPlaysFromAPrivateChatAndTheCardFollows(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		alice := w.Alice.InPrivate()
		alice.Types("/games")
		alice.Presses("#1").HasPicture()
		alice.Presses("炮二")
		alice.Presses("炮二平五").Says("alice: 炮二平五").Pings()
		w.Reply(w.Card(1, world.Club)).Says("alice: 炮二平五").Pings(w.Bob)
		w.Bob.InPrivate().Moves("h9g7").Says("bob: 马8进7")
		w.Reply(w.Card(1, world.Club)).Says("bob: 马8进7").Pings(w.Alice)
		w.Carol.InPrivate().Types("/board game=#1").Refuses("no game #1 here")
	})
}

func TestAClockRemindsAndThenOffersTheWin(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob, "time=1h")
		w.Alternate(w.Alice, w.Bob, "h2e2 h9g7").Says("your move · due ")
		w.Restart(7 * text.Day)
		w.Pass(50 * time.Minute)
		w.Reply(w.Await(fake.HasText("running out"))).Says("10 minutes left").Pings(w.Alice)
		w.Pass(10 * time.Minute)
		w.Reply(w.Await(fake.HasButton("Claim"))).Says("alice is out of time").Pings(w.Bob)
		w.Alice.Presses("Claim").Refuses("not out of time")
		w.Bob.Presses("Give time").Pings(w.Alice).Withholds("Claim")

		w.Pass(time.Hour)
		w.Until("the time to run out again", func() bool { return w.Game(1).Overdue() })
		w.Settle()
		w.Bob.Presses("Claim").Says("bob wins: Red ran out of time").Pings(w.Alice)
		w.WantResult(1, game.BlackWins, game.OutOfTime)
	})
}

func TestRatedGamesRankTheirPlayersUntilVoided(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.Alice.Types("/rank").Says("Nobody has played a rated game")
		w.StartGame(w.Alice, w.Bob, "rated=true")
		w.Alternate(w.Alice, w.Bob, "h2e2 h9g7").Says("rated").Withholds("Undo")
		w.Bob.Types("/resign").Says("alice 1662 (+162)", "bob 1338 (-162)")
		w.Carol.Types("/rank member=@bob").Says("1. alice · 1662", "2. bob · 1338", "won 0, drew 0, lost 1")

		w.Bob.Types("/void game=#1").Refuses("Only an admin")
		w.Dana.Types("/void").Refuses("Name the game")
		w.Dana.Types("/void game=#1").Says("an admin voided the game").Omits("1662")
		w.Alice.Types("/rank").Says("Nobody has played a rated game", "not finished a game")
		if g := w.Game(1); g.State != game.Over || len(g.Moves) != 2 {
			t.Errorf("the void game is %s, with %d moves", g.State, len(g.Moves))
		}
	})
}

func TestAReplyToOneGamesBoardNeverMovesInAnother(t *testing.T) {
	w := world.New(t, "telegram")
	alice := w.Alice.InPrivate()
	older := w.StartGame(w.Alice, w.Bob)
	alice.Types("/play level=1")
	own := alice.Types("/board game=#1")
	alice.AnswerTo(w.Say(alice.Member, alice.Room, "h2e2", fake.ReplyTo(own.Message)))
	w.WantMoves(2, "")

	w.StartGame(w.Alice, w.Carol)
	w.Alice.Moves("#1 a0a1")
	w.Alice.AnswerTo(w.Say(alice.Member, world.Club, "b2e2", fake.ReplyTo(older.Message)))
	w.WantMoves(3, "")
}
