package main

import (
	"math"

	"xiangqibot/bot/internal/scan/crop"
)

// An artist draws each crop in a skin that it makes up. The points of its board
// are at whole numbers, from the top left.
type artist struct {
	dice
	canvas
	glyphs *glyphs
	own    []ownBoard
	ground colour // of the board that was drawn last
}

// frame starts a canvas around a place.
func (a *artist) frame(x, y, width float64, side int) {
	pixel := width / float64(side)
	a.canvas = canvas{
		side: side, pixels: append(a.pixels[:0], make([]colour, side*side)...),
		left: x - width/2, top: y - width/2, pixel: pixel, blur: pixel * (0.9 + a.sometimes(0.35, 0, 1)),
	}
}

// board draws the empty board.
func (a *artist) board() {
	ground := pick(a.dice, a.pale(), a.pale(), a.pale(), a.anyColour(), hsv(a.in(15, 40), a.in(0, 0.8), a.in(0.1, 0.75)))
	a.ground = ground
	a.grain(a.dice, ground)
	if a.odds(0.15) {
		a.fill(pick(a.dice, box(4, 4.5, 4, 0.5), box(4, 1, 1, 1), box(4, 8, 1, 1), box(4, 4.5, 4, 4.5)), a.anyColour(), a.in(0.2, 1))
	}
	if a.odds(0.6) {
		margin := a.in(0.15, 1.1)
		a.fill(box(4, 4.5, 7+margin, 7.5+margin+a.near(0.2)).outline(3), pick(a.dice, a.anyColour(), a.pale(), mix(ground, black, 0.4)), 1)
	}
	ink, halfWidth, opacity := a.against(ground), a.in(0.006, 0.035)*a.in(0.5, 1), min(a.in(0.2, 1.5), 1)
	if a.odds(0.15) { // carved
		a.lines(0.03, halfWidth, white, opacity/2)
	}
	a.lines(0, halfWidth, ink, opacity)
	if gap := a.in(0.05, 0.2); a.odds(0.55) {
		a.fill(box(4, 4.5, 4+gap, 4.5+gap).outline(a.in(0.01, 0.045)), ink, opacity)
	} else if a.odds(0.3) {
		a.fill(box(4, 4.5, 4, 4.5).outline(a.in(0.02, 0.05)), ink, opacity)
	}
	if size, out := a.in(0.2, 0.55), a.in(0.4, 0.95); a.odds(0.6) {
		for i := range 10 {
			a.write(float64(i), -out, size, ink, 1)
			a.write(float64(i), 9+out, size, ink, 1)
			if size < 0.3 {
				a.write(4+pick(a.dice, -1.0, 1)*(4+out), float64(i), size, ink, 1)
			}
		}
	}
	ink = pick(a.dice, ink, a.against(ground))
	for x, size := a.in(0.5, 1.5), a.in(0.4, 0.85); x < 7.6; x += size + a.sometimes(0.5, 0, 1.5) {
		a.write(x, 4.5, size, ink, opacity)
	}
}

func (a *artist) write(x, y, size float64, ink colour, opacity float64) {
	a.fill(pick(a.dice, a.glyphs.writing...).plain(x, y, size), ink, opacity)
}

func (a *artist) lines(shift, halfWidth float64, ink colour, opacity float64) {
	// A line that is thinner than a pixel is drawn a pixel wide, and fainter.
	opacity *= math.Sqrt(min(2*halfWidth/a.pixel, 1))
	halfWidth = max(halfWidth, a.pixel/2)
	line := func(x0, y0, x1, y1 float64) {
		a.fill(stroke(x0, y0, x1, y1, halfWidth, halfWidth).moved(shift, shift), ink, opacity)
	}
	for y := 0.0; y <= 9; y++ {
		line(0, y, 8, y)
	}
	for x := 0.0; x <= 8; x++ {
		line(x, 0, x, 4)
		line(x, 5, x, 9)
	}
	if a.odds(0.93) {
		line(0, 4, 0, 5)
		line(8, 4, 8, 5)
	}
	for _, y := range []float64{0, 7} {
		line(3, y, 5, y+2)
		line(5, y, 3, y+2)
	}
	gap, arm, style := a.in(0.05, 0.12), a.in(0.08, 0.22), a.IntN(8)
	for _, p := range [][2]float64{{1, 2}, {7, 2}, {0, 3}, {2, 3}, {4, 3}, {6, 3}, {8, 3}} {
		for _, y := range []float64{p[1], 9 - p[1]} {
			switch {
			case style == 0:
				a.fill(disc(p[0], y, gap), ink, opacity)
			case style > 1:
				a.corners(p[0], y, gap, arm, func(x0, y0, x1, y1 float64) {
					if x0 > 0 && x0 < 8 {
						line(x0, y0, x1, y1)
					}
				})
			}
		}
	}
}

// corners draws four angles around a point. Their arms point outward, or inward if negative.
func (a *artist) corners(x, y, gap, arm float64, line func(x0, y0, x1, y1 float64)) {
	if x+1 < a.left || y+1 < a.top || x-1 > a.left+a.pixel*float64(a.side) || y-1 > a.top+a.pixel*float64(a.side) {
		return
	}
	for _, way := range [][2]float64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		x, y := x+way[0]*gap, y+way[1]*gap
		line(x, y, x+way[0]*arm, y)
		line(x, y, x, y+way[1]*arm)
	}
}

// A set is what the pieces of a skin have in common.
type set struct{ radius, glyphSize, lift float64 }

func (a *artist) newSet() set {
	radius := pick(a.dice, a.in(0.24, 0.56), a.in(0.36, 0.52), a.in(0.42, 0.5))
	return set{radius, radius * (1.25 + a.near(0.42)), a.sometimes(0.45, 0, 0.11)}
}

// piece draws a piece whose face is centred on a place, and returns its colours. Without a glyph it is face down.
func (a *artist) piece(s set, x, y float64, g *glyph) (ink, face colour) {
	for math.Abs(lightness(ink)-lightness(face)) < 0.17 {
		switch ink, face = a.strong(), a.pale(); {
		case a.odds(0.27):
			ink, face = pick(a.dice, white, face), ink
		case a.odds(0.12):
			ink, face = pick(a.dice, ink, black, white), a.anyColour()
		}
	}
	body := disc(x, y, s.radius)
	switch {
	case a.odds(0.06): // as in print, where the lines may show through
		face = a.ground
		ink = a.against(face)
		a.fill(body, face, a.sometimes(0.3, 0, 1))
		a.fill(body.outline(a.in(0, 0.012)), ink, a.in(0.2, 1))
	default:
		a.body(s, body, ink, face)
	}
	if g == nil {
		return ink, face
	}
	angle := a.near(0.1)
	if a.odds(0.1) && !g.icon {
		angle += math.Pi
	}
	figure := g.written(a.dice, x, y, s.glyphSize, angle)
	switch depth := a.in(0.01, 0.03); {
	case a.odds(0.25): // carved or raised
		a.fill(figure.moved(a.near(0.03), pick(a.dice, depth, -depth)), pick(a.dice, white, white, black), a.in(0.3, 0.9))
	case a.odds(0.1):
		a.fill(figure.grown(depth), pick(a.dice, white, mix(ink, black, 0.6), a.pale()), a.in(0.5, 1))
	case g.icon && a.odds(0.33), a.odds(0.015):
		figure = figure.outline(a.in(0.008, 0.02))
	}
	a.fill(figure, ink, 1)
	if a.odds(0.15) { // a gleam
		a.glow(disc(x+a.near(0.25), y-a.in(0, 0.3), a.in(0.08, 0.25)), white, a.in(0.15, 0.55), a.in(0.1, 0.3))
	}
	return ink, face
}

func (a *artist) body(s set, body shape, ink, face colour) {
	if a.odds(0.5) {
		a.glow(body.moved(a.in(-0.03, 0.12), s.lift+a.in(0, 0.12)+a.sometimes(0.1, 0, 0.25)), black, a.in(0.2, 0.8), a.in(0, 0.2))
	}
	if a.odds(0.08) {
		a.glow(body.grown(a.in(0.03, 0.12)), pick(a.dice, white, a.bright()), a.in(0.5, 1), a.in(0, 0.15))
	}
	if s.lift > 0 {
		a.fill(body.moved(0, s.lift), pick(a.dice, mix(face, black, a.in(0.1, 0.5)), a.pale()), 1)
	}
	if a.odds(0.55) {
		a.fill(body, pick(a.dice, ink, black, mix(face, black, a.in(0.1, 0.6)), a.pale()), 1)
		a.glow(disc(body.x, body.y, s.radius-a.in(0.015, 0.08)), face, 1, a.sometimes(0.4, 0, 0.12))
	} else {
		a.fill(body, face, 1)
	}
	if a.odds(0.3) {
		a.glow(disc(body.x+a.near(0.15), body.y+a.near(0.2), s.radius/2), pick(a.dice, white, white, black), a.in(0.1, 0.35), s.radius)
	}
	if a.odds(0.6) {
		ring := disc(body.x, body.y, a.in(min(0.52*s.glyphSize, 0.9*s.radius), 0.93*s.radius))
		a.fill(ring.outline(a.in(0.002, 0.02)), pick(a.dice, ink, ink, ink, mix(face, black, 0.4), white), a.in(0.5, 1))
	}
}

// neighbours puts pieces on some of the points around one.
func (a *artist) neighbours(s set, column, row int) {
	crowding := pick(a.dice, 0, 0.2, 0.6)
	for y := max(row-1, 0); y <= min(row+1, 9); y++ {
		for x := max(column-1, 0); x <= min(column+1, 8); x++ {
			if (x != column || y != row) && a.odds(crowding) {
				a.piece(s, float64(x), float64(y)-s.lift, pick(a.dice, a.glyphs.characters[a.IntN(crop.Kinds)]...))
			}
		}
	}
}

// marks draws what programs put on a point: dots, rings, corners, arrows, numbers and watermarks.
func (a *artist) marks(x, y float64, occupied bool) {
	paint, opacity := pick(a.dice, a.bright(), a.bright(), a.bright(), white, black), min(a.in(0.35, 1.4), 1)
	switch choice := a.IntN(18); {
	case choice == 0:
		halfWidth := a.in(0.01, 0.035)
		a.corners(x, y, a.in(0.3, 0.52), -a.in(0.1, 0.5), func(x0, y0, x1, y1 float64) {
			a.fill(stroke(x0, y0, x1, y1, halfWidth, halfWidth), paint, opacity)
		})
	case choice == 1:
		reach := a.in(0.35, 0.52)
		a.fill(pick(a.dice, box(x, y, reach, reach), disc(x, y, reach)), paint, a.in(0.1, 0.35))
	case choice == 2 && occupied:
		a.fill(disc(x, y, a.in(0.42, 0.55)).outline(a.in(0.01, 0.04)), paint, opacity)
	case choice == 3, choice == 4 && !occupied:
		a.arrow(x, y, paint, opacity)
	case choice == 5:
		a.write(x+a.near(0.6), y+a.near(0.6), a.in(0.2, 0.4), paint, opacity*a.in(0.4, 1))
	case choice == 6 && occupied && a.odds(0.4):
		a.fill(disc(x, y, a.in(0.05, 0.13)), paint, opacity)
	case choice <= 8 && !occupied:
		radius := a.in(0.05, 0.2)
		a.glow(disc(x, y, radius), paint, opacity, a.sometimes(0.5, 0, 0.2))
		a.fill(disc(x, y, radius+a.in(0.05, 0.22)).outline(a.in(0.005, 0.02)), paint, a.sometimes(0.5, 0.5, 1))
	}
}

// arrow draws one that starts at a point, ends there or crosses it.
func (a *artist) arrow(x, y float64, paint colour, opacity float64) {
	dy, dx := math.Sincos(pick(a.dice, float64(a.IntN(4))*math.Pi/2, a.in(0, 2*math.Pi)))
	halfWidth, head, tip := a.in(0.025, 0.09), a.in(0.25, 0.5), pick(a.dice, a.in(-0.25, 0.1), a.in(0.7, 2))
	tail := pick(a.dice, -2, tip-1, min(tip-0.8, 0.0))
	flare := (halfWidth + a.in(0.06, 0.14)) / head
	a.fill(shape{x, y, 2, 2, func(x, y float64) float64 {
		along, aside := x*dx+y*dy, math.Abs(x*dy-y*dx)
		return min(max(aside-halfWidth, tail-along, along-tip+head), max(aside-flare*(tip-along), tip-head-along))
	}}, paint, opacity)
}

// clutter draws what lies around a board: panels, pictures and lines of text.
func (a *artist) clutter(x, y float64) {
	ground := pick(a.dice, white, a.pale(), a.anyColour())
	a.grain(a.dice, ground)
	for range a.IntN(4) {
		a.fill(box(x+a.near(2), y+a.near(2), pick(a.dice, 3, a.in(0.1, 1)), a.in(0.01, 1)), pick(a.dice, a.pale(), a.anyColour()), 1)
	}
	if a.odds(0.4) { // something like a photograph
		for range 8 {
			blot := stroke(x+a.near(1.5), y+a.near(1.5), x+a.near(1.5), y+a.near(1.5), a.in(0, 0.4), a.in(0, 0.3))
			a.glow(blot, mix(ground, a.anyColour(), a.in(0.2, 1)), a.in(0.3, 1), a.in(0, 0.3))
		}
		return
	}
	size, ink := a.in(0.2, 0.7), a.against(ground)
	for row, rows := y+a.in(-1, 0.5), a.IntN(5); rows > 0; row, rows = row+1.4*size, rows-1 {
		for at := x + a.in(-1.5, 0); at < x+1; at += 1.1 * size {
			a.write(at, row, size, ink, 1)
		}
	}
}
