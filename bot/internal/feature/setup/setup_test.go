package setup_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

func TestMain(m *testing.M) { world.Main(m) }

const (
	ending = "3k5/9/9/9/9/9/9/9/9/R3K4"
	start  = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
)

func taps(p world.Person, labels ...string) (last world.Reply) {
	p.World.T.Helper()
	for _, label := range labels {
		last = p.Presses(label)
	}
	return last
}

// tapsExactly presses a button whose label is part of others'.
func tapsExactly(p world.Person, on world.Reply, label string) world.Reply {
	p.World.T.Helper()
	for _, b := range on.Buttons {
		if b.Label == label {
			return p.AnswerTo(p.World.PressButton(p.Member, on.Message, b))
		}
	}
	return on.Want(false, "a button %q", label)
}

func TestAPositionIsSetUpByTaps(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := w.Alice.Types("/setup").HasPicture().Says("empty board").Omits("Both generals").Withholds("Done").Withholds("Remove")
		taps(w.Alice, "🔴general", "e0", "⚫general", "e9").Says("face each other (e0, e9)")
		taps(w.Alice, "⚫general", "d9").Says("Red to move", "3k5/9/9/9/9/9/9/9/9/4K4")
		tapsExactly(w.Alice, w.Alice.Presses("🔴chariot").Says("which file?"), "a").Says("which point?")
		w.Alice.Presses("a0").Says(ending)
		taps(w.Alice, "Remove", "a0 🔴chariot").Omits(ending)
		w.Alice.Presses("Undo").Says(ending)
		w.Alice.Presses("Usual start").Says(start)
		w.Restart(time.Minute)
		taps(w.Alice, "Undo", "Black to move").Says(ending + " b")
		done := w.Alice.Presses("Done").Offers("Analyze", "Study", "Play the bot", "Challenge", "Edit").Withholds("Clear")
		done.Want(done.ID == card.ID, "the one card throughout")
	})
}

func TestEditsAreTypedInEveryLanguage(t *testing.T) {
	w := world.New(t, "telegram")
	alice := w.Alice.InPrivate()
	alice.Writes("/settings language en")
	for typed, want := range map[string]string{
		"e7 black horse":                   "3k5/9/4n4/9/9/9/9/9/9/R3K4 w",
		"Black knight on E7.":              "3k5/9/4n4/9/9/9/9/9/9/R3K4 w",
		"ｅ７黑马，a0 空":                        "3k5/9/4n4/9/9/9/9/9/9/4K4 w",
		"e7 象 a0 空 黑先":                     "3k5/9/4b4/9/9/9/9/9/9/4K4 b",
		"紅車 a1 b1 黑卒 c4, a0 清空":            "3k5/9/9/9/9/2p6/9/9/RR7/4K4 w",
		"e7 mã đen, a0 trống, đen đi":      "3k5/9/4n4/9/9/9/9/9/9/4K4 b",
		"c9 tuong den; f9 tuong den":       "2b2k3/9/9/9/9/9/9/9/9/R3K4 w",
		"/setup e8 advisor, a0 to b5":      "3k5/4a4/9/9/1R7/9/9/9/9/4K4 w",
		"/move e7=red pawn, black to move": "3k5/9/4P4/9/9/9/9/9/9/R3K4 b",
		"/setup start":                     start + " w",
		"/setup 清空":                        "the empty board",
	} {
		w.Pass(time.Minute)
		alice.Writes(ending)
		alice.Writes(typed).Says(want)
	}
}

func TestAnEditThatIsUnclearChangesNothing(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/board fen=" + ending)
		for typed, why := range map[string]string{
			"a0 empty, j7 black horse": "cannot read", "e10 black horse": "cannot read", "black horse": "cannot read", "e7 black horse cannon": "cannot read",
			"b5 c5": "Nothing stands on b5", "a0 empty, e7 horse": "with its side",
		} {
			w.Alice.Types("/setup pieces=" + typed).Refuses(why)
		}
		w.Alice.Types("/setup pieces=e7 horse").Refuses("Which piece goes on e7?").Offers("🔴horse")
		w.Alice.Presses("⚫horse")
		w.Await(func(m fake.Message) bool { return strings.Contains(m.Text, "3k5/9/4n4/9/9/9/9/9/9/R3K4") })
	})
}

func TestAnImpossiblePositionSaysWhyAndCanBeMended(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/board fen=3k5/9/9/9/4A4/9/9/9/9/R3K4").HasPicture().Says("can never go (e5)").Withholds("Analyze")
		w.Alice.Moves("e5 空").Says(ending).Offers("Analyze")
		w.Alice.Types("/board fen=3k5/9 w").Refuses("ten ranks")
	})
}

func TestOneTapLeadsToEachOtherFeature(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := w.Alice.Types("/board fen=" + ending + " b")
		w.Bob.PressesOn(card, "Analyze").Says("①")
		w.Bob.PressesOn(card, "Study").Says("Study 1", "bob", "Black to move")
		w.Bob.PressesOn(card, "Play the bot").Says("⚫bob")
		w.Carol.PressesOn(card, "Challenge").Says("carol").Offers("Accept")
		card.Want(w.Game(2).Course.Start().FEN() == ending+" b - - 0 1", "a challenge from the position")
		w.Alice.InPrivate().Types("/board fen=" + ending).Withholds("Set as problem")
		w.Alice.Types("/board fen=3k5/3R5/3R5/9/9/9/9/9/9/4K4 b").Says("checkmate").Withholds("Play the bot").Offers("Study")
	})
}

func TestAnotherMemberEditsACopy(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := w.Alice.Types("/board fen=" + ending)
		copied := w.Bob.PressesOn(card, "Edit")
		copied.Want(copied.ID != card.ID, "a card of bob's own")
		w.Bob.Presses("Clear").Omits(ending)
		own := w.Alice.PressesOn(card, "Edit").Says(ending)
		// A button from before a change hands over no position that the member has not seen.
		w.Alice.PressesOn(own, "Usual start")
		w.Bob.PressesOn(card, "Play the bot").Says(start)
		card.Want(!w.HasGame(1), "no game")
	})
}

func TestABoardKeepsNoMoveFromAGame(t *testing.T) {
	w := world.New(t, "telegram")
	w.StartGame(w.Alice, w.Bob)
	card := w.Alice.Types("/board fen=" + ending)
	w.Alice.Moves("horse to c2")
	card = w.Alice.RepliesTo(card, "车九进七").Says("3k5/9/R8/9/9/9/9/9/9/4K4 b")
	w.Alice.RepliesTo(card, "将4平5").Says("face each other")
	w.Alice.RepliesTo(card, "/analyze").Says("①")
	w.WantMoves(1, "b0c2")

	// Words that could be an edit open no board by themselves.
	w.Bob.RepliesTo(w.Bob.Types("/board"), "黑先").Says("cannot be edited")
	w.Bob.InPrivate().Writes("e7 空").Omits("9/9")
}

func TestOnlyTheOwnerGetsTheEditorOfABoard(t *testing.T) {
	var editor atomic.Pointer[view.Editor]
	describe := func(r *command.Request) (command.Answer, error) {
		b, err := r.Board(view.BoardID{Kind: "setup", ID: 1})
		if err != nil {
			return command.Answer{}, err
		}
		editor.Store(b.Editor)
		return command.Say(view.Note(fmt.Sprint(b.Picture.Shown().FEN(), " editor=", b.Editor != nil))), nil
	}
	w := world.New(t, "telegram", func(o *app.Options) {
		o.More = append(o.More, func(*command.Services) command.Feature {
			return command.Feature{Commands: []command.Command{{Name: "describe", Unlisted: true, Action: command.Reads(describe)}}}
		})
	})
	card := w.Alice.Types("/setup")
	w.Bob.Types("/describe").Says("editor=false")
	w.Bob.In(fake.Room{Server: "other"}).Types("/describe").Omits("editor=")
	w.Alice.Types("/describe").Says("9/9/9/9/9/9/9/9/9/9 w", "editor=true")
	const a0, b0, c0 = 0, 1, 2
	e, horse := editor.Load(), &engine.Piece{Side: engine.Black, Kind: engine.Horse}
	for _, b := range []chat.Button{e.Put(a0, horse), e.Put(c0, horse), e.Move(a0, b0), e.Move(a0, b0), e.Put(c0, nil)} {
		w.PressButton(w.Alice.Member, card.Message, fake.Button{Payload: b.Payload}).AwaitAcknowledged()
	}
	w.Alice.Types("/describe").Says("9/9/9/9/9/9/9/9/9/1n7 w")
}

func TestOldBoardsGoAndForgetTakesTheRest(t *testing.T) {
	w := world.New(t, "discord")
	first := w.Alice.Types("/board fen=" + ending)
	for range 50 {
		w.Pass(5 * time.Second)
		w.Alice.Types("/board fen=3k5/9/9/9/9/9/9/9/9/1R2K4")
	}
	w.Alice.PressesOn(first, "Edit").Refuses("no longer kept")
	w.Alice.Types("/forget")
	w.Alice.Presses("Forget me")
	first.Want(!bytes.Contains(w.Stored(), []byte("1R2K4")), "nothing stored")
}
