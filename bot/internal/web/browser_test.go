//go:build browser

package web_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/browser"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/store"
)

// visit has a person open a message's board on a phone.
func (s *site) visit(phone browser.Phone, who world.Person, on world.Reply) browser.Phone {
	s.T.Helper()
	return phone.Open("http://" + s.listen + "/#" + s.ticket(who, on)).Fits()
}

// newCard has a person give a command, and returns the card that it posts. The last
// thing shown may be another: a board that a phone has left gets its overdue edit.
func (s *site) newCard(who world.Person, line string) world.Reply {
	s.T.Helper()
	before, action := s.History(), who.Send(line)
	isNew := func(m fake.Message) bool {
		_, hasDoor := m.Button("👆")
		return hasDoor && !slices.ContainsFunc(before, func(old fake.Message) bool { return old.ID == m.ID })
	}
	return s.Reply(action.Await(isNew))
}

func TestBrowserAGameAgainstTheBot(t *testing.T) {
	s := newSite(t, "discord")
	phone := s.visit(browser.Start(t).Phone(), s.Alice, s.Alice.Types("/play level=1 time=10+5"))
	phone.Count("[data-point]", 90).Says("Your move").Says("10:00").Until(`location.hash === ""`)
	phone.Touch("h2").Count(".dot", 11).Count(".corners", 1).Has("e2", "炮二平五").Screenshot("game-held")
	phone.Touch("h2").Count(".dot", 0)
	phone.Touch("b0", "d1").Says("leg").Screenshot("illegal")
	phone.Move("h2e2").Has("e2", "Red cannon").Count(".moves button", 2).Says("Your move")
	phone.Drag("h0", "h5").Says("That is illegal").Has("h0", "Red horse").Drag("h0", "g2").Count(".moves button", 4).Screenshot("game")
	phone.Press("Previous").Press("Previous").Has("h0", "Red horse").Touch("a5").Has("g2", "Red horse")

	phone.Press("Hint").Count(".arrow.best", 1).Screenshot("hint").Press("Close").Count(".arrow", 0)
	phone.Press("Undo").Count(".moves button", 2)
	phone.Press("More").Screenshot("menu").Press("Type a move").Type("炮九进一").Until(`document.querySelector(".toast").innerText`).Screenshot("refused")
	phone.Press("More").Press("Type a move").Type("horse b0 c2").Count(".moves button", 4).Says("Your move")

	browser.Value[bool](phone, `!document.querySelector("[data-point=e0]").focus()`)
	phone.Keys(strings.Repeat(kb.ArrowLeft, 4)+"\r"+kb.ArrowUp+"\r").Count(".moves button", 6).Has("a1", "Red chariot")
	phone.Reload()
	phone.Has("a1", "Red chariot").Press("More").Press("Flip").Until(`document.querySelector("[data-point]").dataset.point === "i0"`)
	phone.Press("Resign").Screenshot("resign").Press("Resign now").Says("resigned").Screenshot("over")
	s.Await(fake.HasText("resigned"))
	phone.Press("Rematch").Count(".moves button", 1).Says("Your move").Fits()
	if moves := strings.Fields(world.MovesOf(s.Game(1))); moves[0]+moves[2]+moves[4] != "h2e2b0c2a0a1" || !s.HasGame(2) {
		t.Errorf("the game went %v", moves)
	}
}

func TestBrowserAGameBetweenMembers(t *testing.T) {
	s := newSite(t, "telegram")
	s.Bob.Shown = `<img src=x onerror="throw 1">`
	chromium, challenge := browser.Start(t), s.Alice.Types("/challenge time=3+2")
	alice, bob := s.visit(chromium.Phone(), s.Alice, challenge), s.visit(chromium.Phone(), s.Bob, challenge)
	alice.Screenshot("challenge").Press("Time").Screenshot("times").Press("10 min + 5").Says("10 minutes")
	bob.Says("10 minutes").Press("Accept").Says("queue")
	alice.Says(`<img src=x`).Count("img", 0).Until(`/09:5\d/.test(document.querySelector(".bottom .clock").innerText)`)

	bob.Touch("h9", "g7").Says("queued").Has("h9", "Black horse").Screenshot("queued")
	alice.Move("h2e2").Has("g7", "Black horse")
	// A queued move that turns out to be illegal is dropped.
	bob.Touch("i9", "i5").Says("queued")
	alice.Move("e2e6")
	bob.Says("Your move").Has("i9", "Black chariot")
	s.WantMoves(1, "h2e2 h9g7 e2e6")

	carol := s.visit(chromium.Phone(), s.Carol, s.Reply(s.Card(1, world.Club))).Count(".moves button", 3).Count(".panel button", 0)
	carol.Touch("g7").Count(".dot", 0).Screenshot("onlooker")
	bob.Move("g7e6")
	carol.Has("e6", "Black horse")

	alice.Says("Your move").Press("Draw")
	bob.Says("alice offers a draw").Screenshot("offer").Press("Decline")
	alice.Says("declined")
	s.Stop()
	alice.Says("connection has dropped").Move("h0g2").Has("g2", "Red horse").Screenshot("offline")
	s.Start()
	bob.Has("g2", "Red horse").Press("Draw")
	alice.Press("Accept").Says("Draw")
	s.WantResult(1, game.Drawn, game.Agreed)
	bob.Press("Rematch")
	alice.Says("would like a rematch").Press("Rematch").Says("queue")
	bob.Says("Your move")

	s.Pass(24 * time.Hour)
	bob.Reload()
	bob.Says("press “Touch board”").Screenshot("expired")
}

func TestBrowserAMoveThatCrossesAChangeIsTakenBack(t *testing.T) {
	s := newSite(t, "discord")
	// This phone's presses wait until they are let through.
	const slow = `const send = fetch, gate = new Promise(open => window.letThrough = open);
		window.fetch = async (address, init) => { if (address.endsWith("press")) await gate; return send(address, init); }`
	phone := s.visit(browser.Start(t).Phone(slow), s.Alice, s.StartGame(s.Alice, s.Bob))
	// Nor is a move that was queued behind it played in its place.
	phone.Move("b2e2").Has("e2", "Red cannon").Touch("b0", "c2").Says("queued")
	s.Bob.Types("/draw")
	browser.Value[bool](phone, "!letThrough()")
	phone.Says("was not played").Has("b2", "Red cannon").Says("Your move").Count(".queued", 0)
	s.WantMoves(1, "")

	phone.Reload()
	phone.Move("h2e2").Has("e2", "Red cannon")
	s.Alice.Moves("g3g4")
	browser.Value[bool](phone, "!letThrough()")
	phone.Says("was not played").Has("h2", "Red cannon").Has("g4", "Red pawn")
	s.WantMoves(1, "g3g4")

	// A member who confirms each move does so here too.
	s.Bob.Moves("h9g7")
	s.World.Write(func(tx *store.Tx) error { return tx.Exec("UPDATE members SET confirm_moves = TRUE") })
	phone.Move("h2e2").Says("Confirm").Has("e2", "Red cannon").Screenshot("confirm").Press("Back").Has("h2", "Red cannon")
	phone.Move("b2e2").Press("Confirm").Count(".moves button", 3)
	s.WantMoves(1, "g3g4 h9g7 b2e2")
}

func TestBrowserAVoteAStudyAndASetUp(t *testing.T) {
	s := newSite(t, "discord")
	chromium := browser.Start(t)
	phone := s.visit(chromium.Phone(), s.Carol, s.Dana.Types("/vote level=1"))
	phone.Move("h2e2").Says("1 vote").Count(".arrow", 1).Has("h2", "Red cannon").Screenshot("vote")
	s.Pass(10 * time.Minute)
	phone.Has("e2", "Red cannon").Count(".moves button", 2)

	card := s.newCard(s.Alice, "/study moves=h2e2 h9g7 h0g2")
	s.visit(phone, s.Alice, card).Count(".moves button", 3).Screenshot("study")
	phone.Press("Previous").Press("Previous").Has("h9", "Black horse").Move("h7e7").Says("🔀").Count(".moves button", 2)
	phone.Press("Comment").Type("<b>顺炮</b> & more").Says("<b>顺炮</b> & more").Count("main b", 0).Screenshot("comment")
	onlooker := s.visit(chromium.Phone(), s.Bob, card).Says("<b>顺炮</b>").Touch("b0").Count(".dot", 0)
	phone.Press("Previous").Count(".arrow", 2).Screenshot("branches").Press("① ").Has("g7", "Black horse")
	onlooker.Has("g7", "Black horse").Press("PGN").Until(`document.querySelector("textarea")?.value.includes("顺炮")`).Screenshot("export")
	phone.Press("Analyze").Count(".arrow", 3).Screenshot("study-analysis")

	s.visit(phone.Open("about:blank"), s.Alice, s.newCard(s.Alice, "/setup")).Screenshot("editor-empty")
	phone.Tap("[data-piece=K]").Touch("e0").Tap("[data-piece=k]").Touch("d9").Tap("[data-piece=R]").Touch("a0", "i5").Tap("[data-piece=R]")
	phone.Drag("a0", "a8").Drag("i5", ".panel").Has("i5", "empty").Touch("a8", "b8").Has("b8", "Red chariot").Says("Analyze").Screenshot("editor")
	phone.Until(`document.querySelector("main").ariaBusy === "false"`).Press("Play").Says("Your move").Has("b8", "Red chariot")
	s.Await(fake.HasText("3k5/1R7/9/9/9/9/9/9/9/4K4 w"))
}

func TestBrowserAReviewAndEveryExercise(t *testing.T) {
	s := newSite(t, "discord")
	game := s.Alice.Imports("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 h0h7 h9h7 b0c2 h7h3")
	phone := s.visit(browser.Start(t).Phone(), s.Alice, game).Press("Review").Says("Accuracy").Fits().Screenshot("review")
	phone.Press("First mistake").Until(`document.querySelector(".moves [aria-current=true]").innerText.includes("车二进七")`)
	phone.Press("Previous").Press("Previous").Press("Next mistake").Says("Better").Press("Previous").Press("Previous")
	phone.Tap(".moves .blunder").Says("Better").Screenshot("review-mistake")
	phone.Press("Previous").Count(".arrow.best", 1).Count(".arrow.mistake", 1).Says("Best:").Screenshot("review-best")
	phone.Press("Analyze").Count(".arrow", 3).Says("Red to move").Screenshot("analysis").Press("Close")
	phone.Tap(".graph").Until(`document.querySelector(".moves [aria-current=true]").innerText.includes("车一平二")`)
	phone.Press("More").Press("Go to the end").Press("Retry Red").Move("h0h7").Says("Try another").Screenshot("retry").Has("h0", "Red chariot")
	phone.Press("answer").Says("Better")

	s.visit(phone, s.Alice, s.Alice.PressesOn(s.Alice.Types("/replay"), "Guess")).Move("h2e2").Has("g7", "Black horse").Screenshot("guess")

	s.visit(phone, s.Alice, s.newCard(s.Alice, "/learn")).Screenshot("learn").Press("Hint").Count(".arrow", 1).Screenshot("learn-hint")
	hinted := s.open(s.Alice, s.newCard(s.Alice, "/learn")).press("Hint").Board.Arrows[0].Move
	phone.Move(hinted).Says("✅").Press("Next")
	phone.Until(`document.querySelector("main[data-moves=true]")`)

	s.visit(phone, s.Alice, s.newCard(s.Alice, "/puzzle kind=daily")).Screenshot("puzzle").Press("Hint").Count(".held", 1)
	for i, move := range collection.Daily(s.Now().Unix() / 86400).Solution {
		if i%2 == 0 {
			phone.Move(move.String())
		}
	}
	phone.Says("solves it").Screenshot("solved")

	s.Dana.Types("/problem fen=4k4/9/R8/1R7/9/9/9/9/p8/3K5 w solution=a7a8 a1b1 b6b9")
	s.visit(phone, s.Alice, s.Reply(s.Await(fake.HasText("set by dana")))).Move("a7a8").Has("b1", "Black pawn").Move("b6b9")
	s.Await(fake.HasText("set by dana"), fake.HasText("alice"))
}

func TestBrowserEveryLanguageFitsAPhoneAndADesktop(t *testing.T) {
	s := newSite(t, "discord")
	phone := browser.Start(t).Phone()
	card := s.StartGame(s.Alice, s.Bob, "time=10+5")
	s.Alternate(s.Alice, s.Bob, "h2e2 h9g7 h0g2 i9h9 e2e6 g7e6 b2e2 a9a8 e2e6 a8d8")
	for i, c := range []struct{ language, pieces, says string }{
		{"zh-Hans", "characters", "轮到你走"}, {"zh-Hant", "characters", "輪到你走"}, {"vi", "letters", "Đến lượt bạn"}, {"en", "silhouettes", "Your move"},
	} {
		s.World.Write(func(tx *store.Tx) error {
			return tx.Exec("UPDATE members SET language = $1, pieces = $2", c.language, c.pieces)
		})
		phone.Wear([]string{"light", "dark"}[i%2])
		s.visit(phone, s.Alice, card).Says(c.says).Until("document.documentElement.lang === %s", c.language).Touch("e6").Screenshot("language-" + c.language)
	}
	phone.Resize(1280, 720)
	phone.Fits().Screenshot("desktop").Resize(640, 360)
	phone.Fits().Screenshot("landscape")
}

// telegramApp stands in for the app's side of the bridge. It notes what it is told, and answers a question about its size.
const telegramApp = `window.told = [];
	window.TelegramWebviewProxy = { postEvent(type, data) {
		told.push(type + " " + data);
		if (type === "web_app_request_viewport") Telegram.WebView.receiveEvent("viewport_changed", {height: 560, is_state_stable: true, is_expanded: true});
	}}`

func TestBrowserTheMiniApp(t *testing.T) {
	s := newSite(t, "telegram")
	s.Configure(func(settings *fake.Settings) { settings.MainApp = true })
	s.Restart(0)
	phone := browser.Start(t).Phone(telegramApp)
	launch := func(query, initData string) {
		fragment := url.Values{"tgWebAppData": {initData}, "tgWebAppVersion": {"8.0"}, "tgWebAppThemeParams": {`{"bg_color":"#17212b"}`}}
		phone.Open("http://" + s.listen + "/?" + query + "#" + fragment.Encode())
	}
	inGroup := "tgWebAppStartParam=" + startOf(s.door(s.StartGame(s.Alice, s.Bob).Message))
	launch(inGroup, s.initData(s.Alice, s.Now()))
	phone.Move("h2e2").Count(".moves button", 1).Screenshot("mini-app")
	phone.Until(`document.documentElement.dataset.theme === "dark" && document.querySelector("main").offsetHeight === 560`)
	for _, told := range []string{"web_app_ready", "web_app_expand", `"allow_vertical_swipe":false`, "web_app_trigger_haptic_feedback"} {
		phone.Until("told.join().includes(%s)", told)
	}
	browser.Value[bool](phone, `!Telegram.WebView.receiveEvent("theme_changed", {theme_params: {bg_color: "#ffffff"}})`)
	phone.Until(`document.documentElement.dataset.theme === "light"`)
	browser.Value[bool](phone, `!Telegram.WebView.receiveEvent("visibility_changed", {is_visible: false})`)
	s.Bob.Moves("h9g7")
	s.Await(fake.HasText("马8进7"), fake.Pings(s.Alice.Member))
	browser.Value[bool](phone, `!Telegram.WebView.receiveEvent("visibility_changed", {is_visible: true})`)
	phone.Has("g7", "Black horse")
	// The app keeps the launch data across a reload, however old it has grown.
	s.Pass(2 * time.Hour)
	phone.Reload()
	phone.Has("e2", "Red cannon")
	launch(inGroup, s.initData(s.Bob, s.Now().Add(-2*time.Hour)))
	phone.Says("no longer works")

	launch("start="+startOf(s.door(s.Bob.InPrivate().Types("/play level=1").Message)), s.initData(s.Bob, s.Now()))
	phone.Move("h2e2").Count(".moves button", 2)
}
