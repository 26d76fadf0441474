package search

import (
	"context"
	"fmt"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/endgame"
)

// Lesson is a textbook ending to practise.
type Lesson struct {
	ID                               string // for Tables.Exercise; the same in every release
	Simplified, Traditional, English string // its names
}

// Lessons lists the endings to practise, the easiest first.
func Lessons() []Lesson {
	var lessons []Lesson
	for _, l := range endgame.Lessons() {
		lessons = append(lessons, Lesson{l.ID, l.Simplified, l.Traditional, l.English})
	}
	return lessons
}

// Exercise is a position that Red, to move, wins.
type Exercise struct {
	Position engine.Position
	MateIn   int // Red's moves against the longest defence
}

// Exercise draws a position of a lesson, waiting for its table if need be.
// Within one release, the same seed gives the same position.
func (t *Tables) Exercise(ctx context.Context, lessonID string, seed uint64) (Exercise, error) {
	drawn, err := t.built.Exercise(ctx, lessonID, seed)
	if err != nil {
		return Exercise{}, err
	}
	p, err := engine.ParseFEN(drawn.FEN)
	if err != nil {
		return Exercise{}, fmt.Errorf("lesson %s: %w", lessonID, err)
	}
	return Exercise{p, drawn.MateIn}, nil
}
