package render

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// A shape is one thing in a picture, drawn with gg around its own origin.
// Shapes are comparable, so each is the key to its own cached sprite.
type shape interface {
	// bounds holds every pixel that paint touches.
	bounds() image.Rectangle
	paint(dc *gg.Context)
}

// A layer is a shape in its place. A picture is a list of them, lowest first.
type layer struct {
	shape shape
	at    image.Point
}

// paint draws the layer straight onto dc, with no cache.
func (l layer) paint(dc *gg.Context) {
	dc.Push()
	defer dc.Pop()
	dc.Translate(float64(l.at.X), float64(l.at.Y))
	l.shape.paint(dc)
}

// around returns the bounds of a circle about the origin.
func around(radius float64) image.Rectangle {
	return enclosing(radius, gg.Point{})
}

// enclosing returns bounds that hold the points with a margin on every side.
func enclosing(margin float64, points ...gg.Point) image.Rectangle {
	var all image.Rectangle
	for _, p := range points {
		x, y := int(math.Round(p.X)), int(math.Round(p.Y))
		all = all.Union(image.Rect(x, y, x, y).Inset(-int(margin) - 2))
	}
	return all
}

func fillCircle(dc *gg.Context, x, y, radius float64, c ink) {
	dc.SetColor(c)
	dc.DrawCircle(x, y, radius)
	dc.Fill()
}

// fillRing fills the band between two circles about the origin.
func fillRing(dc *gg.Context, inner, outer float64, c ink) {
	dc.SetColor(c)
	dc.DrawCircle(0, 0, outer)
	dc.DrawCircle(0, 0, inner)
	dc.SetFillRuleEvenOdd()
	dc.Fill()
	dc.SetFillRuleWinding()
}

// stroke draws the current path.
func stroke(dc *gg.Context, width float64, c ink) {
	dc.SetColor(c)
	dc.SetLineWidth(width)
	dc.Stroke()
}
