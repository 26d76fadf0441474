package render

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// A pen is the look of one kind of arrow. The kinds differ in shape as well as colour.
type pen struct {
	colour ink
	width  float64
	dashed bool
}

var (
	lastMovePen = pen{colour: blue, width: 16}
	arrowPens   = [...]pen{
		Best:        {colour: green, width: 20},
		Alternative: {colour: violet, width: 11},
		Mistake:     {colour: scarlet, width: 16, dashed: true},
	}
)

const (
	headLength  = 34.0
	headOutline = 2.0
)

// A course is the way of an arrow that starts at the origin.
type course struct {
	pen
	to image.Point
	// short is how far the tip stops before to, so as to touch a piece there
	// and not vanish under it.
	short float64
}

// point returns the place that is back pixels behind the tip, and aside pixels off the line.
func (c course) point(back, aside float64) gg.Point {
	x, y := float64(c.to.X), float64(c.to.Y)
	length := math.Hypot(x, y)
	along := length - c.short - back
	return gg.Point{X: (x*along - y*aside) / length, Y: (y*along + x*aside) / length}
}

// A shaft is an arrow's line. It passes under the pieces.
type shaft course

func (s shaft) end() gg.Point { return course(s).point(headLength-4, 0) }

func (s shaft) bounds() image.Rectangle { return enclosing(s.width/2, gg.Point{}, s.end()) }

func (s shaft) paint(dc *gg.Context) {
	if s.dashed {
		dc.SetDash(20, 9)
	}
	dc.SetLineCapButt()
	dc.DrawLine(s.end().X, s.end().Y, 0, 0)
	stroke(dc, s.width, s.colour)
}

// An arrowhead lies over the rims of the pieces, so that it shows between neighbours.
type arrowhead course

func (h arrowhead) corners() []gg.Point {
	c, spread := course(h), 18+h.width*0.4
	return []gg.Point{c.point(headLength, spread), c.point(0, 0), c.point(headLength, -spread)}
}

func (h arrowhead) bounds() image.Rectangle { return enclosing(headOutline, h.corners()...) }

func (h arrowhead) paint(dc *gg.Context) {
	for _, corner := range h.corners() {
		dc.LineTo(corner.X, corner.Y)
	}
	dc.SetColor(ivory)
	dc.SetLineWidth(2 * headOutline)
	dc.StrokePreserve()
	dc.SetColor(h.colour)
	dc.Fill()
}
