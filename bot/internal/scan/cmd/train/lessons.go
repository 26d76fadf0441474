package main

import (
	"math"

	"xiangqibot/bot/internal/scan/crop"
	"xiangqibot/engine"
)

// ownShare is the share of the crops that are cut from the bot's own boards.
const ownShare = 0.04

func certain(class, classes int, measures ...float64) lesson {
	l := lesson{make([]float64, classes), measures}
	l.chances[class] = 1
	return l
}

// point chooses one, with the edges and the river more often than their share.
func (a *artist) point() (column, row int) {
	return pick(a.dice, 0, 8, a.IntN(9), a.IntN(9), a.IntN(9), a.IntN(9)), pick(a.dice, 0, 9, 4+a.IntN(2), a.IntN(10), a.IntN(10), a.IntN(10))
}

// sign chooses what a piece of some kind shows.
func (a *artist) sign(kind int) *glyph {
	switch choice := a.Float64(); {
	case choice < 0.62:
		return pick(a.dice, a.glyphs.characters[kind]...)
	case choice < 0.77:
		return pick(a.dice, a.glyphs.clerical[kind]...)
	case choice < 0.92:
		return pick(a.dice, a.glyphs.icons[kind]...)
	case choice < 0.97:
		return pick(a.dice, a.glyphs.symbols[kind]...)
	}
	return pick(a.dice, a.glyphs.letters[kind]...)
}

// cut fills the input from a window whose place and size are in cells.
func (a *artist) cut(w crop.Window, input []float32) {
	a.picture(a.dice).Cut(crop.Window{X: (w.X - a.left) / a.pixel, Y: (w.Y - a.top) / a.pixel, Width: w.Width / a.pixel, Height: w.Height / a.pixel}, input)
}

func (a *artist) finderCrop(input []float32) lesson {
	column, row := a.point()
	x, y, width := float64(column), float64(row), crop.FinderCells*(1+a.near(0.15))
	miss := pick(a.dice, 0.12, 0.36)
	w := crop.Window{X: x + a.near(miss), Y: y + a.near(miss), Width: width, Height: width * (1 + a.near(0.2))}
	found := func(class int, size ...float64) lesson {
		measures := append([]float64{(x - w.X) / w.Width, (y - w.Y) / w.Height}, size...)
		for i := range measures {
			measures[i] *= crop.FinderScale
		}
		return certain(class, crop.FinderClasses, measures...)
	}
	if a.odds(ownShare) {
		b := pick(a.dice, a.own...)
		b.cut(w, input)
		if _, occupied := b.at(column, row); occupied {
			return found(crop.Piece, ownGlyphSize/width)
		}
		return found(crop.Junction(column, row))
	}

	astray, occupied := a.odds(0.2), a.odds(0.48)
	if astray {
		w = a.stray(w)
	}
	a.frame(w.X, w.Y, max(w.Width, w.Height), pick(a.dice, 26, 32, 40, 48))
	if astray && a.odds(0.4) {
		a.clutter(w.X, w.Y)
	} else {
		s := a.newSet()
		a.board()
		a.neighbours(s, column, row)
		if !occupied {
			a.marks(x, y, false)
		} else {
			a.piece(s, x, y, pick(a.dice, a.sign(a.IntN(crop.Kinds)), a.sign(a.IntN(crop.Kinds)), a.sign(a.IntN(crop.Kinds)), a.oddSign()))
			a.marks(x, y, true)
		}
		if !astray {
			a.cut(w, input)
			if occupied {
				return found(crop.Piece, s.glyphSize/width)
			}
			return found(crop.Junction(column, row))
		}
	}
	a.cut(w, input)
	return certain(crop.Nothing, crop.FinderClasses)
}

// stray moves a window to where a wrong grid would put it: off the board, between points, or at twice the scale.
func (a *artist) stray(w crop.Window) crop.Window {
	switch out := a.in(0.7, 1.3); a.IntN(7) {
	case 0:
		w.X = pick(a.dice, -out, 8+out)
	case 1, 2:
		w.Y = pick(a.dice, -out, 9+out)
	case 3, 4:
		w.X = math.Round(w.X) + pick(a.dice, -0.5, 0.5) + a.near(0.08)
	case 5:
		w.Y = math.Round(w.Y) + pick(a.dice, -0.5, 0.5) + a.near(0.08)
	case 6:
		w.X, w.Y, w.Width, w.Height = min(max(w.X, 1), 7), min(max(w.Y, 1), 8), 2*w.Width, 2*w.Height
	}
	return w
}

// oddSign returns what a piece of another game shows, or nil for one that is face down.
func (a *artist) oddSign() *glyph {
	if a.odds(0.25) {
		return nil
	}
	return pick(a.dice, a.glyphs.foreign...)
}

func (a *artist) namerCrop(input []float32) lesson {
	column, row := a.point()
	x, y, s := float64(column), float64(row), a.newSet()
	window := func(glyphSize float64) crop.Window {
		width := glyphSize * crop.NamerGlyphs * (1 + a.near(0.2))
		return crop.Window{X: x + a.near(0.1*width), Y: y + a.near(0.1*width), Width: width, Height: width * (1 + a.near(0.12))}
	}
	if a.odds(ownShare) {
		b := pick(a.dice, a.own...)
		piece, occupied := b.at(column, row)
		for ; !occupied; piece, occupied = b.at(column, row) {
			column, row = a.point()
		}
		x, y = float64(column), float64(row)
		b.cut(window(ownGlyphSize), input)
		return certain(int(piece.Kind), crop.NamerClasses, [...]float64{engine.Red: 1, engine.Black: -1}[piece.Side])
	}

	w := window(s.glyphSize)
	a.frame(w.X, w.Y, max(w.Width, w.Height), pick(a.dice, 16+a.IntN(10), 22+a.IntN(14), 32+a.IntN(16)))
	a.board()
	if a.odds(0.05) {
		a.marks(x, y, false)
		a.cut(w, input)
		return certain(crop.Empty, crop.NamerClasses)
	}
	kind := a.IntN(crop.Kinds)
	l, g := certain(kind, crop.NamerClasses), a.sign(kind)
	switch choice := a.Float64(); {
	case choice < 0.045:
		l, g = certain(crop.Foreign, crop.NamerClasses), a.oddSign()
	case choice < 0.07: // An icon that the namer has not met could be any kind.
		g = pick(a.dice, a.glyphs.odd...)
		for kind := range crop.Kinds {
			l.chances[kind] = 1.0 / crop.Kinds
		}
	}
	ink, face := a.piece(s, x, y, g)
	a.marks(x, y, true)
	a.cut(w, input)
	if g != nil {
		l.measures = []float64{math.Copysign(1, lightness(face)-lightness(ink))}
	}
	return l
}
