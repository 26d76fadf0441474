package endgame

import (
	"slices"

	"xiangqibot/engine/internal/board"
)

// absent is the number of a layout or formation that a table does not hold.
const absent = -1

// A camp numbers the layouts that one side can have in a table, and links
// them by the moves of its general and guards.
type camp struct {
	layouts []campLayout
	numbers [layoutLimit]int16
}

type campLayout struct {
	layout
	held   points
	mirror int // the number of its mirror image, or absent
	moves  []campMove
}

// A campMove leads to another layout of the camp. Each can be played back, so
// the same list serves for going forward and for working backward.
type campMove struct {
	next       int32
	lands, eye square
}

func newCamp(side board.Side, admits func(layout) bool) *camp {
	c := new(camp)
	for i := range c.numbers {
		c.numbers[i] = absent
	}
	for _, l := range allLayouts() {
		if admits(l) {
			c.numbers[l] = int16(len(c.layouts))
			c.layouts = append(c.layouts, campLayout{layout: l, held: l.points(side)})
		}
	}
	for i := range c.layouts {
		l := &c.layouts[i]
		l.mirror = c.number(l.mirrored())
		l.moves = c.movesOf(l, side)
	}
	return c
}

func (c *camp) number(l layout) int { return int(c.numbers[l]) }

var (
	orthogonal = [4][2]int{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	guardSteps = [...][4][2]int{
		board.General:  orthogonal,
		board.Advisor:  {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}},
		board.Elephant: {{-2, -2}, {-2, 2}, {2, -2}, {2, 2}},
	}
)

func (c *camp) movesOf(l *campLayout, side board.Side) []campMove {
	moves := make([]campMove, 0, 20)
	for from, kind := range l.pieces(side) {
		for _, step := range guardSteps[kind] {
			file, rank := from.File()+step[0], from.Rank()+step[1]
			if !onBoard(file, rank) {
				continue
			}
			to, eye := board.NewSquare(file, rank), nowhere
			allowed := to.InPalace()
			if kind == board.Elephant {
				eye, allowed = (from+to)/2, to.Half() == side
			}
			if !allowed || l.held.has(to) || l.held.has(eye) {
				continue
			}
			if next := c.number(l.moved(kind, from, to)); next != absent {
				moves = append(moves, campMove{int32(next), to, eye})
			}
		}
	}
	return slices.Clone(moves)
}
