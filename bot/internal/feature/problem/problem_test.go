package problem_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

func TestMain(m *testing.M) { world.Main(m) }

const (
	// In twoWays either chariot can shut the general on its rank, and the other then mates.
	twoWays  = "4k4/9/R8/1R7/9/9/9/9/p8/3K5 w"
	solution = "a7a8 a1b1 b6b9"
	// In hanging either chariot can take a chariot for nothing.
	hanging = "1nbakabn1/9/9/4p4/r7R/9/9/9/9/R2AKA3 w"
)

func awaitCard(w *world.World, words string) world.Reply {
	w.T.Helper()
	return w.Reply(w.Await(func(m fake.Message) bool {
		return m.Room == world.Club && !m.Private() && strings.Contains(m.Text, "set by") && strings.Contains(m.Text, words)
	}))
}

func set(w *world.World, options string) world.Reply {
	w.T.Helper()
	w.Dana.Types("/problem " + options)
	return awaitCard(w, "")
}

// solving opens an attempt, and returns the member where they can go on with it unseen.
func solving(p world.Person, card world.Reply) world.Person {
	p.World.T.Helper()
	own := p.PressesOn(card, "Solve it").HasPicture().Offers("车")
	own.Want(own.Private(), "an attempt that nobody else sees")
	if !p.World.OnDiscord() {
		p = p.InPrivate()
		p.Writes("/settings language en")
		p.Writes("/start " + base64.RawURLEncoding.EncodeToString([]byte(card.Buttons[0].Payload))).HasPicture()
	}
	return p
}

// finishes plays an attempt's last move, whose answer may come before or after the card's edit.
func finishes(p world.Person, move string) {
	p.World.T.Helper()
	p.Send("/move move=" + move).Await(func(m fake.Message) bool { return strings.Contains(m.Text, "solved it") })
	p.World.Settle()
}

func TestAProblemIsSolvedInPrivateAndItsSolutionWaits(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := set(w, "fen="+twoWays+" time=2h solution="+solution).HasPicture().Says("Red to play and mate in 2", "set by dana").Omits("车九")
		w.Carol.PressesOn(card, "Solution").Refuses("hidden for 2 hours")

		alice := solving(w.Alice, card)
		alice.Moves("b6b1").Says("❌")
		alice.Types("/hint").Says("no hints")
		alice.Moves("a7a8").Says("is right", "keep going")
		w.Restart(time.Minute)
		finishes(alice, "b6b9")
		alice.Presses("Solution").Says("车九进一")

		// The other way is as good, and must be played out too.
		bob := solving(w.Bob, card)
		bob.Moves("b6b8").Says("is right", "keep going")
		finishes(bob, "a7a9")
		awaitCard(w, "Solved by alice (✗1), bob")
		for _, m := range w.History() {
			card.Want(m.Room != world.Club || m.Private() || !strings.Contains(m.Text, "车"), "no move in the channel, not %v", m)
		}

		w.Pass(2 * time.Hour)
		shown := awaitCard(w, "Solution: 车九进一").Says("alice").Withholds("Solve it")
		w.Carol.PressesOn(card, "Solve it").Says("no longer waiting")
		w.Carol.PressesOn(shown, "Study").Offers("Next")
		w.Pass(30 * 24 * time.Hour)
		w.Until("the problem to go", func() bool { return !bytes.Contains(w.Stored(), []byte("a7a8,0,")) })
	})
}

func TestATryThatIsTypedInAGroupIsSaidToCountButNotJudgedThere(t *testing.T) {
	w := world.New(t, "telegram")
	w.Alice.PressesOn(set(w, "fen="+twoWays+" solution="+solution), "Solve it")
	w.Alice.Moves("b6b1").Says("has been counted").Omits("❌")
	w.Alice.Moves("a7a8").Says("has been counted").Omits("is right")
}

func TestOneTapSetsAShownBoardAndTheEngineKeepsItsSolution(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		board := w.Dana.Types("/board fen=" + hanging)
		w.Dana.PressesOn(board, "Set as problem")
		// A second tap sets no second problem, which would keep the gate shut at the end.
		w.Dana.PressesOn(board, "Set as problem")
		awaitCard(w, "find the best move")
		w.Alice.PressesOn(board, "Analyze").Says("still open")
		w.Alice.PressesOn(board, "Set as problem").Says("still open")
		w.Alice.InPrivate().Types("/play fen=" + hanging).Omits("#1")
		w.Carol.In(fake.Room{Server: "other"}).Types("/analyze fen=" + hanging).Says("①")
		w.Carol.In(fake.Room{Server: "other"}).Types("/problem").Omits("📌")
		card := w.Bob.Types("/problem").Says("set by dana")

		own := w.Dana.PressesOn(card, "Solution").Says("Solution: ")
		own.Want(own.Private(), "a solution for the setter alone")
		w.Dana.PressesOn(own, "7 days")
		w.Pass(48 * time.Hour)
		w.Alice.PressesOn(card, "Solution").Says("5 days")
		w.Dana.PressesOn(w.Dana.PressesOn(card, "Solution"), "Show everyone now")
		awaitCard(w, "Solution: ")
		w.Alice.PressesOn(board, "Analyze").Says("①")
	})
}

func TestAnyMoveAsGoodIsAccepted(t *testing.T) {
	// The two captures are mirror images, so no network can rightly prefer one.
	const eitherChariot = "1nbakabn1/9/9/9/R3r3R/9/9/4B4/9/3AKA3 w"
	w := world.New(t, "discord")
	alice := solving(w.Alice, set(w, "fen="+eitherChariot+" solution=i5e5"))
	alice.Moves("i5i9").Says("is not it")
	finishes(alice, "a5e5")
	awaitCard(w, "alice")
	alice.Types("/analyze fen=" + hanging).Says("①")

	bob := solving(w.Bob, w.Dana.Types("/problem fen=4k4/R8/9/1R7/9/9/9/9/p8/3K5 w solution=b6b9"))
	bob.Moves("b6b7").Says("mates too, but not so soon")
}

func TestTheSetterIsToldOfASolutionThatDoesNotHold(t *testing.T) {
	w := world.New(t, "discord")
	w.Dana.Types("/problem fen=" + twoWays + " solution=b6b1").Refuses("is better than 车八退五").Says("Not posted")
	doubt := w.Dana.Types("/problem fen=" + twoWays + " solution=d0d1 e9e8 b6b5 e8e9 a7a8 a1a0 b5b9").Refuses("Not posted")
	w.Alice.Types("/problem").Says("Set as problem")
	w.Dana.PressesOn(doubt, "Use the engine's")
	awaitCard(w, "mate in 2")
	w.Dana.PressesOn(doubt, "Post it anyway").Refuses("no longer there")

	w.Dana.Types("/problem fen=4k4/9/R8/1R7/9/9/9/8c/9/3K5 w solution=a7a8 i2i1 b6b9").Refuses("is met by")
	w.Dana.Presses("Post it anyway").Says("set by dana")
}

func TestAStudysLineIsSetWithoutGivingItAway(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		study := w.Dana.Types("/study fen=" + twoWays + " moves=" + solution).Says("车八进三")
		w.Dana.Presses("More")
		w.Dana.Presses("Set as problem")
		awaitCard(w, "mate in 2")
		w.Await(func(m fake.Message) bool { return m.ID == study.ID && strings.Contains(m.Text, "only its owner") })
		w.Alice.PressesOn(study, "Copy").Omits("车")
		w.Alice.Presses("Study").Omits("车")
	})
}

func TestWhatCannotBeSetIsRefused(t *testing.T) {
	w := world.New(t, "discord")
	w.Dana.Types("/problem fen=" + twoWays + " solution=a7a8 a1b1 b6c7").Refuses("illegal")
	w.Dana.Types("/problem fen=" + twoWays + " time=40d").Refuses("30 days")
	w.Dana.Types("/problem fen=" + twoWays + " solution=" + strings.Repeat("b6c6 a1b1 c6b6 b1a1 ", 8)).Refuses("up to 15 moves")
	w.Dana.Types("/problem fen=3k5/3R5/3R5/9/9/9/9/9/9/4K4 b").Refuses("already over")
	w.Dana.InPrivate().Types("/problem fen=" + twoWays).Says("group or channel")
	w.StartGame(w.Alice, w.Bob, "fen="+hanging)
	w.Dana.Types("/problem fen=" + hanging).Refuses("fair play")
	for n := range 10 {
		w.Pass(time.Minute)
		w.Dana.Types(fmt.Sprintf("/problem fen=4k4/R8/9/1R7/9/9/9/9/p8/3K5 w - - 0 %d solution=b6b9", n+1)).Says("set by")
	}
	w.Dana.Types("/problem fen=" + twoWays).Refuses("10 problems open")
}

func TestForgetTakesASolverOffTheCardAndASettersProblemAway(t *testing.T) {
	w := world.New(t, "discord")
	card := set(w, "fen=4k4/R8/9/1R7/9/9/9/9/p8/3K5 w solution=b6b9")
	solving(w.Alice, card).Moves("b6b9")
	awaitCard(w, "alice")
	w.Alice.Types("/forget")
	w.Alice.Presses("Forget me")
	w.Until("the card to lose the name", func() bool {
		return !slices.ContainsFunc(w.Messages(world.Club), func(m fake.Message) bool { return strings.Contains(m.Text, "Solved by") })
	})
	w.Dana.Types("/forget")
	w.Dana.Presses("Forget me")
	w.Bob.PressesOn(card, "Solve it").Refuses("no longer there")
	w.Bob.Types("/analyze fen=4k4/R8/9/1R7/9/9/9/9/p8/3K5").Says("①")
}
