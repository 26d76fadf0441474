package record_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"xiangqibot/engine"
	"xiangqibot/engine/record"
)

func TestWrittenForms(t *testing.T) {
	const start = startBoard + " b - - 0 1"
	const end = "rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 3 3"
	const fenTag = "[FEN \"" + start + "\"]\n"
	game := readOne(t, fenTag+`[Red "甲"] h9g7 h2e2 i9h9 0-1`)
	for format, want := range map[record.Format]string{
		record.PGN: "[Game \"Chinese Chess\"]\n[Event \"\"]\n[Site \"\"]\n[Date \"\"]\n[Red \"甲\"]\n[Black \"\"]\n[Result \"0-1\"]\n" +
			fenTag + "\n1. ... 马８进７\n2. 炮二平五 车９平８\n0-1\n",
		record.Chinese: fenTag + "1. ... 马8进7\n2. 炮二平五 车9平8\n0-1\n",
		record.WXF:     fenTag + "1. ... H8+7\n2. C2=5 R9=8\n0-1\n",
		record.ICCS:    fenTag + "h9g7 h2e2 i9h9\n0-1\n",
		record.FEN:     end + "\n",
		record.JSON: `{"fen":"` + start + `","iccs":["h9g7","h2e2","i9h9"],"chinese":["马8进7","炮二平五","车9平8"],` +
			`"wxf":["H8+7","C2=5","R9=8"],"final_fen":"` + end + `","result":"0-1","verdict":"ongoing","loser":"","red":"甲"}` + "\n",
	} {
		var got strings.Builder
		if err := record.Write(&got, game, format); err != nil || got.String() != want {
			t.Errorf("%s: got %v and\n%s\nwant\n%s", format, err, got.String(), want)
		}
	}
	if !bytes.Equal(writeAll(t, record.WriteOptions{}, game), writeAll(t, record.WriteOptions{Format: record.PGN}, game)) {
		t.Error("the default is not PGN")
	}
	if err := record.Write(&bytes.Buffer{}, game, "xml"); err == nil {
		t.Error("an unknown format is accepted")
	}
}

func TestWhateverIsWrittenReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	manyPawns, err := engine.ParseFEN("3k5/2P6/6P2/2P3P2/2P1p4/4p4/4p1p2/6p2/9/5K3 b - - 7 30")
	if err != nil {
		t.Fatal(err)
	}
	var games []*record.Record
	for range 200 {
		start := []engine.Position{engine.Start(), manyPawns}[random.IntN(2)]
		plies := []int{0, 1, 2, 30, 150}[random.IntN(5)]
		result := []string{"1-0", "0-1", "1/2-1/2", "*"}[random.IntN(4)]
		games = append(games, &record.Record{Result: result, Game: randomGame(random, start, plies)})
	}
	for _, gbk := range []bool{false, true} {
		for _, format := range movesFormats {
			checkReadsBack(t, record.WriteOptions{Format: format, GBK: gbk}, games)
		}
	}
}

var movesFormats = []record.Format{record.JSON, record.PGN, record.Chinese, record.WXF, record.ICCS}

func checkReadsBack(t *testing.T, opts record.WriteOptions, games []*record.Record) {
	t.Helper()
	again, faults := readAll(bytes.NewReader(writeAll(t, opts, games...)))
	if len(again) != len(games) || faults != nil {
		t.Fatalf("%+v: %d games read back as %d, with the faults %v", opts, len(games), len(again), faults)
	}
	for i, want := range games {
		if got := again[i]; got.Game.Start() != want.Game.Start() || movesOf(got) != movesOf(want) || got.Result != want.Result {
			t.Fatalf("%+v: game %d reads back as\n%s", opts, i+1, writeAll(t, opts, got))
		}
	}
}

func TestNamesCannotBreakATag(t *testing.T) {
	for name, want := range map[string]string{
		`"] [Result "0-1`:                   "",
		`back\slash\`:                       "",
		`{brace} (paren) ; 1-0`:             "",
		"”］ 😀 許":                            "",
		"[DhtmlXQ_movelist]7747":            "",
		"two\r\n[FEN \"9\"]\u2028lines\x00": `two  [FEN "9"] lines`,
	} {
		if want == "" {
			want = name
		}
		game := readOne(t, opening+" 1-0")
		game.Red = name
		for _, opts := range []record.WriteOptions{{Format: record.PGN}, {Format: record.PGN, GBK: true}} {
			text := writeAll(t, opts, game)
			if utf8.Valid(text) == opts.GBK {
				t.Errorf("%+v: the encoding is wrong", opts)
			}
			if got := readOne(t, string(text)); got.Red != want || got.Result != "1-0" || movesOf(got) != opening {
				t.Errorf("%q reads back as %+v", name, got)
			}
		}
	}
}
