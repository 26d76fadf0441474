package view

import (
	"slices"
	"strings"
	"unicode/utf8"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// OpeningName names a game's opening as deeply as masters' games agree, with its
// ECCO code once that is settled. Players know openings by their Chinese names in
// every language, so any other comes as a gloss.
func (s Style) OpeningName(game *engine.Game) string { return s.OpeningTitle(search.OpeningOf(game)) }

// OpeningTitle is [Style.OpeningName] for an opening that is known already.
func (s Style) OpeningTitle(opening search.Opening) string {
	name := text.Opening(opening.Name).Say(s.Printer)
	if s.Glossed() {
		name = inBrackets(opening.Name, name)
	}
	return withCode(opening, name)
}

// OpeningLabel names an opening in one language, where there is little room.
// A name that is too long gives way to its family's.
func (s Style) OpeningLabel(opening search.Opening) string {
	const longest = 64
	name := text.Opening(opening.Name).Say(s.Printer)
	if utf8.RuneCountInString(name) > longest {
		name = text.Opening(opening.Family).Say(s.Printer)
	}
	return withCode(opening, name)
}

func withCode(opening search.Opening, name string) string {
	if opening.First != opening.Last {
		return name
	}
	return strings.TrimSpace(opening.First + " " + name)
}

// LessonName returns what a textbook ending is called, or nothing if there is none such.
func (s Style) LessonName(id string) string {
	if id == "" || !slices.ContainsFunc(search.Lessons(), func(l search.Lesson) bool { return l.ID == id }) {
		return ""
	}
	return s.Say("ending-" + id)
}
