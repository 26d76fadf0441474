package render

import (
	"image/color"
	"sync"
)

// An ink is one of the pictures' flat colours.
type ink = color.RGBA

func rgb(r, g, b uint8) ink { return ink{R: r, G: g, B: b, A: 0xFF} }

var (
	wood      = rgb(0xEF, 0xD7, 0xA7)
	woodShade = rgb(0xC4, 0xA4, 0x6E) // the river's name
	border    = rgb(0xE2, 0xC2, 0x88)
	gridBrown = rgb(0x7A, 0x54, 0x2C)
	ivory     = rgb(0xFF, 0xFA, 0xEC)
	vermilion = rgb(0xBE, 0x1A, 0x14)
	charcoal  = rgb(0x26, 0x28, 0x2C)
	blue      = rgb(0x1C, 0x74, 0xD4) // the last move
	green     = rgb(0x12, 0x88, 0x4A) // what may or should be played
	violet    = rgb(0x93, 0x6C, 0xC8) // another good move
	scarlet   = rgb(0xF0, 0x38, 0x20) // check, and mistakes
)

// blends lists the inks that meet at an edge, and so need shades between them.
var blends = [][2]ink{
	{wood, gridBrown}, {wood, woodShade}, {wood, charcoal}, {wood, ivory},
	{border, vermilion}, {border, charcoal}, {border, gridBrown},
	{ivory, vermilion}, {ivory, charcoal}, {wood, vermilion},
	{wood, blue}, {wood, green}, {wood, violet}, {wood, scarlet},
	{ivory, blue}, {ivory, green}, {ivory, violet}, {ivory, scarlet},
	{charcoal, blue}, {charcoal, green}, {charcoal, violet}, {charcoal, scarlet},
	{gridBrown, blue}, {gridBrown, green}, {gridBrown, violet}, {gridBrown, scarlet},
}

// shadesPerBlend is enough for smooth edges; more would only make the file larger.
const shadesPerBlend = 3

// A palette is the one set of colours that every board is put together in.
// A byte a pixel is what makes a board quick to compress, and small.
type palette struct {
	colours color.Palette
	inks    []ink // colours again, without the interface
	// nearest maps a colour, at five bits a channel, to its place in colours.
	nearest [1 << 15]uint8
}

var boardPalette = sync.OnceValue(func() *palette {
	p := new(palette)
	for _, pair := range blends {
		p.add(pair[0])
		p.add(pair[1])
	}
	for _, pair := range blends {
		for shade := 1; shade <= shadesPerBlend; shade++ {
			p.add(mix(pair[0], pair[1], uint8(255*shade/(shadesPerBlend+1))))
		}
	}
	for key := range p.nearest {
		p.nearest[key] = p.search(rgb(uint8(key>>10)<<3|4, uint8(key>>5)<<3|4, uint8(key)<<3|4))
	}
	for i, c := range p.inks {
		p.nearest[coarse(c)] = uint8(i)
	}
	return p
})

// add appends c, unless nearest could not tell it from an earlier colour.
func (p *palette) add(c ink) {
	for _, earlier := range p.inks {
		if coarse(earlier) == coarse(c) {
			return
		}
	}
	p.inks = append(p.inks, c)
	p.colours = append(p.colours, c)
}

func (p *palette) search(c ink) uint8 {
	best, least := 0, 1<<30
	for i, other := range p.inks {
		r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B)
		if distance := r*r + g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}

func (p *palette) index(c ink) uint8 { return p.nearest[coarse(c)] }

func coarse(c ink) int { return int(c.R>>3)<<10 | int(c.G>>3)<<5 | int(c.B>>3) }

// mix lays over on top of under, with an opacity out of 255.
func mix(under, over ink, opacity uint8) ink {
	channel := func(u, o uint8) uint8 {
		return uint8((int(u)*(255-int(opacity)) + int(o)*int(opacity) + 127) / 255)
	}
	return rgb(channel(under.R, over.R), channel(under.G, over.G), channel(under.B, over.B))
}
