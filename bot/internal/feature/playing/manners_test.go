package playing_test

import (
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
)

func TestAGameAgainstTheBotCanHaveAClock(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play time=每步1分钟").Refuses("/play 10+5")
		w.Alice.Types("/play time=200+5").Refuses("3 hours")
		w.Alice.Types("/play time=10+5").Says("🔴10:00 · ⚫10:00", "10 minutes each, plus 5 seconds a move")
		w.Alice.Presses("Try level 1")
		w.Reply(w.Card(2, world.Club)).Says("level 1", "🔴10:00 · ⚫10:00")
		w.Pass(90 * time.Second)
		w.Alice.Moves("h2e2").Says("🔴8:35 · ⚫10:04")
		w.Alice.Types("/games").Says("8 minutes 35 seconds left")

		w.Restart(time.Hour)
		w.Pass(time.Minute)
		w.Alice.Types("/undo").Says("🔴7:35")
		w.Pass(time.Minute)
		w.Alice.Types("/redo").Says("🔴6:35")
		w.Pass(7 * time.Minute)
		w.Reply(w.Await(fake.HasButton("Rematch"))).Says("Bot wins", "ran out of time")
		w.Alice.Presses("Rematch").Says("🔴10:04 · ⚫10:00")

		w.Alice.Types("/forget")
		w.Alice.Presses("Forget")
		w.Pass(time.Hour)
		w.Settle()
		w.WantResult(3, game.RedWins, game.Resigned)
	})
}

func TestTheBotIsNotChargedForABusyServer(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=1 time=1+0")
		release := w.HoldSearches(1)
		w.Alice.Send("/move move=h2e2").Await(fake.HasText("Thinking"))
		w.Pass(time.Hour)
		release()
		w.Reply(w.Await(fake.HasText("Bot: "))).Says("🔴1:00 · ⚫0:59")
	})
}

// lost has the bot, as Black, with nothing but a pawn to push to and fro.
const lost = "4k4/9/9/9/9/4p4/9/9/4A4/RNBAK1BNR w - - 0 1"

// dawdle plays moves that neither mate nor repeat, and returns the last card.
func dawdle(p world.Person, moves int) (card world.Reply) {
	p.World.T.Helper()
	for range moves {
		course := p.World.Game(1).Course
		for _, move := range course.Position().LegalMoves() {
			next := course.Truncated(course.Plies())
			piece, _ := course.Position().At(move.From)
			if piece.Kind == engine.Chariot && move.To.Rank() < 3 && next.Play(move) == nil && !next.Position().InCheck() && !next.RepetitionWarning().Over() {
				card = p.Moves(move.String())
				break
			}
		}
	}
	return card
}

func TestTheBotOffersToResignAGameThatHasLongBeenHopeless(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/play level=3 fen=" + lost)
		dawdle(w.Alice, 4).Withholds("Take the win")
		offer := dawdle(w.Alice, 1).Says("offers to resign").Offers("Play on")
		w.Bob.PressesOn(offer, "Take the win").IsPrivate()
		w.Restart(time.Minute)
		w.Alice.PressesOn(offer, "Take the win").Says("alice wins", "Black resigned")
		w.WantResult(1, game.RedWins, game.Resigned)
	})
}

func TestAMemberWhoPlaysOnIsNotNagged(t *testing.T) {
	w := world.New(t, "telegram")
	w.Alice.Types("/play level=3 fen=" + lost)
	dawdle(w.Alice, 5)
	w.Alice.Presses("Play on").Withholds("Take the win")
	dawdle(w.Alice, 1).Withholds("Take the win")
	w.Alice.Types("/accept").IsPrivate()
	dawdle(w.Alice, 9).Offers("Take the win")
	w.Alice.Types("/accept").Says("alice wins")
}

func TestTheGentlestLevelsPlayOnToMate(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types("/play level=2 fen=" + lost)
	dawdle(w.Alice, 5).Withholds("Take the win")
}
