package catalog

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// MostTerms bounds the look-ups of one search. Chinese text takes about one for each character.
const MostTerms = 32

// The refusals of a search.
var (
	ErrTooManyTerms = errors.New("the search is too long")
	ErrNoPlayer     = errors.New("a colour, a win or a loss needs a player")
	ErrNoWords      = errors.New("the search has no words")
)

// A filter is a search as it was understood. A game must meet all of it.
type filter struct {
	// position is a [PositionKey], or 0.
	position uint64
	// words may each stand in any field. The first that names a player in a
	// game is the subject, whom side and outcome are about.
	words    []word
	openings []openingWord
	from, to int
	result   Result
	side     fieldSet
	// outcome is the result if the subject has Red.
	outcome Result
	// onePlayer keeps the games of the one player whom the words name best.
	onePlayer bool
}

// A word is tokens that must stand together.
type word []string

func (w word) terms() []term {
	if len(w) == 1 {
		return []term{textTerm(w[0])}
	}
	return pairTerms(w)
}

// An openingWord is met by an opening in any of its spans or, in a game whose
// opening is not known, by its text.
type openingWord struct {
	spans []Span
	text  word
}

// PositionWord returns the word that searches for a position, given its [PositionKey].
func PositionWord(key uint64) string { return "^" + strconv.FormatUint(key, 36) }

// CutPosition takes a leading [PositionWord] off a search. The key is 0 if there is none.
func CutPosition(typed string) (key uint64, rest string) {
	first, rest, _ := strings.Cut(typed, " ")
	if digits, marked := strings.CutPrefix(first, "^"); marked {
		if key, err := strconv.ParseUint(digits, 36, 64); err == nil {
			return key, rest
		}
	}
	return 0, typed
}

// AsName quotes a name that a search would take for something else, such as Red or 1999.
func AsName(name string) string {
	words := strings.Fields(name)
	if f, err := parse(name); err == nil && len(f.words) == len(words) {
		return name
	}
	return "“" + strings.Join(words, "·") + "”"
}

// OnePlayer is the word that narrows a search to the games of one player.
const OnePlayer = "👤"

// keywords are by their spellings, folded.
var keywords = map[string]filter{
	"1-0 1:0 红胜 红先胜 红方胜 先胜 黑负":                                    {result: RedWon},
	"0-1 0:1 黑胜 黑方胜 红负 红先负 先负":                                    {result: BlackWon},
	"1/2-1/2 1⁄2-1⁄2 和 和棋 和局 先和 draw draws drawn":                 {result: Drawn},
	"胜 赢 胜局 win wins won beat beats":                              {outcome: RedWon},
	"负 输 负局 loss losses lost":                                     {outcome: BlackWon},
	"红 红方 执红 先手 red":                                              {side: 1 << redField},
	"黑 黑方 执黑 后手 black":                                            {side: 1 << blackField},
	"对 对阵 与 的 对局 棋谱 vs vs. v v. and with as in by the game games": {},
}

var yearsPattern = regexp.MustCompile(`^(` + yearPattern + `)?年?(?:(-|–|~|\.\.|至|到)(` + yearPattern + `)?年?|(代|s))?$`)

// tidy turns separators into spaces. A player's page puts a colour after
// [OnePlayer], so a Vietnamese colour in that place cannot be a name.
var tidy = strings.NewReplacer(",", " ", "、", " ", "'s ", " ", "’s ", " ", OnePlayer+" do ", OnePlayer+" red ", OnePlayer+" den ", OnePlayer+" black ")

// parse knows each word by its shape, in any order.
func parse(typed string) (f filter, err error) {
	f.position, typed = CutPosition(typed)
	f.to = math.MaxInt
	words := strings.Fields(tidy.Replace(fold(typed)))
	f.onePlayer = slices.Contains(words, OnePlayer)
	understood := len(words) == 0
	for len(words) > 0 {
		used := f.takeOpening(words)
		if used == 0 && (f.takeKeyword(words[0]) || f.takeYears(words[0])) {
			used = 1
		}
		if text := tokens(words[0]); used == 0 && len(text) > 0 {
			f.words, used = append(f.words, text), 1
		}
		words, understood = words[max(used, 1):], understood || used > 0
	}
	terms := len(f.openings)
	for _, w := range f.words {
		terms += len(w.terms())
	}
	switch {
	case !understood:
		err = ErrNoWords
	case terms > MostTerms:
		err = ErrTooManyTerms
	case len(f.words) > 0:
	case f.side != 0 && f.outcome != gone:
		// "Red wins" is about no player.
		f.result, f.side, f.outcome = f.outcome.forSide(f.side), 0, gone
	case f.side != 0 || f.outcome != gone:
		err = ErrNoPlayer
	}
	return f, err
}

// forSide turns a result that is Red's into the same for one side.
func (r Result) forSide(side fieldSet) Result {
	if side == 1<<blackField && (r == RedWon || r == BlackWon) {
		return RedWon + BlackWon - r
	}
	return r
}

// takeOpening returns how many of the first words name an opening.
func (f *filter) takeOpening(words []string) int {
	const longestName = 24
	if span, isCode := parseSpan(words[0]); isCode {
		f.openings = append(f.openings, openingWord{[]Span{span}, tokens(words[0])})
		return 1
	}
	for count := min(len(words), longestName); count > 0; count-- {
		text := tokens(strings.Join(words[:count], " "))
		spans := openingsCalled(strings.Join(text, ""))
		if spans == nil && (count == 1 || partsCalled()[strings.Join(text, "")] != nil) {
			spans = openingsWith(strings.Join(text, ""))
		}
		if spans != nil {
			f.openings = append(f.openings, openingWord{spans, text})
			return count
		}
	}
	return 0
}

func (f *filter) takeKeyword(typed string) bool {
	for spellings, meaning := range keywords {
		if slices.Contains(strings.Fields(spellings), typed) {
			f.result, f.side, f.outcome = cmp.Or(meaning.result, f.result), cmp.Or(meaning.side, f.side), cmp.Or(meaning.outcome, f.outcome)
			return true
		}
	}
	return false
}

// takeYears reads the likes of 1985, 1980-1989, 1990-, -1966, 1980s and 1980年代.
// A second year widens the first.
func (f *filter) takeYears(typed string) bool {
	groups := yearsPattern.FindStringSubmatch(typed)
	if groups == nil || groups[1]+groups[3] == "" {
		return false
	}
	from, _ := strconv.Atoi(groups[1])
	to, _ := strconv.Atoi(groups[3])
	switch {
	case groups[4] != "":
		to = from + 9
	case groups[2] == "":
		to = from
	case to == 0:
		to = math.MaxInt
	}
	years := []int{max(from, 1), to}
	if f.from != 0 {
		years = append(years, f.from, f.to)
	}
	f.from, f.to = slices.Min(years), slices.Max(years)
	return true
}

// wordsInText finds the words that Chinese is typed without spaces around.
var wordsInText = sync.OnceValue(func() *regexp.Regexp {
	names := strings.Fields("屏风马 反宫马 单提马 三步虎 卒底炮 五六炮 五七炮 五八炮 对局 棋谱 对阵 对 与 的 执红 执黑 红胜 黑胜 和棋 胜 负 和")
	for _, o := range openings() {
		names = append(names, o.called...)
	}
	pattern := regexp.MustCompile(`(` + yearPattern + `)年?([-~至到](` + yearPattern + `)年?|代)?|` + strings.Join(names, "|"))
	pattern.Longest()
	return pattern
})

// vietnameseWords count as keywords only once a search has found nothing, since
// without accents Đỗ, Thắng and Hoa are names too.
var vietnameseWords = strings.NewReplacer(
	" do ", " red ", " den ", " black ", " thang ", " won ", " thua ", " lost ", " hoa ", " draw ",
	" cam ", " as ", " gap ", " vs ", " cua ", " by ",
)

// spaceOut cuts up the likes of 胡荣华的飞相局 and 胡荣华对杨官璘, and reads Vietnamese keywords.
func spaceOut(typed string) string {
	key, rest := CutPosition(typed)
	spaced := wordsInText().ReplaceAllString(fold(rest), " $0 ")
	spaced = vietnameseWords.Replace(" " + strings.Join(strings.Fields(spaced), "  ") + " ")
	if key != 0 {
		return PositionWord(key) + " " + spaced
	}
	return spaced
}
