package chat

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/width"
)

// Length counts UTF-16 units, the strictest way a platform counts characters.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Clip returns valid UTF-8 whose [Length] is at most limit. An ellipsis marks a
// cut.
func Clip(text string, limit int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if Length(text) <= limit {
		return text
	}
	for i, r := range text {
		if limit <= 0 {
			break
		}
		if limit -= utf16.RuneLen(r); limit < 1 {
			return text[:i] + "…"
		}
	}
	return ""
}

// Width counts a Chinese character or an emoji as two Latin letters.
func Width(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
