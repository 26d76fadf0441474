package view

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/engine/search"
)

// lessonName returns what a textbook ending is called.
func (s Style) lessonName(lesson search.Lesson) string {
	switch s.Language {
	case chat.Simplified:
		return lesson.Simplified
	case chat.Traditional:
		return lesson.Traditional
	}
	return lesson.English
}

// Lessons offers the textbook endings to practise.
func Lessons(style Style) Draft {
	draft := Note(style.Say("lessons"))
	draft.Menu = &chat.Menu{Prompt: style.Say("button-lessons")}
	for _, lesson := range search.Lessons() {
		draft.Menu.Choices = append(draft.Menu.Choices, Choice(style.lessonName(lesson), button.Lesson, lesson.ID))
	}
	return draft
}

// lesson returns the name of the ending that the game practises, if it is practice.
func (s *Scene) lesson(style Style) string {
	for _, lesson := range search.Lessons() {
		if lesson.ID == s.Tags[play.LessonTag] {
			return style.lessonName(lesson)
		}
	}
	return ""
}

// lessonStatus says whether the win is still there. The bot defends by the
// tables, so the score of its last move is exact.
func (s *Scene) lessonStatus(style Style) string {
	if len(s.Moves) == 0 {
		return style.Say("lesson-begins")
	}
	if moves, mates := search.Score(s.Moves[len(s.Moves)-1].Score).MateIn(); mates && moves < 0 {
		return style.Say("lesson-winning", "Count", -moves)
	}
	return style.Say("lesson-slipped")
}
