package main

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

const (
	fieldSide  = 72
	fieldReach = 0.62 // from the middle of a field to its edge, in glyph sizes
)

// A glyph is a character or an icon, as the distance to its outline. That makes it
// easy to bend, thicken and outline. Its longer side measures one.
type glyph struct {
	field  [fieldSide * fieldSide]float32
	weight float64 // half the mean width of its strokes
	icon   bool
}

// newGlyph takes a figure that is painted white on black, between 0 and 100.
// It returns nil if that paints nothing.
func newGlyph(paint func(dc *gg.Context, scale float64)) *glyph {
	const side = 2 * fieldSide
	draw := func(x, y, size float64) *image.RGBA {
		dc, scale := gg.NewContext(side, side), side/(2*fieldReach*size)
		dc.Translate(side/2, side/2)
		dc.Scale(scale, scale)
		dc.Translate(-x, -y)
		dc.SetRGB(1, 1, 1)
		paint(dc, scale)
		return dc.Image().(*image.RGBA)
	}
	var inked image.Rectangle
	for i, rough := 0, draw(50, 50, 130); i < side*side; i++ {
		if rough.Pix[4*i] > 64 {
			inked = inked.Union(image.Rect(i%side, i/side, i%side+1, i/side+1))
		}
	}
	if inked.Empty() {
		return nil
	}
	unit, twice := 2*fieldReach*130/side, inked.Min.Add(inked.Max)
	fitted := draw(50+unit*float64(twice.X-side)/2, 50+unit*float64(twice.Y-side)/2, unit*float64(max(inked.Dx(), inked.Dy())))
	outside, inside := distances(fitted, true), distances(fitted, false)
	g, area := &glyph{}, 0.0
	for i := range outside {
		distance := (max(outside[i]-0.5, 0) - max(inside[i]-0.5, 0)) * 2 * fieldReach / side
		g.field[i/side/2*fieldSide+i%side/2] += distance / 4
		if distance < 0 {
			g.weight, area = g.weight-2*float64(distance), area+1
		}
	}
	g.weight /= area
	return g
}

// distances returns how far each pixel is from the nearest that is, or is not, inked.
func distances(p *image.RGBA, inked bool) []float32 {
	side := p.Rect.Dx()
	far := make([]float32, side*side)
	for i := range far {
		if p.Pix[4*i] > 110 != inked {
			far[i] = float32(side)
		}
	}
	for _, way := range []int{1, -1} {
		for n := side + 1; n < len(far); n++ {
			i := n
			if way < 0 {
				i = len(far) - 1 - n
			}
			far[i] = min(far[i], far[i-way]+1, far[i-way*side]+1, far[i-way*(side+1)]+math.Sqrt2, far[i-way*(side-1)]+math.Sqrt2)
		}
	}
	return far
}

func (g *glyph) at(u, v float64) float64 {
	const scale = fieldSide / (2 * fieldReach)
	x, y := (u+fieldReach)*scale-0.5, (v+fieldReach)*scale-0.5
	if x < 0 || y < 0 || x >= fieldSide-1 || y >= fieldSide-1 {
		return 1
	}
	i, right, down := int(y)*fieldSide+int(x), float32(x-math.Floor(x)), float32(y-math.Floor(y))
	above, below := g.field[i]+(g.field[i+1]-g.field[i])*right, g.field[i+fieldSide]+(g.field[i+fieldSide+1]-g.field[i+fieldSide])*right
	return float64(above + (below-above)*down)
}

// plain is the glyph as its font has it.
func (g *glyph) plain(x, y, size float64) shape {
	return shape{x, y, size / 2, size / 2, func(x, y float64) float64 { return size * g.at(x/size, y/size) }}
}

// written is the glyph as another hand might write it: stretched, slanted, bent, and with other strokes.
func (g *glyph) written(d dice, x, y, size, angle float64) shape {
	wide, tall := 1.0, 1.0
	bold := d.in(-0.25*min(g.weight, 0.04), max(0.06-g.weight, 0.01))
	var broadLevels float64
	switch {
	case !g.icon && d.odds(0.35): // as in clerical script
		tall, broadLevels = d.in(1.1, 1.55), d.in(0, 0.018)
		bold -= broadLevels / 2
	case d.odds(0.5):
		wide += d.in(0, 0.2)
	default:
		tall += d.in(0, 0.15)
	}
	if g.icon {
		wide *= pick(d, 1.0, -1)
		bold = d.near(0.015)
	}
	sin, cos := math.Sincos(angle)
	slant, rise, flare, bend, swell := d.near(0.12), d.near(0.14), d.near(0.35), d.in(0, 0.04), d.in(0, 0.4)*min(g.weight, 0.04)
	var phase [6]float64
	for i := range phase {
		phase[i] = d.Float64()
	}
	pace := d.in(0.7, 1.5)
	return shape{x, y, 0.62 * size, 0.62 * size, func(x, y float64) float64 {
		u, v := (x*cos+y*sin)*wide/size, (y*cos-x*sin)*tall/size
		u, v = u+slant*v+flare*u*v+bend*(wave(pace*u+phase[0])+0.6*wave(pace*v+phase[1])),
			v+rise*u+bend*(wave(pace*v+phase[2])+0.6*wave(pace*u+phase[3]))
		distance := g.at(u, v-broadLevels)
		if broadLevels > 0 {
			distance = min(distance, g.at(u, v+broadLevels))
		}
		return size * (distance - bold + swell*wave(1.3*u+phase[4])*wave(1.3*v+phase[5]))
	}}
}
