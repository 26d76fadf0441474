package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine/search"
)

// A Span is some ECCO codes, numbered from 1 for A00. The zero Span is an opening that is not known.
type Span struct{ first, last uint16 }

var spanPattern = regexp.MustCompile(`^([a-e])(\d\d?)(?:[-–~]([a-e]?)(\d\d))?$`)

// parseSpan reads the likes of c45, c4 and c40-c49.
func parseSpan(folded string) (Span, bool) {
	groups := spanPattern.FindStringSubmatch(folded)
	if groups == nil {
		return Span{}, false
	}
	code := func(letter, digits string) uint16 {
		number, _ := strconv.Atoi(digits[:2])
		return uint16(letter[0]-'a')*100 + uint16(number) + 1
	}
	first, last := code(groups[1], groups[2]+"0"), code(groups[1], groups[2]+"9")
	if groups[4] != "" {
		last = code(groups[3]+groups[1], groups[4])
	}
	return Span{min(first, last), max(first, last)}, true
}

func spanOf(o search.Opening) Span {
	span, _ := parseSpan(strings.ToLower(o.First + "-" + o.Last))
	return span
}

func codeName(code uint16) string { return fmt.Sprintf("%c%02d", 'A'+(code-1)/100, (code-1)%100) }

func (s Span) holds(inner Span) bool { return s.first <= inner.first && inner.last <= s.last }

// Opening returns the span with the names of the narrowest opening that holds it.
func (s Span) Opening() search.Opening {
	if s == (Span{}) {
		return search.Opening{}
	}
	opening := search.Opening{First: codeName(s.first), Last: codeName(s.last)}
	for _, o := range openings() {
		if o.span.holds(s) {
			opening.Name, opening.Family = o.Name, o.Family
		}
	}
	return opening
}

type namedOpening struct {
	search.Opening
	span Span
	// called are the squeezed names that mean it.
	called []string
}

var openings = sync.OnceValue(func() (all []namedOpening) {
	for _, o := range search.Openings() {
		named := namedOpening{Opening: o, span: spanOf(o)}
		named.called = append(text.Opening(o.Name).OtherNames(), o.Name)
		named.called = append(named.called, translations(text.Opening(o.Name))...)
		all = append(all, named)
	}
	return all
})

// translations returns the squeezed names of an opening, or of a part of one, in the languages that are not Chinese.
func translations(name text.Opening) (squeezed []string) {
	for _, language := range text.Languages {
		if p := (text.Printer{Language: language}); p.Glossed() {
			said := squeeze(name.Say(p))
			squeezed = append(squeezed, said, strings.TrimSuffix(said, "s"))
		}
	}
	return squeezed
}

// partsCalled maps the translations of the parts of names to the parts.
var partsCalled = sync.OnceValue(func() map[string][]string {
	parts := map[string][]string{}
	for _, part := range text.OpeningParts() {
		for _, name := range translations(part) {
			parts[name] = append(parts[name], string(part))
		}
	}
	return parts
})

// openingsCalled returns the spans of the openings that have a name.
func openingsCalled(squeezed string) (spans []Span) {
	for _, o := range openings() {
		if slices.Contains(o.called, squeezed) {
			spans = append(spans, o.span)
		}
	}
	return spans
}

// openingsWith returns the spans of those whose names hold a part such as 屏风马, in any language.
func openingsWith(squeezed string) (spans []Span) {
	parts := append([]string{squeezed}, partsCalled()[squeezed]...)
	for _, o := range openings() {
		if slices.ContainsFunc(parts, func(part string) bool { return utf8.RuneCountInString(part) > 1 && strings.Contains(o.Name, part) }) {
			spans = append(spans, o.span)
		}
	}
	return spans
}
