package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
)

// Args holds the value of each option that was given, in its plain form.
type Args map[string]string

// Number returns a whole-number argument, or 0 if it was not given.
func (a Args) Number(name string) int64 {
	n, _ := strconv.ParseInt(a[name], 10, 64)
	return n
}

// Read takes a command's arguments from named options, from typed text, or both.
func (cmd Command) Read(named map[string]string, typed string) (Args, error) {
	args := Args{}
	for _, opt := range cmd.Options {
		if given := strings.TrimSpace(named[opt.Name]); given != "" {
			if err := args.set(opt, given); err != nil {
				return nil, err
			}
		}
	}
	if err := cmd.readTyped(args, typed); err != nil {
		return nil, err
	}
	if move, ok := args[moveName]; ok {
		args.splitMove(move)
	}
	return args, nil
}

func (a Args) set(opt Option, given string) error {
	if opt.Shape == nil && opt.Choices == nil {
		a[opt.Name] = given
		return nil
	}
	words := strings.Fields(text.Fold(given))
	meaning, ok := opt.meaning(strings.Join(words, ""))
	if !ok && len(words) > 0 {
		// Some apps send a suggestion's label, which begins with its value.
		meaning, ok = opt.meaning(words[0])
	}
	if !ok {
		return text.Refuse("bad-option", "Text", text.Quotable(given), "Option", text.New("option-"+opt.wording()))
	}
	a[opt.Name] = meaning
	return nil
}

// readTyped knows each word by its shape, in any order. A command that takes
// free text gives its other options only the words before that text.
func (cmd Command) readTyped(args Args, typed string) error {
	rest := slices.IndexFunc(cmd.Options, func(o Option) bool { return o.Rest })
	if rest < 0 {
		// A Chinese keyboard's wide spaces and slashes would hide where a FEN starts and ends.
		typed = strings.Join(strings.Fields(width.Fold.String(typed)), " ")
		typed = spacedClock.ReplaceAllString(typed, "$1+$2")
	}
	for typed = strings.TrimSpace(typed); typed != ""; {
		used, err := cmd.readWords(args, typed, rest >= 0)
		switch {
		case err != nil:
			return err
		case used == 0 && rest >= 0:
			args[cmd.Options[rest].Name] = strings.TrimPrefix(typed, cmd.Options[rest].Name+"=")
			return nil
		case used == 0:
			return text.Refuse("unknown-argument", "Text", text.Quotable(strings.Fields(typed)[0]), "Usage", Usage(cmd))
		}
		typed = strings.TrimSpace(typed[used:])
	}
	return nil
}

var spacedClock = regexp.MustCompile(`(\d) ?\+ ?(\d)`)

// A FEN's later fields belong to it, though they have the shape of other arguments.
var fenPattern = regexp.MustCompile(`^(?:fen=)?["“]?(\S*/[^\s"”]*(?:\s+[a-zA-Z]\b(?:(?:\s+-){1,2}(?:\s+-?\d+){0,2}|\s+\d+\s+\d+)?)?)["”]?`)

// readWords takes one argument from the start of typed, and returns its length in bytes.
func (cmd Command) readWords(args Args, typed string, takesText bool) (int, error) {
	if used := cmd.readSpacedTime(args, typed); used > 0 {
		return used, nil
	}
	if used := cmd.readName(args, typed); used > 0 {
		return used, nil
	}
	if _, taken := args[openingName]; !taken && cmd.takes(openingName) && (!takesText || !looksLikeMove(typed)) {
		if used := readOpening(args, typed); used > 0 {
			return used, nil
		}
	}
	words := strings.Fields(typed)
	word := text.Fold(words[0])
	name, given, isNamed := strings.Cut(strings.Replace(word, ":", "=", 1), "=")
	for _, opt := range cmd.Options {
		// A member or a file comes beside the text, and no word can stand for one.
		if _, taken := args[opt.Name]; taken || opt.Rest || opt.Type == chat.MemberOption || opt.Type == chat.FileOption {
			continue
		}
		if opt.Name == fenName {
			if fen := fenPattern.FindStringSubmatch(typed); fen != nil {
				args[opt.Name] = fen[1]
				return len(fen[0]), nil
			}
			continue
		}
		if isNamed && given != "" && opt.isCalled(name) {
			return len(words[0]), args.set(opt, given)
		}
		if opt.Name == openingName {
			continue
		}
		// Beside free text a bare number could be part of a move, so splitMove decides.
		if meaning, ok := opt.meaning(word); ok && (!takesText || opt.Name != gameName) {
			args[opt.Name] = meaning
			return len(words[0]), nil
		}
	}
	if takesText {
		return 0, nil
	}
	if used := cmd.readUnspaced(args, words[0]); used > 0 {
		return used, nil
	}
	// "level 5", "level: 5" and "as black" are known by their last word.
	for _, lead := range slices.Backward(append(words[:1:1], leadingWords(typed)...)) {
		announces := func(opt Option) bool { return opt.isCalled(strings.TrimRight(text.Fold(lead), ":=")) }
		if len(lead) < len(typed) && (text.Among("as cầm", lead) || slices.ContainsFunc(cmd.Options, announces)) {
			return len(lead), nil
		}
	}
	return 0, nil
}

// readUnspaced takes the first of several arguments that are one word, as in 快棋让先.
func (cmd Command) readUnspaced(args Args, word string) int {
	for _, prefix := range text.ChinesePrefixes(word) {
		if cmd.takeValue(args, prefix) {
			return len(prefix)
		}
	}
	return 0
}

// takeValue gives some words to the first free option that they mean something to.
func (cmd Command) takeValue(args Args, words string) bool {
	for _, opt := range cmd.Options {
		_, taken := args[opt.Name]
		if meaning, ok := opt.meaning(Squeeze(words)); ok && !taken && opt.Name != openingName {
			args[opt.Name] = meaning
			return true
		}
	}
	return false
}

// mostTimeWords is how many "mỗi bên 10 phút, cộng 5 giây mỗi nước" has.
const mostTimeWords = 9

var (
	spacedWord = regexp.MustCompile(`\S+`)
	// twoNumbers finds the likes of "1 10+5" and "1d 30天", which are two arguments.
	twoNumbers = regexp.MustCompile(`\d[^\s,]*\s+\d`)
)

// readSpacedTime takes a time of several words, such as "20 phút cả ván", from the start of typed.
func (cmd Command) readSpacedTime(args Args, typed string) int {
	i := slices.IndexFunc(cmd.Options, func(o Option) bool { return o.Name == timeName })
	if _, taken := args[timeName]; taken || i < 0 {
		return 0
	}
	for n, word := range slices.Backward(spacedWord.FindAllStringIndex(typed, mostTimeWords)) {
		lead := typed[:word[1]]
		if meaning, ok := cmd.Options[i].meaning(Squeeze(lead)); ok && n > 0 && !twoNumbers.MatchString(inDigits(text.Fold(lead))) {
			args[timeName] = meaning
			return len(lead)
		}
	}
	return 0
}

func (cmd Command) takes(option string) bool {
	return slices.ContainsFunc(cmd.Options, func(o Option) bool { return o.Name == option })
}

// mostWords is how many a name may have.
const mostWords = 4

var wordPattern = regexp.MustCompile(`^[\s-]*[\p{Latin}\p{Mn}]+`)

// leadingWords returns the start of some text as far as each of its first words, while they are made of letters.
func leadingWords(typed string) (leads []string) {
	for end, words := 0, 0; words < mostWords; words++ {
		word := wordPattern.FindString(typed[end:])
		if word == "" {
			break
		}
		end += len(word)
		if next, _ := utf8.DecodeRuneInString(typed[end:]); end == len(typed) || unicode.IsSpace(next) {
			leads = append(leads, typed[:end])
		}
	}
	return leads
}

// readName takes a value of several words, such as "vòng tròn", from the start of typed.
func (cmd Command) readName(args Args, typed string) int {
	leads := leadingWords(typed)
	for i := len(leads) - 1; i > 0; i-- {
		if cmd.takeValue(args, leads[i]) {
			return len(leads[i])
		}
	}
	return 0
}

// markedNumber finds #12 even where, as in Chinese, no space sets it apart.
var markedNumber = regexp.MustCompile(`(?:game=)?[#＃][0-9０-９]+`)

// splitMove takes a game's number out of a move: #12 anywhere, or a bare 12
// beside a move that is one word.
func (a Args) splitMove(move string) {
	const shortestMove = 3
	words := strings.Fields(markedNumber.ReplaceAllString(move, " $0 "))
	for i, word := range words {
		word, named := strings.CutPrefix(text.Fold(word), gameName+"=")
		number, isNumber := gameShape(word)
		besideMove := len(words) == 2 && len([]rune(words[1-i])) > shortestMove
		if isNumber && (named || word[0] == '#' || besideMove) {
			a[gameName] = number
			words = slices.Delete(words, i, i+1)
			break
		}
	}
	a[moveName] = withoutGloss(strings.Join(words, " "))
}

// withoutGloss drops what the bot writes after a move's name, so that a label
// or a line copied from a card reads as its move.
func withoutGloss(move string) string {
	move, _, _ = strings.Cut(move, " (")
	// In "horse → c2" the arrow is part of the move.
	if name, _, _ := strings.Cut(move, " →"); strings.ContainsAny(name, chineseWays) {
		return name
	}
	return move
}

// Squeeze is [text.Fold] without any spaces.
func Squeeze(typed string) string { return strings.Join(strings.Fields(text.Fold(typed)), "") }

// Spellings returns a phrase as it would be typed in each language.
func Spellings(phrase text.Phrase) []string {
	typed := make([]string, len(text.Languages))
	for i, language := range text.Languages {
		typed[i] = Squeeze(phrase.Say(text.Printer{Language: language}))
	}
	return typed
}
