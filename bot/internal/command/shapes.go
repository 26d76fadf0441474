package command

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/text"
)

var (
	gamePattern  = regexp.MustCompile(`^#?(\d{1,15})$`)
	levelPattern = regexp.MustCompile(`^(?:lv|l|cap)?(\d{1,4})[级級]?$`)
	timePattern  = regexp.MustCompile(`^(\d{1,5}(?:\.\d{1,2})?)(\pL+)`)

	// Each unit is also called what its phrase calls it, in any language.
	timeUnits = []struct {
		length      time.Duration
		id, aliases string
	}{
		{time.Minute, "minutes", "m min mins minute 分 p ph"},
		{time.Hour, "hours", "h hr hrs hour 时 時 个小时 個小時 tiếng"},
		{text.Day, "days", "d day 日"},
		{7 * text.Day, "", "w week weeks 周 週 星期 tuần"},
	}
)

func gameShape(word string) (string, bool) { return firstGroup(gamePattern, word) }

// LevelShape reads the likes of 5, lv5 and 五级.
func LevelShape(word string) (string, bool) { return firstGroup(levelPattern, inDigits(word)) }

var chineseNumber = regexp.MustCompile(`[一二两兩三四五六七八九]?十[一二三四五六七八九]?|[一二两兩三四五六七八九]|半`)

// inDigits rewrites Chinese numbers below a hundred, and 半, in digits.
func inDigits(word string) string {
	units := map[string]int{"一": 1, "二": 2, "两": 2, "兩": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9}
	return chineseNumber.ReplaceAllStringFunc(word, func(number string) string {
		if number == "半" {
			return "0.5"
		}
		if tens, ones, hasTens := strings.Cut(number, "十"); hasTens {
			return strconv.Itoa(10*max(units[tens], 1) + units[ones])
		}
		return strconv.Itoa(units[number])
	})
}

func firstGroup(pattern *regexp.Regexp, word string) (string, bool) {
	if groups := pattern.FindStringSubmatch(word); groups != nil {
		return groups[1], true
	}
	return "", false
}

// These read words that have been folded and joined.
var (
	// clockPattern is minutes for the game and seconds a move.
	clockPattern = regexp.MustCompile(`^(\d{1,4}(?:\.\d)?)(?:m|mins?|minutes?|分|分[钟鐘]|p|phut)?(?:each)?,?(?:\+|(?:每步)?加|plus|cong)(\d{1,4})(?:s|secs?|seconds?|秒|giay)?$`)
	forTheGame   = regexp.MustCompile(`^(?:每方|每人|局[时時]|整局|全局|包[干乾幹]|moiben|cavan)|` +
		`(?:包[干乾幹]制?|整局|一局|each|(?:a|per|forthe|forthewhole|whole)(?:game|side)|total|suddendeath|moiben|(?:cho)?(?:ca|moi|toan)van)$`)
	forEachMove = regexp.MustCompile(`^(?:每步|步[时時]|moinuoc)|(?:[每一]步|(?:a|per|each)move|(?:moi|mot)nuoc)$`)
)

// timeShape reads the likes of 10+5 and 20分钟包干, and of 10m, 每步三天 and 1d12h, which are for each move.
func timeShape(word string) (string, bool) { return readTime(word, false) }

// WholeTimeShape is that of [TimeOption], but takes a plain 10m to be for the whole game.
func WholeTimeShape(word string) (string, bool) {
	return readTime(word, !forEachMove.MatchString(word))
}

func readTime(word string, whole bool) (string, bool) {
	whole = whole || forTheGame.MatchString(word)
	word = inDigits(forEachMove.ReplaceAllString(forTheGame.ReplaceAllString(word, ""), ""))
	if groups := clockPattern.FindStringSubmatch(word); groups != nil {
		// 0+0 would be read as no time at all.
		return groups[1] + "m+" + groups[2] + "s", strings.Trim(groups[1]+groups[2], "0.") != ""
	}
	length, ok := readDuration(word)
	if whole {
		return length + "+0s", ok
	}
	return length, ok
}

func readDuration(word string) (string, bool) {
	var total time.Duration
	for parts := 0; word != ""; parts++ {
		groups := timePattern.FindStringSubmatch(word)
		if groups == nil || parts == len(timeUnits) {
			return "", false
		}
		count, err := strconv.ParseFloat(groups[1], 64)
		unit := timeUnit(groups[2])
		if err != nil || unit == 0 {
			return "", false
		}
		// Years are refused later by name; the cap only keeps the sum from overflowing.
		total += time.Duration(min(count*float64(unit), float64(1000*text.Day)))
		word = word[len(groups[0]):]
	}
	return total.Round(time.Second).String(), total >= time.Second
}

func timeUnit(name string) time.Duration {
	for _, unit := range timeUnits {
		if text.Among(unit.aliases, name) || unit.id != "" && text.New(unit.id, "Count", 2).IsCalled("2"+name) {
			return unit.length
		}
	}
	return 0
}
