package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"

	"xiangqibot/bot/internal/scan/crop"
)

// A canvas is a small square of a board. Places on it are given in cells.
type canvas struct {
	side      int
	pixels    []colour
	left, top float64
	pixel     float64 // the width of one
	blur      float64 // the width of an edge
}

// A shape is a box, and the distance to an outline that lies within it: negative inside.
type shape struct {
	x, y, reachX, reachY float64
	distance             func(x, y float64) float64 // from the box's centre
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func disc(x, y, radius float64) shape {
	return shape{x, y, radius, radius, func(x, y float64) float64 { return length(x, y) - radius }}
}

func box(x, y, reachX, reachY float64) shape {
	return shape{x, y, reachX, reachY, func(x, y float64) float64 { return max(math.Abs(x)-reachX, math.Abs(y)-reachY) }}
}

// stroke is a line whose half-width goes from one value to another.
func stroke(x0, y0, x1, y1, from, to float64) shape {
	dx, dy, widest := x1-x0, y1-y0, max(from, to)
	inverse := 1 / (dx*dx + dy*dy + 1e-9)
	return shape{x0 + dx/2, y0 + dy/2, math.Abs(dx)/2 + widest, math.Abs(dy)/2 + widest, func(x, y float64) float64 {
		along := min(max((x*dx+y*dy)*inverse, -0.5), 0.5)
		return length(x-along*dx, y-along*dy) - from - (to-from)*(along+0.5)
	}}
}

func (s shape) moved(dx, dy float64) shape {
	s.x, s.y = s.x+dx, s.y+dy
	return s
}

func (s shape) grown(by float64) shape {
	return shape{s.x, s.y, s.reachX + by, s.reachY + by, func(x, y float64) float64 { return s.distance(x, y) - by }}
}

func (s shape) outline(halfWidth float64) shape {
	return shape{s.x, s.y, s.reachX + halfWidth, s.reachY + halfWidth, func(x, y float64) float64 { return math.Abs(s.distance(x, y)) - halfWidth }}
}

func (c *canvas) fill(s shape, paint colour, opacity float64) { c.glow(s, paint, opacity, 0) }

// glow fills a shape with an edge that is softer by the given width.
func (c *canvas) glow(s shape, paint colour, opacity, softness float64) {
	edge := c.blur + softness
	covered := func(centre, reach float64) (int, int) {
		return max(int((centre-reach-edge/2)/c.pixel), 0), min(int(math.Ceil((centre+reach+edge/2)/c.pixel)), c.side)
	}
	x0, x1 := covered(s.x-c.left, s.reachX)
	y0, y1 := covered(s.y-c.top, s.reachY)
	left, top, sharpness := c.left+c.pixel/2-s.x, c.top+c.pixel/2-s.y, 1/edge
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			if cover := 0.5 - s.distance(left+float64(x)*c.pixel, top+float64(y)*c.pixel)*sharpness; cover > 0 {
				p, share := &c.pixels[y*c.side+x], opacity*min(cover, 1)
				p[0], p[1], p[2] = p[0]+(paint[0]-p[0])*share, p[1]+(paint[1]-p[1])*share, p[2]+(paint[2]-p[2])*share
			}
		}
	}
}

// wave is close to a sine whose period is one, and much quicker.
func wave(t float64) float64 {
	t = 2*(t-math.Floor(t)) - 1
	return 4 * t * (1 - math.Abs(t))
}

// grain covers the canvas with a colour, in streaks like wood's.
func (c *canvas) grain(d dice, ground colour) {
	strength, phase := d.sometimes(0.6, 0, 0.07)*d.in(0.3, 1.5), d.in(0, 1)
	across, down := d.in(1, 9)*c.pixel, d.near(1.5)*c.pixel
	if d.odds(0.5) {
		across, down = down, across
	}
	for y := range c.side {
		for x := range c.side {
			t := phase + across*float64(x) + down*float64(y)
			light := 1 + strength*(wave(t)+wave(0.37*t+phase)*wave(1.9*t))
			c.pixels[y*c.side+x] = colour{ground[0] * light, ground[1] * light, ground[2] * light}
		}
	}
}

// picture returns the canvas as it might arrive: unevenly lit, noisy, cut off or compressed.
func (c *canvas) picture(d dice) crop.Picture {
	out := image.NewRGBA(image.Rect(0, 0, c.side, c.side))
	noise, slopeX, slopeY := d.sometimes(0.3, 0, 0.1), d.near(0.15)/float64(c.side), d.near(0.2)/float64(c.side)
	for y := range c.side {
		for x := range c.side {
			light, speck := 1+slopeX*float64(x-c.side/2)+slopeY*float64(y-c.side/2), noise*(d.Float64()-0.5)
			for channel, value := range c.pixels[y*c.side+x] {
				out.Pix[4*(y*c.side+x)+channel] = uint8(min(max(int(255*(value*light+speck)), 0), 255))
			}
			out.Pix[4*(y*c.side+x)+3] = 255
		}
	}
	if d.odds(0.06) {
		cut := int(d.in(0.1, 0.36) * float64(c.side))
		repeatEdge(out, out.Rect.Add(pick(d, image.Pt(cut, 0), image.Pt(-cut, 0), image.Pt(0, cut), image.Pt(0, -cut))))
	}
	if d.odds(0.3) {
		return compressed(d, out)
	}
	return crop.Picture{out}
}

// repeatEdge shows what a crop holds when the picture ends at kept.
func repeatEdge(p *image.RGBA, kept image.Rectangle) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			p.SetRGBA(x, y, p.RGBAAt(min(max(x, kept.Min.X), kept.Max.X-1), min(max(y, kept.Min.Y), kept.Max.Y-1)))
		}
	}
}

func compressed(d dice, p image.Image) crop.Picture {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, p, &jpeg.Options{Quality: 35 + d.IntN(55)}); err != nil {
		panic(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		panic(err)
	}
	return crop.NewPicture(decoded)
}
