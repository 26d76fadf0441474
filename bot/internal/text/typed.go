package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"xiangqibot/bot/internal/chat"
)

// Fold returns typed text as it is compared: in lower case, narrow, and without
// accents, which many leave out and which Unicode can spell in several ways.
func Fold(typed string) string {
	typed = strings.ToLower(width.Fold.String(typed))
	if len(typed) == utf8.RuneCountInString(typed) {
		return typed
	}
	return norm.NFC.String(strings.Map(withoutAccent, norm.NFD.String(typed)))
}

func withoutAccent(r rune) rune {
	switch {
	case '\u0300' <= r && r <= '\u036f':
		return -1
	case r == 'đ':
		return 'd'
	}
	return r
}

var joiners = strings.NewReplacer("-", "", "_", "")

// Key is [Fold] for a name, whose words may be joined by spaces, hyphens, underscores or nothing.
func Key(name string) string { return strings.Join(strings.Fields(joiners.Replace(Fold(name))), "") }

// Among reports whether a name is one of some, which have spaces between them.
func Among(names, name string) bool {
	key := Key(name)
	return slices.ContainsFunc(strings.Fields(names), func(listed string) bool { return Key(listed) == key })
}

// IsCalled reports whether a name is the phrase, in any language.
func (f Phrase) IsCalled(name string) bool {
	key := Key(name)
	return slices.ContainsFunc(Languages, func(spoken chat.Language) bool { return Key(f.Say(Printer{spoken})) == key })
}

// ChinesePrefixes returns each way in which a word could end early at a Chinese character, the longest first.
func ChinesePrefixes(word string) (prefixes []string) {
	const longest = 48
	for i, r := range word {
		if end := i + utf8.RuneLen(r); unicode.Is(unicode.Han, r) && end < min(len(word), longest) {
			prefixes = append(prefixes, word[:end])
		}
	}
	slices.Reverse(prefixes)
	return prefixes
}
