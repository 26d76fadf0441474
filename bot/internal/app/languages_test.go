package app_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/render"
)

var (
	// Chinese has its gloss after it, or stands in brackets after its gloss.
	glossed = regexp.MustCompile(`[\p{Han}\d]+[!?]* (?:\([\p{Latin}\d]|→|\p{Latin}+ ?(?:[a-i]?[\d.+=/-]|trước|giữa|sau))|\p{Latin}”? \(\p{Han}+(?:, \p{Han}+)*[,)]`)
	// On a button the gloss comes first.
	labelled = regexp.MustCompile(`(?m)(?:[a-i]\d|\p{Latin} ?[\d.+=/-]+|trước|giữa|sau|[ts][./-]\d)(?: [\p{Latin}× ]+)? \p{Han}[\p{Han}\d]+[!?]*\.?$`)
	chinese  = regexp.MustCompile(`\p{Han}`)
	// Each language is offered in its own script.
	ownNames = strings.NewReplacer("简体中文", "", "繁體中文", "")
)

func hasChineseAlone(words string) bool {
	return chinese.MatchString(glossed.ReplaceAllString(labelled.ReplaceAllString(ownNames.Replace(words), ""), ""))
}

func TestChineseAloneIsToldFromGlossedChinese(t *testing.T) {
	for words, alone := range map[string]bool{
		"Try 炮二平五.": true, "① 马8进7 马二进三": true, "中炮局\nmove 2": true, "炮二平五 (h2→e2) 马8进7": true, "炮二平五 is right": true,
		"炮二平五?! (P2-5)": false, "Horse h9 马8": false, "→h9 ×horse 炮二进七": false, "Play 炮二平五": true, "The pawn (兵, 卒) moves": false,
	} {
		if hasChineseAlone(words) != alone {
			t.Errorf("%q is not judged %v", words, alone)
		}
	}
}

// A tour is one member's way through the bot, by labels in their language.
type tour struct {
	world.Person
	text.Printer
}

func (v tour) types(lines ...string) (last world.Reply) {
	for _, line := range lines {
		// The bot limits how fast one member may act.
		v.World.Pass(5 * time.Second)
		last = v.Writes(line)
	}
	return last
}

func (v tour) presses(phrases ...string) {
	for _, id := range phrases {
		v.World.Pass(5 * time.Second)
		v.Presses(v.Say(id))
	}
}

// A shallow searcher is quick, and still finds lines of several moves.
type shallow struct{ searchpool.Searcher }

func (s shallow) Search(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
	limits.Depth = 6
	return s.Searcher.Search(ctx, game, limits)
}

const deepOpening = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7 h6g6 i7i8"

func (v tour) everywhere() {
	v.types("/start", "/help", "/help move", "/help library", "/settings")
	v.types("/play 1", "/move", "hello there", "h0f1", "cannon to e2")
	v.presses("炮二平五", "button-hint", "马二")
	v.types("/moves", "/resign", "/play 1 horse", "/resign", "/replay")
	v.presses("button-next")
	v.types("/import "+deepOpening, "/review")
	v.World.Await(func(m fake.Message) bool { return strings.Contains(m.Text, v.Say("accuracy", "Marks", "")) })
	v.types("/analyze")
	v.presses("①")
	v.types("/study 1. h2e2 h9g7! (1... h7e7) 2. h0g2 i9h9")
	v.presses("button-study-masters", "button-back", "button-analyze")
	v.World.Await(func(m fake.Message) bool { return strings.Contains(m.Text, v.Say("study-add-line")) })
	v.presses("button-back", "button-study-more", "button-study-rounds")
	v.presses("1. ", "button-study-more", "button-study-list")
	v.types("/puzzle", "/hint")
	v.presses("button-solution")
	v.types("/puzzle endgame", "/learn mates")
	v.presses("button-hint")
	v.types("/learn notation", "/learn pawn", "/learn stalemate", "/learn nothing")

	v.Types("/library", fake.Attach("file", "club.pgn", []byte("[Red \"Minh\"]\n[Black \"Lan\"]\n"+deepOpening+" 1-0")))
	v.types("/library", "/library Minh")
	v.presses("library-to-player", "button-back", "library-to-guess", "Minh")
	v.types("a0a1")
	v.presses("guess-stop")

	club := tour{v.In(world.Club), v.Printer}
	club.types("/settings server-language "+string(v.Language), "/vote 1m", "/vote h2e2", "/vote")
	club.types("/board C45", "/setup", "/setup e0 red general, e5 red advisor", "/problem 4k4/R8/9/1R7/9/9/9/9/p8/3K5 w b6b9")
	club.presses("button-solve", "button-solution", "button-problem-close")
}

func TestNothingIsLeftInChineseAlone(t *testing.T) {
	for _, language := range text.Languages {
		p := text.Printer{Language: language}
		if !p.Glossed() {
			continue
		}
		t.Run(string(language), func(t *testing.T) {
			w := world.New(t, "telegram", func(o *app.Options) {
				deep := o.Search.NewSearcher
				o.Search.NewSearcher = func(hashMB int) searchpool.Searcher { return shallow{deep(hashMB)} }
			})
			v := tour{w.Dana.InPrivate(), p}
			v.types("/settings language " + string(language))
			v.everywhere()
			for _, m := range w.History() {
				t.Log(m)
				shown := m.Text
				for _, b := range m.Buttons {
					shown += "\n" + b.Label
				}
				// The library's examples are names to search for.
				shown = regexp.MustCompile(`胡荣华|吕钦|许银川|杨官璘`).ReplaceAllString(shown, "")
				if hasChineseAlone(shown) || m.Picture != nil && strings.HasSuffix(m.Text, "…") && chat.Length(m.Text) >= chat.MaxCaption {
					t.Errorf("Chinese stands alone, or the caption is cut, in %v", m)
				}
			}
		})
	}
}

func TestNoPhraseLeavesChineseAlone(t *testing.T) {
	files, _ := filepath.Glob("../feature/*/phrases.toml")
	shared, _ := filepath.Glob("../text/catalog/*.toml")
	for _, file := range append(files, shared...) {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, id := range regexp.MustCompile(`(?m)^\[([\w-]+)\]$`).FindAllSubmatch(source, -1) {
			for language, said := range text.Everywhere(string(id[1])) {
				isExample := string(id[1]) == "library-how" || string(id[1]) == "option-query"
				if (text.Printer{Language: language}).Glossed() && hasChineseAlone(said) && !isExample || !norm.NFC.IsNormalString(said) {
					t.Errorf("%s in %s is %q", id[1], language, said)
				}
			}
		}
	}
}

// The strictest rules are Discord's, which would leave a name out or cut a description short.
func TestEveryLanguageFitsTheMenus(t *testing.T) {
	validName := regexp.MustCompile(`^[-\p{Ll}\p{Lo}]{1,32}$`)
	for _, language := range text.Languages {
		p, taken := text.Printer{Language: language}, map[string]bool{}
		check := func(scope, nameID, descriptionID string) {
			name, description := p.Say(nameID), p.Say(descriptionID)
			if !validName.MatchString(name) || taken[scope+text.Key(name)] || utf8.RuneCountInString(description) > 100 {
				t.Errorf("%s in %s is %q, %q", nameID, language, name, description)
			}
			taken[scope+text.Key(name)] = true
		}
		for _, cmd := range commands() {
			if cmd.Unlisted {
				continue
			}
			check("", "name-"+cmd.Name, "command-"+cmd.Name)
			for _, other := range commands() {
				if other.Name != cmd.Name && other.Is(p.Say("name-"+cmd.Name)) {
					t.Errorf("/%s in %s is also /%s", cmd.Name, language, other.Name)
				}
			}
			for _, opt := range cmd.Options {
				check(cmd.Name+" ", "name-option-"+opt.Name, "option-"+cmp.Or(opt.Wording, opt.Name))
			}
		}
	}
}

func TestEveryLanguageHasItsMenu(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		for _, locale := range chat.Locales {
			code, route := locale.Telegram, "setMyCommands"
			if w.OnDiscord() {
				code, route = locale.Discord, "/commands"
			}
			description := text.Everywhere("command-play")[locale.Language]
			if code != "" {
				w.Until("the menu in "+code, func() bool {
					return slices.ContainsFunc(w.Calls(route), func(c fake.Call) bool { return strings.Contains(fmt.Sprint(c.Params), description) })
				})
			}
		}
	})
}

// Anything else would be a second place to add a language to.
func TestOnlyTheTableTellsLanguagesApart(t *testing.T) {
	naming := regexp.MustCompile(`chat\.(Simplified|Traditional)\b|"(zh|vi)(-\w+)?"`)
	err := filepath.WalkDir("../..", func(path string, _ os.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || regexp.MustCompile(`_test\.go|testkit|chat.language\.go|text.opening\.go`).MatchString(path) {
			return err
		}
		source, err := os.ReadFile(path)
		if found := naming.Find(source); found != nil {
			t.Errorf("%s names the language %s", path, found)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestVietnameseIsTypedWithOrWithoutAccents(t *testing.T) {
	w := world.New(t, "telegram")
	minh := tour{Person: w.Person(fake.Member{Name: "minh", Locale: "vi"}).InPrivate()}
	for i, spell := range []func(string) string{norm.NFC.String, norm.NFD.String, text.Fold} {
		types := func(line string) world.Reply { return minh.types(spell(line)) }
		types("/chơi cầm đỏ mới chơi chấp mã").Says("cấp 1", "chấp một Mã").Offers("Pháo 2 炮二")
		types("Pháo 2 bình 5").Says("炮二平五 (Pháo 2 bình 5)")
		types([]string{"/đi lại", "/đi-lại", "đi_lại"}[i]).Says("Đã cho đi lại")
		types("/đi Mã 2 bình 3").Says("Mã đi thẳng một bước")
		types([]string{"/xin hòa", "/xin hoà", "xin hoa"}[i]).Says("Máy không chịu hòa")
		types("/hướng-dẫn thách đấu").Says("/challenge", "đỏ|đen|ngẫu nhiên")
		types("/học cờ sát pháp").Says("Mã hậu pháo")
		types("/cài đặt múi giờ Hà Nội").Says("Việt Nam")
		types("/chịu thua").Says("Đỏ chịu thua")
	}
	w.Dana.Writes("/cài đặt ngôn ngữ chung Tiếng Việt").Says("Ngôn ngữ chung: Tiếng Việt")
	w.Dana.Writes("/giải đấu vòng tròn hai lượt tính elo 2 ngày Cúp Mùa Xuân").Says("Cúp Mùa Xuân", "Vòng tròn hai lượt", "2 ngày mỗi nước", "tính Elo")
	w.Alice.Writes("/thach_dau không tính elo thời gian 12 tiếng đen").Says("12 giờ mỗi nước", "⚫alice").Omits("tính Elo")
}

func TestCIsThePawnInVietnameseAndOthersAreAsked(t *testing.T) {
	w := world.New(t, "telegram")
	minh := w.Person(fake.Member{Name: "minh", Locale: "vi"})
	w.StartGame(minh, w.Bob)
	minh.Writes("/settings language vi")
	w.Alternate(minh, w.Bob, "P2-5 P2-5 C5.1")
	w.Bob.Writes("/move C5.1").Says("ambiguous").Offers("卒5进1", "炮5平1")
	if got := w.Game(1).Course.Names(engine.ICCS); len(got) != 3 || got[2] != "e3e4" {
		t.Errorf("the game is %v", got)
	}
}

func TestAHomophoneIsPlayedOnlyByItsButton(t *testing.T) {
	w := world.New(t, "telegram")
	w.StartGame(w.Alice, w.Bob)
	offer := w.Alice.Writes("/move 跑二平五").Says("did you mean")
	offer.Want(w.Game(1).Course.Plies() == 0, "no move yet")
	w.Alice.PressesOn(offer, "炮二平五")
	w.Bob.Writes("/move 1... “ma8jin7”~").Says("马8进7")
}

func TestAVietnameseBoardHasDigitsOnBothEdges(t *testing.T) {
	w := world.New(t, "telegram")
	chinese := w.Person(fake.Member{Name: "ming", Locale: "zh-hans"}).InPrivate().Types("/play level=1").HasPicture()
	vietnamese := w.Person(fake.Member{Name: "minh", Locale: "vi"}).InPrivate().Types("/play level=1").HasPicture()
	want, err := render.PNG(render.Board{Position: engine.Start(), Digits: true})
	if err != nil {
		t.Fatal(err)
	}
	vietnamese.Want(bytes.Equal(vietnamese.Picture, want) && !bytes.Equal(chinese.Picture, want), "a board with digits")
}

func TestAMoveInEnglishIsPlayedOrAskedAbout(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		w.Alice.Moves("cannon to e2").Says("ambiguous").Offers("Cannon b2→e2 炮八平五")
		w.Alice.Presses("炮二平五")
		w.Bob.Moves("knight to e5").Says("A horse moves")
		w.Bob.Moves("horse → g7")
		w.Alice.Moves("cannon takes pawn").Says("takes the pawn")
		w.WantMoves(1, "h2e2 h9g7 e2e6")
	})
}

func TestAMoveIsCompletedFromItsGloss(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	for language, typed := range map[string]string{"en": "horse to i", "vi": "ma 2 t"} {
		w.Alice.Types("/settings setting=language value=" + language)
		suggested := w.Suggest(w.Alice.Member, world.Club, "move", fake.Option("move", typed))
		if !slices.ContainsFunc(suggested, func(b fake.Button) bool { return b.Payload == "h0i2" }) || len(suggested) > 2 {
			t.Errorf("%q is completed as %v", typed, suggested)
		}
	}
}
