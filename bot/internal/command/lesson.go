package command

import (
	"context"
	"slices"
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/search"
)

const lessonCost = time.Second

// lesson offers the textbook endings, or starts the one that was pressed.
func (c *call) lesson() (answer, error) {
	id, seed := c.press.Argument, uint64(c.Desk.Now.UnixMilli())
	switch {
	case c.Tables == nil:
		return answer{}, text.Refuse("no-tables")
	case !slices.ContainsFunc(search.Lessons(), func(l search.Lesson) bool { return l.ID == id }):
		return say(view.Lessons(c.Style)), nil
	}
	return afterwards(false, func(ctx context.Context) (answer, error) {
		exercise, err := c.Tables.Exercise(ctx, id, seed)
		if err != nil {
			return answer{}, err
		}
		return c.resume(ctx, func() (answer, error) { return c.started(c.Practise(id, exercise.Position)) })
	}), c.charge(lessonCost)
}
