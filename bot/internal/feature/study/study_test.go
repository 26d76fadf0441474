package study_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine/record"
)

const (
	lesson = `[Title "中炮入门"]
{Opening words} 1. 炮二平五! {The central cannon} 马８进７ ({Or else} 1... 炮８平５ {Same-side cannons} 2. 马二进三) 2. 马二进三 车９平８
3. 车一平二 卒７进１ {The pawn frees the horse} 1-0`
	// offBook leads to a position that no master has had.
	offBook = "e0e1 a9a8 i0i1 b7b5"
)

// taps presses buttons in turn, each on the answer to the one before.
func taps(p world.Person, on world.Reply, labels ...string) world.Reply {
	p.World.T.Helper()
	for _, label := range labels {
		on = p.PressesOn(on, label)
	}
	return on
}

func comments(p world.Person, words string) world.Reply {
	p.World.T.Helper()
	return p.Types("/comment", fake.Option("comment", words))
}

// exported returns the tree of /export as ICCS moves, with variations in brackets.
func exported(t *testing.T, p world.Person) (*record.Record, string) {
	t.Helper()
	read, err := record.NewReader(bytes.NewReader(p.Types("/export").File.Data), record.ReadOptions{}).Next()
	if err != nil {
		t.Fatal(err)
	}
	var outline func(*record.Node) string
	outline = func(node *record.Node) (moves string) {
		next := node.Next()
		if len(next) == 0 {
			return ""
		}
		for _, variation := range next[1:] {
			moves += fmt.Sprintf(" (%v%s)", variation.Move(), outline(variation))
		}
		return fmt.Sprintf(" %v%s%s", next[0].Move(), moves, outline(next[0]))
	}
	return read, strings.TrimSpace(outline(read.Node(nil)))
}

func wantTree(t *testing.T, p world.Person, want string) {
	t.Helper()
	if _, got := exported(t, p); got != want {
		t.Fatalf("the tree is %q, want %q", got, want)
	}
}

func TestTheOwnerMakesAndPrunesVariationsAcrossARestart(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		card := w.Alice.Types("/study").HasPicture().Says("Study 1", "alice", "Masters play").Offers("炮二平五")
		taps(w.Alice, card, "马八", "马八进七").Says("Red: 马八进七")
		card = w.Alice.Moves("卒3进1").Says("ply 2 of 2")
		w.Restart(time.Minute)
		taps(w.Alice, card, "Previous", "Move", "马8", "马8进7").Says("a variation from move 1")
		card = w.Alice.Moves("c3c4")
		wantTree(t, w.Alice, "b0c2 c6c5 (h9g7 c3c4)")

		card = taps(w.Alice, card, "More", "Promote").Omits("variation")
		wantTree(t, w.Alice, "b0c2 h9g7 (c6c5) c3c4")
		card = taps(w.Alice, card, "Previous", "More", "Delete line").Says("2 moves")
		taps(w.Alice, card, "Yes").Says("ply 1 of 2")
		wantTree(t, w.Alice, "b0c2 c6c5")
		w.Alice.Moves("马8进6").Refuses("leg")
	})
}

func TestAClassWatchesALessonAndTakesCopies(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.Alice.Uploads([]byte(lesson))
		start := w.Alice.Types("/study").Says("中炮入门", "Opening words")
		w.Bob.PressesOn(start, "Next").Refuses("Only its owner")
		fork := taps(w.Alice, start, "Next").Says("炮二平五!", "The central cannon").Offers("① h9→g7 马8进7", "② h7→e7 炮8平5")
		fork.Want(fork.Edited && fork.ID == start.ID, "the one card edited")
		w.Alice.PressesOn(start, "⏭").Says("The central cannon")
		card := taps(w.Alice, fork, "②").Says("Or else\nSame-side cannons")
		card = taps(w.Alice, card, "Main line", "Skip to").Says("The pawn frees", "ply 6 of 6", "Red wins")
		card = taps(w.Alice, card, "More", "Go to", "2. h0→g2 马二进三").Says("ply 3 of 6")

		copied := w.Bob.PressesOn(card, "Copy").Says("Study 2", "bob", "ply 3 of 6").IsPrivate()
		taps(w.Bob, copied, "More", "Delete line", "Yes").Says("ply 2 of 2").IsPrivate()
		wantTree(t, w.Alice, "h2e2 h9g7 (h7e7 h0g2) h0g2 i9h9 i0h0 g6g5")
	})
}

func TestAStudyOpensFromAPositionOrFromMoves(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		const fen = "4k4/R8/1R7/9/9/9/9/9/9/3K5 w - - 0 1"
		card := w.Alice.Types("/study fen=" + fen).Says("Red to move")
		if got := taps(w.Alice, card, "More", "FEN").Text; got != fen {
			t.Errorf("the FEN to copy is %q", got)
		}
		w.Alice.Types("/study fen=" + fen + " moves=b7b9").Says("Red wins").Withholds("Analyze")
		w.Alice.Moves("e9e8").Refuses("")
		w.Alice.Types("/study moves=1. 炮二平五 马8进7 (1... 炮8平5)").Says("ply 2 of 2")
		wantTree(t, w.Alice, "h2e2 h9g7 (h7e7)")
		w.Alice.Types("/study moves=1 炮二平五 马8进7 2 马二进三").Says("ply 3 of 3")
		w.Alice.Types("/study moves=炮二平五 马8进6").Refuses("ply 2")
		w.Alice.Types("/study game=7").Refuses("no game #7")
	})
}

func TestTheMastersMovesAreButtons(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		masters := taps(w.Alice, w.Alice.Types("/study"), "Masters").Says("games (", "scoring").Offers("Games here")
		taps(w.Alice, masters, "炮二平五").Says("中炮", "Masters play").Offers("马8进7", "Games here")
		taps(w.Alice, w.Alice.Types("/study moves="+offBook), "Masters").Says("not in the opening book").Offers("Games here")
	})
}

func TestALongCommentIsPagedAndStaysText(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.Alice.Types("/comment comment=early").Refuses("no study")
		w.Alice.Types("/study moves=h2e2")
		const markup = "@everyone @bob <b>*x*</b> {{.Count}} }{ '); DROP TABLE studies;--\n#1 🔴"
		comments(w.Alice, markup).Says("<b>*x*</b> {{.Count}} }{ '); DROP").Pings()
		comments(w.Alice, "?!").Says("炮二平五?!")
		long := strings.Repeat("当头炮，把马跳。", 200)
		page := comments(w.Alice, long).Says("(4/4)")
		var read string
		for range 3 {
			read, page = page.Text+read, w.Alice.PressesOn(page, "Earlier")
		}
		if got := strings.Count(page.Text+read, "当头炮，把马跳。"); got != 200 {
			t.Errorf("the pages hold %d of 200 sentences", got)
		}
		comments(w.Alice, long+long).Refuses("2000")
		if tree, _ := exported(t, w.Alice); tree.Node(record.Path{0}).Comment != markup+"\n"+long {
			t.Errorf("the export has the comment %q", tree.Node(record.Path{0}).Comment)
		}
		taps(w.Alice, page, "More", "Erase comment", "Yes").Omits("💬")
		comments(w.Alice, "a\x00b\u202ec").Says("💬 abc")
		w.Alice.Uploads([]byte("[Title \"d\x00e\"]\n1. 炮二平五 {f\x00g} *")).HasPicture()
	})
}

func TestAnalysisAddsALineAndPassesTheGate(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		best := taps(w.Carol, w.Carol.Types("/study moves="+offBook), "Analyze").HasPicture().Offers("①", "②", "③")
		best.Want(regexp.MustCompile(`\(Red \d+%\)`).MatchString(best.Text), "winning chances")
		card := taps(w.Carol, best, "②").Says("ply 5 of").Offers("Next")
		taps(w.Carol, card, "Previous")
		best = w.Carol.Types("/analyze").Says("Study 1").Offers("①")

		w.StartGame(w.Alice, w.Bob)
		w.Alternate(w.Alice, w.Bob, offBook)
		w.Carol.PressesOn(best, "①").Refuses("fair play")
		taps(w.Carol, best, "Back", "Analyze").Refuses("fair play")
		watching := w.Dana.Types("/study game=1").Says("ply 4 of 4").Withholds("Analyze").Withholds("Conditional")
		w.Alice.PressesOn(watching, "Copy").IsPrivate().Offers("Conditional")

		w.Alice.Types("/resign")
		taps(w.Dana, watching, "Previous", "Analyze").Offers("①")
	})
}

func TestEveryOtherViewLeadsToAStudy(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Imports("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h5 b7a7 h5c5")
		replay := taps(w.Bob, w.Bob.Types("/replay game=1"), "Next")
		w.Bob.PressesOn(replay, "Study").Says("Study 1", "ply 1 of 9")
		w.Bob.PressesOn(w.Bob.PressesOn(replay, "Next"), "Study").Says("Study 1", "ply 2 of 9")

		review := w.Reply(w.Alice.Send("/review").Await(fake.HasText("Accuracy")))
		taps(w.Alice, review, "车二平七", "Study").Says("Study 2", "ply 8 of 9")

		analysis := w.Alice.PressesOn(replay, "Analyze")
		w.Alice.PressesOn(analysis, "Study").Says("3 lines go on")
		line := w.Alice.PressesOn(analysis, "③")
		played := regexp.MustCompile(`Black: .*`).FindString(line.Text)
		w.Alice.PressesOn(line, "Study").Says("📖", "ply 1 of", played).Want(played != "", "a move")

		puzzle := w.Carol.Types("/puzzle").Withholds("Study")
		taps(w.Carol, puzzle, "Solution", "Study").Says("📖", "🧩").Offers("Next")
	})
}

func TestTheBoardDoesNotTurnBetweenViews(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	w.Alternate(w.Alice, w.Bob, "h2e2 h9g7")
	over := w.Alice.Types("/resign")
	for _, replay := range []world.Reply{w.Bob.Types("/replay"), w.Bob.PressesOn(over, "Replay")} {
		replay = w.Bob.PressesOn(replay, "Next")
		same := func(view world.Reply) { view.Want(bytes.Equal(view.Picture, replay.Picture), "the replay's picture") }
		same(w.Bob.PressesOn(replay, "Study"))
		step := taps(w.Bob, replay, "Analyze", "①")
		facing := "/red"
		if replay.Private() {
			facing = "/black"
		}
		b, _ := step.Button("Study")
		step.Want(strings.HasSuffix(b.Payload, facing), "a board that faces %s", facing)
	}
	card := w.Carol.Types("/study")
	flipped := taps(w.Carol, card, "More", "Flip")
	flipped.Want(!bytes.Equal(flipped.Picture, card.Picture), "a turned board")
}

func TestTypedMovesMeanTheStudyOnlyWhileItIsOpenAndNoGameRunsHere(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		card := w.Alice.Types("/study")
		card = taps(w.Alice, card, "More", "Close")
		w.Alice.Moves("h2e2").Refuses("/play")
		card = taps(w.Alice, card, "Reopen")
		w.Pass(2 * time.Hour)
		w.Alice.Moves("h2e2").Refuses("/play")

		card = taps(w.Alice, card, "相三进五")
		if !w.OnDiscord() {
			card = w.Alice.Types("/move").Says("Study 1").Offers("卒7")
		}
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("h2e2")
		w.WantMoves(1, "h2e2")
		wantTree(t, w.Alice, "h2e2")
		if !w.OnDiscord() {
			w.Alice.AnswerTo(w.Say(w.Alice.Member, world.Club, "卒7进1", fake.ReplyTo(card.Message))).Says("Study 1", "ply 2 of 2")
			w.Bob.AnswerTo(w.Say(w.Bob.Member, world.Club, "卒7进1", fake.ReplyTo(card.Message))).Refuses("Only its owner")
			w.WantMoves(1, "h2e2")
		}
	})
}

func TestAStudyIsFoundAgainUntilItIsDeletedOrItsOwnerForgotten(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		home := w.Alice.InPrivate()
		home.Types("/study moves=h2e2")
		comments(home, "Prepared at home")
		card := taps(w.Alice, w.Alice.Types("/study"), "More", "My studies", "✏️ 1 · 炮二平五")
		card.Says("Study 1", "Prepared at home").Want(!card.Private() && card.Room == world.Club, "a card in the channel")

		elsewhere := w.Bob.In(fake.Room{Server: "elsewhere"})
		own := elsewhere.Types("/study")
		copyButton, _ := card.Button("Copy")
		elsewhere.AnswerTo(w.PressButton(w.Bob.Member, own.Message, copyButton)).IsPrivate().Omits("Prepared")

		doomed := w.Alice.Types("/study moves=c3c4")
		taps(w.Alice, doomed, "More", "Delete study", "Yes").Says("is deleted")
		w.Alice.Imports("h2e2 h9g7")
		w.Alice.Types("/study")
		w.Alice.PressesOn(w.Alice.Types("/forget"), "orget")
		w.Bob.PressesOn(card, "Copy").Refuses("no longer here")
		if bytes.Contains(w.Stored(), []byte("Prepared at home")) {
			t.Error("a forgotten member's comment is still stored")
		}
	})
}
