package command

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine/search"
)

const openingName = "opening"

// OpeningOption takes an opening's name in any language, or an ECCO code. Its plain form is a span of codes, such as C40-C49.
var OpeningOption = Option{Option: chat.Option{Name: openingName}, Shape: openingShape, Complete: completeOpening}

// Opening returns the opening in [OpeningOption], if there is one.
func (a Args) Opening() (line search.OpeningLine, given bool) {
	line, given = openings().called[openingKey(a[openingName])]
	return line, given
}

func spanOf(line search.OpeningLine) string { return line.First + "-" + line.Last }

// openingKey keeps only letters and digits, so a name may have any brackets, commas and hyphens.
func openingKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Fold(name))
}

// openingKeys returns the key of a name in each language, alone and as a gloss.
func openingKeys(name text.Opening) (keys []string) {
	for _, language := range text.Languages {
		key := openingKey(name.Say(text.Printer{Language: language}))
		keys = append(keys, key, strings.TrimSuffix(key, "s"), strings.TrimSuffix(key, "局"), openingKey(string(name))+key)
	}
	return keys
}

type openingIndex struct {
	lines []search.OpeningLine
	// keys has those of each line's name, by its place in lines.
	keys   [][]string
	called map[string]search.OpeningLine
}

// openings gives a key to the first line that can have it, which is the broadest. A part of
// a name, such as 屏风马, has only the keys that no whole name has.
var openings = sync.OnceValue(func() openingIndex {
	index := openingIndex{lines: search.OpeningLines(), called: map[string]search.OpeningLine{}}
	add := func(line search.OpeningLine, keys ...string) {
		for _, key := range keys {
			if _, taken := index.called[key]; !taken && key != "" {
				index.called[key] = line
			}
		}
	}
	byName := map[string][]string{}
	for _, line := range index.lines {
		if name := text.Opening(line.Name); byName[line.Name] == nil {
			byName[line.Name] = append(openingKeys(name), name.OtherNames()...)
		}
		index.keys = append(index.keys, byName[line.Name])
		if add(line, openingKey(spanOf(line))); line.First == line.Last {
			add(line, openingKey(line.First))
		}
		add(line, byName[line.Name]...)
	}
	for _, part := range text.OpeningParts() {
		if i := slices.IndexFunc(index.lines, func(line search.OpeningLine) bool { return strings.Contains(line.Name, string(part)) }); i >= 0 {
			add(index.lines[i], openingKeys(part)...)
		}
	}
	return index
})

var codePattern = regexp.MustCompile(`^[a-e]\d\d`)

// openingShape reads a name, a code, or a code with a name after it. A code that has no
// line of its own stands for the narrowest opening that holds it.
func openingShape(typed string) (string, bool) {
	index, key := openings(), openingKey(typed)
	line, known := index.called[key]
	if code := codePattern.FindString(key); code != "" && !known {
		if _, named := index.called[key[len(code):]]; !named && key != code {
			return "", false
		}
		code = strings.ToUpper(code)
		for _, holder := range index.lines {
			if holder.First <= code && code <= holder.Last {
				line, known = holder, true
			}
		}
	}
	return spanOf(line), known
}

// mostOpeningWords is more than the longest name has, with its code and its gloss.
const mostOpeningWords = 32

// readOpening takes the most words that name an opening from the start of typed.
func readOpening(args Args, typed string) int {
	for _, word := range slices.Backward(spacedWord.FindAllStringIndex(typed, mostOpeningWords)) {
		if span, known := openingShape(strings.TrimPrefix(typed[:word[1]], openingName+"=")); known {
			args[openingName] = span
			return word[1]
		}
	}
	return 0
}

// completeOpening suggests the main families, or the openings whose names have every word that is typed, or the codes that begin so.
func completeOpening(r *Request, typed string) (choices []chat.Choice, _ error) {
	index, words := openings(), strings.Fields(typed)
	for i, line := range index.lines {
		names := strings.Join(index.keys[i], " ")
		lacks := func(word string) bool { return !strings.Contains(names, openingKey(word)) }
		isCode := line.First == line.Last && strings.HasPrefix(openingKey(line.First), openingKey(typed))
		if typed == "" && line.Name != line.Family {
			continue
		}
		repeated := slices.ContainsFunc(index.lines[:i], func(earlier search.OpeningLine) bool { return earlier.Name == line.Name })
		if typed != "" && isCode || !repeated && line.Name != "" && !slices.ContainsFunc(words, lacks) {
			choices = append(choices, chat.Choice{Label: openingLabel(r, line), Value: spanOf(line)})
		}
	}
	return choices, nil
}

// openingLabel begins with the line's codes, so that it can be read back however it is cut.
func openingLabel(r *Request, line search.OpeningLine) string {
	codes := spanOf(line)
	if line.First == line.Last {
		codes = line.First
	}
	const longest = 100
	return chat.Clip(strings.TrimSpace(codes+" "+text.Opening(line.Name).Say(r.Style.Printer)), longest)
}
