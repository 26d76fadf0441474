package library_test

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/feature/library/catalog"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

var elsewhere = fake.Room{Server: "elsewhere"}

func pgn(red, black, date, result, moves string) string {
	return fmt.Sprintf("[Event \"全國象棋個人錦標賽\"]\n[Date %q]\n[Red %q]\n[Black %q]\n[Result %q]\n%s %s\n\n", date, red, black, result, moves, result)
}

// masters has ten wins by one player with 飞相局, from 1971 to 1980, and a loss as Black in 1960.
func masters() (file string) {
	for year := 1971; year <= 1980; year++ {
		file += pgn("上海 胡榮華", "柳大華", strconv.Itoa(year), "1-0", "g0e2 h7d7 h0g2 h9g7 i0h0")
	}
	return file + pgn("楊官璘", "胡榮華", "1960", "1-0", "h2e2 {@everyone 好棋} h9g7 h0g2 b9c7")
}

func operatorLoads(w *world.World, file string) {
	w.T.Helper()
	loader := catalog.Loader{DB: w.DB, Name: "masters", Refuse: func(_ string, err error) { w.T.Error(err) }, Notice: func(string, record.Notice) {}}
	if err := loader.Read(w.T.Context(), "masters.pgn", strings.NewReader(file)); err != nil {
		w.T.Fatal(err)
	}
}

func searches(p world.Person, typed string) world.Reply {
	p.World.T.Helper()
	return p.Types("/library", fake.Option("query", typed))
}

func adds(p world.Person, name, file string) world.Reply {
	p.World.T.Helper()
	return p.Types("/library", fake.Attach("file", name, []byte(file)))
}

func count(w *world.World, rows string) (n int) {
	w.Read(func(tx *store.Tx) (err error) {
		n, err = store.Value[int](tx, "SELECT COUNT(*) FROM "+rows)
		return err
	})
	return n
}

func awaitJobs(w *world.World) {
	w.T.Helper()
	w.Until("the library's jobs", func() bool { return count(w, "jobs WHERE kind LIKE 'library-%'") == 0 })
}

func speakEnglish(w *world.World, room fake.Room) {
	w.Write(func(tx *store.Tx) error {
		return tx.Save(&store.Server{Platform: w.Name, OutsideID: w.Place(room).Server, Language: "en"})
	})
}

func forgets(p world.Person) {
	p.World.T.Helper()
	question := p.Types("/forget")
	p.PressesOn(question, question.Buttons[0].Label)
	awaitJobs(p.World)
}

// withPayload returns a message whose first button carries something else.
func withPayload(on world.Reply, payload string) world.Reply {
	on.Buttons = slices.Clone(on.Buttons[:1])
	on.Buttons[0].Payload = payload
	return on
}

func pressesFirst(p world.Person, on world.Reply) world.Reply {
	p.World.T.Helper()
	return p.PressesOn(on, on.Buttons[0].Label)
}

func TestASearchHasPagesAndAPlayersPageAcrossARestart(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types("/library").Says("empty")
		operatorLoads(w, masters())
		w.Alice.Types("/library").Says("11 games").Offers("Latest")
		first := searches(w.Alice, "胡荣华 飞相局").Says("10 games", "page 1 of 2", "1. 上海 胡榮華 1–0 柳大華", "1980", "Elephant Opening").Omits("楊官璘")
		long := searches(w.Bob, "胡荣华 柳大华 全国象棋个人锦标赛").Says("10 games")
		w.Restart(time.Hour)

		w.Alice.PressesOn(first, "▶").Says("page 2 of 2", "10. ", "1971").Omits("1980").Withholds("▶")
		w.Bob.PressesOn(long, "▶").Says("page 2 of 2")
		page := w.Alice.PressesOn(searches(w.Alice, "胡榮華"), "Player").Says("1960–1980", "+10 =0 −1 (91%)", "As Black · 1 game", "Screen Horses")
		w.Alice.PressesOn(page, "🔴Elephant").Says("10 games")
		searches(w.Alice, "1/2-1/2").Refuses("No game was found")
		searches(w.Alice, "lost").Refuses("go with a player")
		searches(w.Alice, "@everyone ' OR 1=1 --").Pings().Omits("11 games")
		searches(w.Alice, strings.Repeat("棋", 400)).Refuses("too long")
	})
}

func TestALongSearchIsNotShownOutsideItsServer(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		speakEnglish(w, elsewhere)
		operatorLoads(w, masters())
		long := searches(w.Bob, "胡荣华 柳大华 全国象棋个人锦标赛").Says("10 games")
		stranger := w.Dana.In(elsewhere)
		pressesFirst(stranger, withPayload(stranger.Types("/library"), "1:lib:0:1:")).Says("expired")
		pressesFirst(w.Alice, withPayload(w.Alice.Types("/library"), "1:lib:0:1:")).Says("10 games")
		w.Bob.PressesOn(long, "▶").Says("page 2 of 2")
	})
}

func TestAPlayersPageCountsEachGameUnderOneOpening(t *testing.T) {
	w := world.New(t, "discord")
	operatorLoads(w, masters())
	w.Alice.PressesOn(searches(w.Alice, "杨官璘"), "Player").Says("As Red · 1 game", "Central Cannon · 1 game").Omits("Screen Horses")
	w.Alice.PressesOn(searches(w.Alice, "胡荣华 1960"), "Player").Says("Central Cannon vs Screen Horses · 1 game").Omits("Central Cannon · ")
}

func TestAListKeepsTheYearOfALongEventAndCountsNoResultsThatItLacks(t *testing.T) {
	w := world.New(t, "discord")
	operatorLoads(w, "[Event \"The Harbour Club Open Championship 1997\"]\n[Date \"1997\"]\n[Red \"Ann\"]\n[Black \"Ben\"]\nh2e2 *\n")
	searches(w.Alice, "Ann").Says("Ann vs Ben", "1997 · The Harbour Club").Omits("Red won")
}

func TestAPositionFindsItsGamesAndThoseOfItsMirrorImage(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		operatorLoads(w, masters())
		mirrored := world.PositionAfter(t, "b2e2", "b9c7")
		found := w.Alice.Types("/library", fake.Option("fen", mirrored.FEN())).Says("This position", "1 game", "楊官璘", "annotated")
		if press := found.Buttons[0].Payload; !strings.HasPrefix(press, "1:study:") || !strings.HasSuffix(press, ":library/2") {
			t.Errorf("the game's button carries %+v", press)
		}
		searches(w.Alice, "1960 "+mirrored.FEN()+" 杨官璘").Says("1 game")
		w.Alice.Types("/library", fake.Option("fen", "9/9 w")).Refuses("FEN")

		reached := func(moves ...string) world.Reply {
			key := catalog.PositionKey(world.PositionAfter(t, moves...))
			return pressesFirst(w.Alice, withPayload(found, "1:reached:0:0:"+strconv.FormatUint(key, 36)))
		}
		reached("c0e2").Says("10 games", "Red won 10").Offers("▶")
		reached("e0e1").Says("No game in the library reached")
	})
}

func TestAnAdminsCollectionIsHiddenFromOtherServersAndCanBeRemoved(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		speakEnglish(w, elsewhere)
		adds(w.Alice, "ours.pgn", masters()).Refuses("admin")
		adds(w.Dana, "ours.pgn", masters()+pgn("a", "b", "", "*", "h2e2 h9h8")).Says("11 added, 0 already there, 1 refused", "game 12", "ply 2")
		w.Dana.PressesOn(adds(w.Dana, "again.pgn", masters()).Says("0 added, 11 already there"), "Latest games").Says("All games · 11 games")
		adds(w.Dana, "photo.pdf", "%PDF-1.7\n").Says("0 added", "no game").Withholds("Latest")
		w.Restart(time.Minute)

		guesses := w.Alice.PressesOn(searches(w.Alice, "胡荣华").Says("11 games"), "Guess")
		theirs := w.Dana.In(elsewhere)
		searches(theirs, "胡荣华").Refuses("No game")
		adds(theirs, "theirs.pgn", pgn("a", "b", "", "1-0", "h2e2")).Says("1 added")
		foreign := theirs.Types("/library").Says("1 game", "theirs.pgn").Omits("ours")
		pressesFirst(theirs, withPayload(foreign, guesses.Buttons[0].Payload)).Says("not in the library here")
		pressesFirst(theirs, withPayload(foreign, "1:lib-remove:1:0:")).Says("has been removed")

		w.Alice.Types("/library").Says("ours.pgn · 11 games").Omits("again").Withholds("Remove")
		question := w.Dana.PressesOn(w.Dana.Types("/library"), "Remove ours.pgn").Says("11 games")
		pressesFirst(w.Alice, withPayload(guesses, "1:lib-remove:1:0:")).Says("admin")
		w.Dana.PressesOn(w.Dana.PressesOn(question, "Yes").Says("ours.pgn has been removed"), "Back").Says("empty")
		searches(w.Alice, "胡荣华").Refuses("No game")
		awaitJobs(w)
		if games, segments := count(w, "library_games"), count(w, "library_segments"); games != 1 || segments != 1 {
			t.Errorf("%d games and %d segments are left, want the other server's one", games, segments)
		}
	})
}

func TestAPrivateChatHasLessRoomAndIsForgotten(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		var file strings.Builder
		for i := range 1001 {
			file.WriteString(pgn(fmt.Sprint("Wilhelmina ", i), "b", "", "1-0", "h2e2"))
		}
		alice := w.Alice.InPrivate()
		adds(alice, "diary.pgn", file.String()).Says("1000")
		if games := count(w, "library_games"); games != 1000 {
			t.Errorf("%d games were added", games)
		}
		pressesFirst(alice, alice.PressesOn(searches(alice, "Wilhelmina 全国象棋个人锦标赛 1-0"), "🎯")).HasPicture()
		forgets(w.Alice)
		if stored := w.Stored(); bytes.Contains(stored, []byte("Wilhelmina")) || bytes.Contains(stored, []byte("diary")) || count(w, "library_guesses") > 0 {
			t.Error("something of the private library is left")
		}
	})
}

func TestAServersFinishedGamesAreSearchedUntilVoidedOrForgotten(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		speakEnglish(w, elsewhere)
		for _, moves := range []string{"g0e2 h7d7", "h2e2 h7e7"} {
			w.StartGame(w.Alice, w.Bob)
			w.Alternate(w.Alice, w.Bob, moves)
			searches(w.Carol, world.PositionAfter(t, strings.Fields(moves)...).FEN()).Refuses("No game")
			w.Bob.Types("/resign")
		}
		w.Restart(time.Minute)
		awaitJobs(w)
		found := searches(w.Carol, "alice won 飞相局 2026").Says("1 game", "alice 1–0 bob", "#1")
		if press := found.Buttons[0].Payload; !strings.HasSuffix(press, ":1:0:game/0") {
			t.Errorf("the game's button carries %+v", press)
		}
		pressesFirst(w.Bob, w.Bob.PressesOn(searches(w.Bob, "me lost").Says("2 games"), "Guess")).Says("🔴alice vs ⚫bob", "what did Black play?")
		searches(w.Carol.In(elsewhere), "alice").Refuses("No game")

		w.Dana.Types("/void game=2")
		awaitJobs(w)
		searches(w.Carol, "bob").Says("1 game").Omits("#2")
		forgets(w.Alice)
		searches(w.Carol, "alice").Refuses("No game")
		searches(w.Carol, "bob").Says("1 game").Omits("alice")
	})
}

func TestGuessingIsScoredAgainstTheGameByTypingOrTapping(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		operatorLoads(w, masters())
		choice := w.Alice.PressesOn(searches(w.Alice, "胡荣华 1980"), "Guess")
		start := w.Alice.PressesOn(choice, "1. ").HasPicture().Says("Move 1: what did Red play?")
		w.Alice.Moves("马八进六").Refuses("马八进六")
		w.Alice.Moves("相七进五").Says("✅", "相三进五", "The reply: 炮8平4", "1 of 1")
		w.Restart(time.Minute)

		second := w.Alice.PressesOn(start, "Skip").Says("Move 2", "1 of 1")
		pressesFirst(w.Bob, withPayload(searches(w.Bob, "1960"), "1:guess-skip:1:2:")).Says("not guessing")
		third := w.Alice.PressesOn(w.Alice.PressesOn(second, "马八"), "马八进七").Says("❌", "The game went 马二进三", "1 of 2 (50%)")
		w.Alice.PressesOn(third, "Skip").Says("车一平二", "That is the end", "1 of 3").Offers("Study")
		w.Alice.Moves("炮二平五").Refuses("not guessing")

		asBlack := pressesFirst(w.Bob, w.Bob.PressesOn(searches(w.Bob, "胡荣华 1960"), "Guess")).Says("what did Black play?")
		w.Bob.PressesOn(w.Bob.PressesOn(asBlack, "Other side").Says("Move 2: what did Red play?"), "Stop").Says("That is the end")
	})
}

func TestAGameOpensOnTheStudyBoardWithItsComments(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		operatorLoads(w, masters())
		found := searches(w.Alice, world.PositionAfter(t, "h2e2").FEN())
		pressesFirst(w.Alice, found).HasPicture().Says("楊官璘", "好棋").Pings()
	})
}

func TestASearchMayBeInAnyLanguage(t *testing.T) {
	w := world.New(t, "telegram")
	operatorLoads(w, masters()+pgn("Đỗ Thắng", "Mỹ", "2020", "0-1", "c3c4"))
	for typed, found := range map[string]string{
		"phi tượng": "10 games", "phi tuong cuoc": "10 games", "left cross-palace cannon": "10 games", "Bình phong mã": "1960",
		"Đỗ Thắng": "2020", "Mỹ đen thắng": "2020", "Mỹ thua": "No game", "đen thắng": "2020",
	} {
		searches(w.Alice, typed).Says(found)
	}
}

func TestAPlayersOpeningIsHeadedInTheirLanguage(t *testing.T) {
	w := world.New(t, "discord")
	operatorLoads(w, masters())
	for _, c := range []struct{ language, page, side string }{{"zh-Hans", "棋手", "红"}, {"zh-Hant", "棋手", "紅"}, {"vi", "kỳ thủ", "Đỏ"}} {
		w.Alice.Types("/settings setting=language value=" + c.language)
		page := w.Alice.PressesOn(searches(w.Alice, "胡榮華"), c.page)
		w.Alice.PressesOn(page, "🔴").Says("胡榮華 "+c.side+" A", "10 ").Omits("red")
	}
}

func TestAMemberWhoseNameIsASearchWordFindsTheirOwnGames(t *testing.T) {
	w := world.New(t, "discord")
	for _, name := range []string{"Red", "1999", "The Red Dragon"} {
		operatorLoads(w, pgn(name, "Opponent of "+name[:1], "2020.01.01", "0-1", "1. h2e2 h9g7"))
		searches(w.Person(fake.Member{Name: name}), "me").Says("Opponent of " + name[:1])
	}
}
