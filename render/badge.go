package render

import (
	"cmp"
	"image"
	"slices"
	"strconv"

	"github.com/fogleman/gg"

	"xiangqibot/engine"
)

// mostNumbered keeps a badge to one digit.
const mostNumbered = 9

// numberRadius fits between four neighbouring pieces, clear of their faces.
const numberRadius = 29.0

// A badge is an arrow's number. The three styles differ in lightness, since an
// arrow of one step has no shaft to tell it by.
type badge struct {
	number int
	style  ArrowStyle
}

func (badge) bounds() image.Rectangle { return around(numberRadius) }

func (b badge) paint(dc *gg.Context) {
	rim, ground, digit := ivory, green, ivory
	switch b.style {
	case Alternative:
		rim, ground, digit = violet, ivory, charcoal
	case Mistake:
		rim, ground = scarlet, charcoal
	}
	fillCircle(dc, 0, 0, numberRadius, rim)
	fillCircle(dc, 0, 0, numberRadius-4, ground)
	label{text: strconv.Itoa(b.number), size: 44, weight: 1, colour: digit}.paint(dc)
}

// A query is the question mark on a point in doubt.
type query struct{}

const queryRadius = 21.0

// queryOffset keeps it clear of the glyph of a piece, on whose rim it then stands.
var queryOffset = image.Pt(38, -38)

func (query) bounds() image.Rectangle { return around(queryRadius) }

func (query) paint(dc *gg.Context) {
	fillCircle(dc, 0, 0, queryRadius, violet)
	fillCircle(dc, 0, 0, queryRadius-4, ivory)
	label{text: "?", size: 32, weight: 1, colour: charcoal}.paint(dc)
}

// badgeOnPoint reports whether the arrow that leads to a point can have its number there.
func (b Board) badgeOnPoint(to engine.Square) bool {
	arrows := 0
	for _, arrow := range b.Arrows {
		if arrow.Move.To == to {
			arrows++
		}
	}
	return b.Numbered && arrows == 1 && !b.occupied(to)
}

// badges puts each arrow's number on the point that it leads to or, where that
// is taken or shared, in the nearest free gap beside its head.
func (b Board) badges() (layers []layer) {
	if !b.Numbered {
		return nil
	}
	for i, arrow := range b.Arrows {
		at := b.centre(arrow.Move.To)
		if !b.badgeOnPoint(arrow.Move.To) {
			at = gapBeside(at, b.centre(arrow.Move.From), layers)
		}
		layers = append(layers, layer{badge{i + 1, arrow.Style}, at})
	}
	return layers
}

func gapBeside(point, from image.Point, taken []layer) image.Point {
	const half = cell / 2
	inside := image.Rectangle{Min: crossing(0, 0), Max: crossing(8, 9)}
	cost := func(gap image.Point) int {
		way := gap.Sub(from)
		cost := way.X*way.X + way.Y*way.Y
		if !gap.In(inside) {
			cost += 1 << 22
		}
		if slices.ContainsFunc(taken, func(l layer) bool { return l.at == gap }) {
			cost += 1 << 24
		}
		return cost
	}
	gaps := []image.Point{
		point.Add(image.Pt(-half, -half)), point.Add(image.Pt(half, -half)),
		point.Add(image.Pt(-half, half)), point.Add(image.Pt(half, half)),
	}
	return slices.MinFunc(gaps, func(a, b image.Point) int { return cmp.Compare(cost(a), cost(b)) })
}
