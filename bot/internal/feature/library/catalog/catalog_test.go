package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

type library struct {
	*testing.T
	db *store.DB
}

func newLibrary(t *testing.T) library {
	t.Parallel()
	return library{t, testdb.Open(t)}
}

func (l library) loader(name string) *Loader {
	return &Loader{DB: l.db, Name: name, Refuse: func(string, error) {}, Notice: func(string, record.Notice) {}}
}

func counts(l *Loader) string { return fmt.Sprint(l.Added, l.AlreadyThere, l.Refused) }

func (l library) load(file, content, want string) {
	l.Helper()
	loader := l.loader("classics")
	if err := loader.Read(l.Context(), file, strings.NewReader(content)); err != nil || counts(loader) != want {
		l.Fatalf("added, already there and refused are %s, %v; want %s", counts(loader), err, want)
	}
}

// found returns the games of a search, in a list's order.
func (l library) found(typed string) (games []Game, err error) {
	err = l.db.Read(l.Context(), func(tx *store.Tx) error {
		hits, err := Search(tx, Operator, typed)
		for _, hit := range hits.Newest(1000) {
			g, failure := Find(tx, Operator, hit.ID)
			games, err = append(games, g), errors.Join(err, failure)
		}
		return err
	})
	return games, err
}

func (l library) wantCount(typed string, want int) {
	l.Helper()
	if games, err := l.found(typed); len(games) != want || err != nil {
		l.Errorf("%q finds %d games, %v; want %d", typed, len(games), err, want)
	}
}

func pgn(red, black, date, event, result, moves string, tags ...string) string {
	return fmt.Sprintf("[Event %q]\n[Date %q]\n[Red \"%s\"]\n[Black \"%s\"]\n[Result %q]\n%s\n%s %s\n\n",
		event, date, red, black, result, strings.Join(tags, "\n"), moves, result)
}

func randomGame(seed uint64, plies int) *engine.Game {
	random, game := rand.New(rand.NewPCG(seed, 0)), engine.NewGame(engine.Start())
	for moves := game.Position().LegalMoves(); game.Plies() < plies && len(moves) > 0; moves = game.Position().LegalMoves() {
		_ = game.Play(moves[random.IntN(len(moves))])
	}
	return game
}

func movesOf(game *engine.Game) string { return strings.Join(game.Names(engine.ICCS), " ") }

func randomGames(count int) string {
	var file strings.Builder
	for i := range count {
		file.WriteString(pgn(fmt.Sprint("red ", i), "black", "", "", "1-0", movesOf(randomGame(uint64(i), 12))))
	}
	return file.String()
}

func TestSearchesAsPlayersTypeThem(t *testing.T) {
	l := newLibrary(t)
	l.load("橘中秘/卷一.pgn", pgn("胡榮華", "楊官璘", "1960年11月3日", "全國象棋個人賽", "1-0", "g0e2 h7d7", `[Round "a"]`)+
		pgn("上海胡榮華", "廣東 呂欽", "19850102", "第05屆五羊盃", "1/2-1/2", "h2e2 h9g7", `[Round "b"]`, `[ECCO "C45"]`)+
		pgn("楊官璘", "上海 胡榮華", "12/31/1989", "五羊盃", "0-1", "c0e2 c6c5", `[Round "c"]`)+
		pgn("Nguyễn Thành Bảo", "趙　冬", "", "2009 World Championship", "0-1", "h2e2 h7e7", `[Round "d"]`)+
		pgn("", "", "", "順砲橫車破直車", "*", "e0e1", `[Round "e"]`), "5 0 0")
	position := func(moves string) string {
		game := engine.NewGame(engine.Start())
		for move := range strings.FieldsSeq(moves) {
			if err := game.PlayText(move); err != nil {
				t.Fatal(err)
			}
		}
		return PositionWord(PositionKey(game.Position()))
	}
	for typed, want := range map[string]string{
		"": "dcbae", "胡荣华": "cba", "胡榮華": "cba", "上海 胡荣华": "cb", "上海胡荣华": "cb", "荣华": "cba", "胡华": "", "赵冬": "d",
		"nguyen thanh": "d", "ＷＯＲＬＤ": "d", "五羊杯": "cb", "第5届": "b", "100%": "",
		"胡荣华 杨官璘": "ca", "杨官璘 vs 胡荣华": "ca", "胡荣华对杨官璘": "ca", "胡荣华，吕钦": "b",
		"胡荣华 飞相局": "ca", "胡荣华的飞相局": "ca", "胡榮華飛相局": "ca", "胡荣华 执红 飞相": "a", "胡荣华 black": "c",
		"胡荣华 胜": "ca", "杨官璘 负": "ca", "杨官璘 won": "", "胡荣华胜杨官璘": "ca", "杨官璘胜胡荣华": "",
		"1-0": "a", "黑胜": "dc", "black wins": "dc", "1/2-1/2": "b", "和棋": "b",
		"1960": "a", "1985年": "b", "1980s": "cb", "1980年代": "cb", "1960-1985": "ba", "1989-": "dc", "-1985": "ba", "胡荣华1960年": "a",
		"c45": "b", "C4": "b", "C40-C44": "", "B00-D55": "db", "屏风马": "b", "中炮": "db", "screen horses": "b", "Elephant Opening 1989": "c", "顺手炮": "d",
		"橘中秘": "e", "橫車破直車": "e", "classics": "e",
		position("g0e2"): "ca", position("b2e2 b9c7"): "b", position("h2e2") + " 吕钦": "b", position("h2e2 b9c7"): "",
	} {
		games, err := l.found(typed)
		var got string
		for _, g := range games {
			got += g.Tags["Round"]
		}
		if got != want || err != nil {
			t.Errorf("%q finds %q, %v; want %q", typed, got, err, want)
		}
	}
	for typed, want := range map[string]error{"执黑": ErrNoPlayer, "won 1985": ErrNoPlayer, "%_'": ErrNoWords, strings.Repeat("棋", 40): ErrTooManyTerms} {
		if _, err := l.found(typed); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", typed, err, want)
		}
	}
}

func TestNamesAreFoundInOtherSpellings(t *testing.T) {
	l := newLibrary(t)
	l.load("a.pgn", pgn("LI JianGuo", "Søren Holm", "", "", "1-0", "h2e2")+pgn("Li Jian Guo", "Michal Weiß", "", "", "1-0", "b2e2")+
		pgn("Li Jian", "Michał Weiss", "", "", "1-0", "c3c4"), "3 0 0")
	for typed, want := range map[string]int{
		"Li Jian Guo": 2, "li jianguo": 2, "Li Jian-Guo": 2, "jianguo li": 2, "li jian": 2, "Li Jian Hua": 0,
		"soren": 1, "Soeren holm": 1, "søren": 1, "michal weiss": 2, "Michał Weiß": 2, "Li Jian Guo won soren": 1,
	} {
		l.wantCount(typed, want)
	}
}

func TestASearchIsNarrowedToOnePlayer(t *testing.T) {
	l := newLibrary(t)
	var file string
	names := []string{"王天", "上海 王天", "上海王天", "王天（上海）", "王天明", "上海 王天明", "王天明", "李王天", "Wang Tian", "WANG TianYi", "Wang Tian Yi"}
	for i, name := range names {
		file += pgn(name, "孙五", "", "", "1-0", movesOf(randomGame(uint64(i), 6)))
	}
	l.load("a.pgn", file+pgn("王天明", "王天", "", "", "1-0", "h2e2"), "12 0 0")
	for typed, want := range map[string]int{
		"王天": 5, "王天明": 4, "上海 王天": 3, "王天 孙五": 4, "天明": 4, "wang tian": 1, "tian wang": 1, "wang tian yi": 2, "孙五": 11,
	} {
		l.wantCount(typed+" "+OnePlayer, want)
	}
	l.wantCount("王天", 9)
}

func TestASearchThatEndsInAnOpeningIsNarrowedToOnePlayer(t *testing.T) {
	l := newLibrary(t)
	l.load("a.pgn", pgn("王天", "孙五", "", "", "1-0", "g0e2 h7d7")+pgn("王天明", "孙五", "", "", "1-0", "g0e2 c6c5"), "2 0 0")
	l.wantCount("王天 飞相局", 2)
	l.wantCount("王天 飞相局 "+OnePlayer, 1)
	l.wantCount("王天 elephant opening "+OnePlayer+" red", 1)
}

func TestTheVietnameseColourOfAPlayersPageIsNoName(t *testing.T) {
	l := newLibrary(t)
	l.load("a.pgn", pgn("Đỗ Minh", "Lê Thắng", "", "", "1-0", "h2e2")+pgn("Lê Thắng", "Đỗ Minh", "", "", "1-0", "g0e2"), "2 0 0")
	l.wantCount("Đỗ Minh "+OnePlayer+" Đỏ A00-E99", 1)
	l.wantCount("Lê Thắng "+OnePlayer+" Đen A00-E99", 1)
}

func TestDates(t *testing.T) {
	for written, want := range map[string]Date{
		"2001.8.25.": 20010825, "1999-04-19 13:3": 19990419, "20090831": 20090831, "20090831-14：30": 20090831, "１９８４年４月": 19840400,
		"2001/2/10 ": 20010210, "97-5-12": 19970512, "1985.??.??": 19850000, "3-4-2002": 20020000, "01-02-03": 0, "????.??.??": 0, "": 0,
	} {
		if got := dateIn(fold(written)); got != want {
			t.Errorf("%q is %d, want %d", written, got, want)
		}
	}
}

func TestEveryPositionOfEveryGameIsFoundAcrossSegments(t *testing.T) {
	const games = 2*segmentSize + 20
	l := newLibrary(t)
	l.load("first.pgn", randomGames(games-10), fmt.Sprint(games-10, 0, 0))
	l.load("all.pgn", randomGames(games), fmt.Sprint(10, games-10, 0))
	reaching := map[uint64][]string{}
	for i := range games {
		game, name := randomGame(uint64(i), 12), fmt.Sprint("red ", i)
		for ply := range game.Plies() + 1 {
			if key := PositionKey(game.PositionAt(ply)); !slices.Contains(reaching[key], name) {
				reaching[key] = append(reaching[key], name)
			}
		}
	}
	for i := games - 1; i >= 0; i -= 7 {
		key := PositionKey(randomGame(uint64(i), 12).PositionAt(1 + i%12).Mirrored())
		found, err := l.found(PositionWord(key))
		if !slices.EqualFunc(found, reaching[key], func(g Game, name string) bool { return g.Red == name }) || err != nil {
			t.Errorf("game %d's position is in %d games, %v; want %v", i, len(found), err, reaching[key])
		}
	}
}

func TestCopiesAreKnownByTheirMovesAndTheNamedOneIsKept(t *testing.T) {
	l, long := newLibrary(t), movesOf(randomGame(1, 60))
	l.load("a.pgn", pgn("", "", "", "Cup", "1-0", long)+randomGames(2*segmentSize)+pgn("上海胡榮華", "呂欽", "1985", "", "1-0", long)+
		pgn("胡榮華", "呂欽", "", "", "0-1", long), fmt.Sprint(1+2*segmentSize, 2, 0))
	l.wantCount("胡荣华", 1)
	l.wantCount("cup", 0)
	l.load("b.pgn", pgn("胡榮華", "呂欽", "", "", "1-0", long+" {annotated}"), "1 0 0")
	l.load("short.pgn", pgn("胡榮華", "呂欽", "", "", "1-0", "h2e2")+pgn("上海 胡荣华", "吕钦", "", "", "1-0", "h2e2")+
		pgn("胡榮華", "許銀川", "", "", "1-0", "h2e2"), "2 1 0")
}

func TestARecordComesBackWhole(t *testing.T) {
	for _, source := range []string{
		pgn("甲", "乙", "1985", "杯", "1-0", "{开场} 1. h2e2! {'); DROP TABLE games; --} (1. g0e2 h7d7) h9g7", `[Round "3"]`),
		pgn("甲", "乙", "", "", "*", "e9e8 d0d1", `[FEN "4k4/9/9/9/9/9/9/9/9/3K4R b"]`),
	} {
		l := library{t, testdb.Open(t)}
		l.load("a.pgn", source, "1 0 0")
		games, _ := l.found("甲")
		var stored *record.Record
		err := l.db.Read(t.Context(), func(tx *store.Tx) (err error) {
			stored, err = games[0].Whole(tx)
			return err
		})
		read, readErr := record.NewReader(strings.NewReader(source), record.ReadOptions{}).Next()
		var got, want bytes.Buffer
		if err := errors.Join(err, readErr, record.Write(&got, stored, record.PGN), record.Write(&want, read, record.PGN)); err != nil || got.String() != want.String() {
			t.Errorf("got %s, %v; want %s", &got, err, &want)
		}
	}
}

func TestAnInterruptedLoadIsRunAgainAndThenRemoved(t *testing.T) {
	const games = 300
	l, file := newLibrary(t), randomGames(games)
	ctx, cancel := context.WithCancel(t.Context())
	first := l.loader("classics")
	first.Refuse = func(string, error) { cancel() }
	err := first.Read(ctx, "a.pgn", strings.NewReader(file+pgn("a", "b", "", "", "*", "h2e2 h2e2")))
	if !errors.Is(err, context.Canceled) || first.Added == 0 || first.Added == games {
		t.Fatalf("the load added %d, and ended with %v", first.Added, err)
	}
	l.load("a.pgn", file, fmt.Sprint(games-first.Added, first.Added, 0))

	err = errors.Join(l.db.Write(t.Context(), func(tx *store.Tx) error { return Hide(tx, 1) }), Purge(t.Context(), l.db, 1))
	if err != nil {
		t.Fatal(err)
	}
	l.wantCount("", 0)
	if err := first.Read(t.Context(), "b.pgn", strings.NewReader("h2e2")); !errors.Is(err, ErrRemoved) {
		t.Errorf("loading into a removed collection gave %v", err)
	}
	l.load("a.pgn", randomGames(3), "3 0 0")
}

func TestLimits(t *testing.T) {
	l := newLibrary(t)
	l.load("a.pgn", pgn("a", "b", "", "", "*", strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", MostPlies/4+1))+
		pgn("a", "b", "", "", "*", "h2e2 {"+strings.Repeat("x", LargestGameKB<<10)+"}")+pgn("a", "b", "", "", "*", "h2e2 h2e2"), "0 0 3")
	limited := func(name, content string) (string, error) {
		loader := l.loader(name)
		loader.Limits = &Limits{Collections: 1, Games: 5, MB: 1}
		err := loader.Read(t.Context(), name, strings.NewReader(content))
		return counts(loader), err
	}
	if got, err := limited("a", randomGames(2)); got != "2 0 0" || err != nil {
		t.Error(got, err)
	}
	if got, err := limited("b", randomGames(3)); got != "0 2 0" || !errors.Is(err, ErrTooManyCollections) {
		t.Error(got, err)
	}
	if got, err := limited("a", randomGames(9)); got != "3 2 0" || !errors.Is(err, ErrFull) {
		t.Error(got, err)
	}
}

func TestStoredHashesNeverChange(t *testing.T) {
	read, err := record.NewReader(strings.NewReader(pgn("胡榮華", "呂欽", "1985", "", "1-0", "h2e2 {好} (g0e2)")), record.ReadOptions{}).Next()
	if err != nil {
		t.Fatal(err)
	}
	e, err := entryOf(read, []string{"a"})
	e.findTerms()
	got := fmt.Sprintf("%x %x %x %x %x %s", e.digest, e.terms[0], memberTerm(1), textTerm(characterTable), e.appendTo(nil), e.headers)
	if want := `-1a4306790aeefaff 4fcb8f487594a49 3c59ecd0815eb9e4 72608451c3c29709 012ee3100100650164 {"d":"1985","r":"胡榮華","b":"呂欽","x":"1-0"}`; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}
