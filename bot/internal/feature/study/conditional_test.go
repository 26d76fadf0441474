package study_test

import (
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

// presets has a player save some lines of game 1 from their private chat.
func presets(p world.Person, lines string) world.Reply {
	p.World.T.Helper()
	return taps(p.InPrivate(), p.InPrivate().Types("/study game=1 moves="+lines), "Conditional")
}

func TestAConditionalMoveIsPlayedAtOnceAndSeenByNobodyBefore(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("h2e2")
		home := w.Alice.InPrivate()
		card := home.Types("/study game=1").Says("Only you").Withholds("Analyze")
		home.PressesOn(card, "Conditional").Refuses("your reply")
		for _, move := range strings.Fields("马8进7 马二进三 车9平8 车一平二 卒7进1") {
			card = home.Moves(move)
		}
		taps(home, card, "Conditional").Says("① 马8进7 (horse h9→g7), 马二进三 (horse h0→g2), 车9平8 (chariot i9→h9), 车一平二 (chariot i0→h0)")
		w.WantMoves(1, "h2e2")
		for _, m := range w.Messages(world.Club) {
			w.Reply(m).Omits("马二进三").Omits("onditional")
		}

		w.Restart(time.Minute)
		w.Bob.Moves("马8进7").Says("bob: 马8进7", "alice: 马二进三").Pings(w.Bob)
		w.Bob.Moves("卒3进1").Pings(w.Alice)
		w.Alice.Moves("c3c4")
		w.Bob.Moves("车9平8")
		w.WantMoves(1, "h2e2 h9g7 h0g2 c6c5 c3c4 i9h9")
	})
}

func TestTwoPlayersLinesRunIntoEachOtherAsFarAsMate(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		presets(w.Bob, "h2e2 h9i7 e2e6 i9h9 b2b4 a6a5")
		saved := presets(w.Alice, "h2e2 h9i7 e2e6 i9h9 b2b4 a6a5 b4e4").Says("first move yourself")
		w.WantMoves(1, "")
		taps(w.Alice.InPrivate(), saved, "Play h2→e2 炮二平五")
		w.WantMoves(1, "h2e2 h9i7 e2e6 i9h9 b2b4 a6a5 b4e4")
		w.WantResult(1, game.RedWins, "checkmate")
	})
}

func TestEachMoveOfTheOpponentsHasTheOneReplyThatIsListed(t *testing.T) {
	w := world.New(t, "telegram")
	w.StartGame(w.Alice, w.Bob)
	w.Alice.Moves("h2e2")
	presets(w.Alice, "h9g7 h0g2").Says("① 马8进7 (horse h9→g7), 马二进三 (horse h0→g2)")
	presets(w.Alice, "h9g7 g3g4").Says("① 马8进7 (horse h9→g7), 兵三进一 (pawn g3→g4)").Omits("②")
	presets(w.Alice, "h7e7 i0i1").Says("① 马8进7 (horse h9→g7), 兵三进一 (pawn g3→g4)", "② 炮8平5 (cannon h7→e7), 车一进一 (chariot i0→i1)")
	w.Bob.Moves("h9g7")
	w.WantMoves(1, "h2e2 h9g7 g3g4")
}

func TestConditionalMovesLapseOnATakebackOrWhenCancelled(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("h2e2")
		presets(w.Alice, "h9g7 h0g2")
		w.Alice.Types("/undo")
		w.Bob.Types("/accept")
		w.Alternate(w.Alice, w.Bob, "h2e2 h9g7")
		w.WantMoves(1, "h2e2 h9g7")

		w.Alice.Moves("g3g4")
		taps(w.Alice.InPrivate(), presets(w.Alice, "i9h9 h0g2"), "Cancel all").Says("no conditional moves")
		w.Bob.Moves("i9h9")
		w.WantMoves(1, "h2e2 h9g7 g3g4 i9h9")

		presets(w.Bob, "h0g2 c6c5")
		w.Bob.PressesOn(w.Bob.Types("/forget"), "orget")
		w.WantResult(1, game.RedWins, game.Resigned)
	})
}

func TestLinesForAPositionThatTheGameHasLeftAreNotSaved(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	w.Alice.Moves("h2e2")
	card := w.Alice.Types("/study game=1 moves=h9g7 h0g2")
	w.Bob.Moves("c6c5")
	w.Alice.PressesOn(card, "Conditional").Says("卒3进1", "ply 2 of 2").Omits("Your conditional")
}

func TestAStudyOfOnesOwnGameNeverShowsInTheChannel(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("h2e2")
		answer := w.Alice.Types("/study game=1 moves=h9g7 h0g2")
		if !w.OnDiscord() {
			answer.Says("private chat").Omits("马二进三")
			_, link, _ := strings.Cut(answer.Buttons[0].URL, "start=")
			w.Bob.InPrivate().Writes("/start " + link).Omits("马二进三")
			answer = w.Alice.InPrivate().Writes("/start " + link)
		}
		answer.Says("马二进三").Want(answer.Private(), "a view of her own")
		more := taps(w.Alice.In(answer.Room), answer, "More").Withholds("Show to all")
		game := w.Card(1, world.Club)
		for _, label := range []string{"PGN", "FEN", "Flip"} {
			b, _ := more.Button(label)
			refusal := w.Bob.AnswerTo(w.PressButton(w.Bob.Member, game, b)).IsPrivate()
			refusal.Want(refusal.File == nil && refusal.Picture == nil && !strings.Contains(refusal.Text, "/"), "only a refusal")
		}
	})
}

func TestAMoveTypedBesideAStudyOfTheSameGameIsNotPlayedOnAGuess(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	w.Alice.Moves("h2e2")
	w.Alice.Types("/study game=1").IsPrivate()
	w.Alice.Moves("马8进7").IsPrivate().Says("Study 1")
	w.Bob.Moves("马8进7")
	question := w.Alice.Moves("马二进三").Refuses("only for the study")
	w.WantMoves(1, "h2e2 h9g7")
	w.Alice.PressesOn(question, "Study 1").IsPrivate().Says("ply 3 of 3")
	w.Alice.PressesOn(question, "#1")
	w.Bob.Moves("车9平8")
	w.Alice.Moves("车一平二")
	w.WantMoves(1, "h2e2 h9g7 h0g2 i9h9 i0h0")
}

func TestConditionalMovesAreOnlyForGamesBetweenMembersWithTimeForEachMove(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob, "time=10+5")
		w.Alice.InPrivate().Types("/study game=1 moves=h2e2 h9g7 h0g2").Withholds("Conditional").Withholds("Analyze")
		w.Carol.In(fake.Room{Server: world.Club.Server, Channel: "aside"}).Types("/play level=1")
		w.Carol.InPrivate().Types("/study game=2").Withholds("Conditional").Withholds("Analyze")
	})
}

func TestConditionalMovesHaveALimit(t *testing.T) {
	w := world.New(t, "telegram")
	w.StartGame(w.Alice, w.Bob)
	presets(w.Bob, strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", 8)).Refuses("20 lines of 30 plies")
}
