package render

import (
	_ "embed"
	"fmt"
	"image"
	"sync"
	"unicode"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// fontFile is made by font/cut.py, and its licence is font/OFL.txt.
//
//go:embed font/board.ttf
var fontFile []byte

// The fonts give outlines for gg to fill. Unlike a font.Face they may be shared
// between goroutines, and their glyphs can be centred exactly and made heavier.
var (
	brushFont = sync.OnceValue(func() *sfnt.Font { return embedded(sfnt.Parse(fontFile)) })
	latinFont = sync.OnceValue(func() *sfnt.Font { return embedded(sfnt.Parse(gobold.TTF)) })
)

// fontFor keeps letters and digits out of the brush font, whose 9 looks like a q.
func fontFor(character rune) *sfnt.Font {
	if character <= unicode.MaxASCII {
		return latinFont()
	}
	return brushFont()
}

// embedded unwraps an answer from a font. No user's text is ever drawn, so
// an error here is a fault of the build.
func embedded[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Errorf("render: embedded font: %w", err))
	}
	return value
}

// A label is a short text whose ink is centred on the origin.
type label struct {
	text   string
	size   float64 // of the em, in pixels
	weight float64 // pixels added to the thickness of every stroke
	colour ink
	// onBaseline centres the height of a digit instead, so that a row of
	// letters lines up.
	onBaseline bool
}

func (l label) bounds() image.Rectangle {
	_, box := l.outline()
	half := gg.Point{X: pixels(box.Max.X-box.Min.X) / 2, Y: l.size * 0.6}
	return enclosing(l.weight, half, gg.Point{X: -half.X, Y: -half.Y})
}

func (l label) paint(dc *gg.Context) {
	segments, box := l.outline()
	centre := gg.Point{X: pixels(box.Min.X+box.Max.X) / 2, Y: pixels(box.Min.Y+box.Max.Y) / 2}
	if l.onBaseline {
		centre.Y = -l.size * 0.34
	}
	point := func(p fixed.Point26_6) (x, y float64) { return pixels(p.X) - centre.X, pixels(p.Y) - centre.Y }
	for _, s := range segments {
		x, y := point(s.Args[0])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			dc.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			dc.LineTo(x, y)
		default: // TrueType's only curve is the quadratic
			endX, endY := point(s.Args[1])
			dc.QuadraticTo(x, y, endX, endY)
		}
	}
	dc.SetColor(l.colour)
	dc.FillPreserve()
	if l.weight > 0 {
		stroke(dc, l.weight, l.colour)
	}
	dc.ClearPath()
}

// outline returns the text's contours, and the box that holds them.
func (l label) outline() (sfnt.Segments, fixed.Rectangle26_6) {
	var (
		all sfnt.Segments
		pen fixed.Int26_6
	)
	em := fixed.Int26_6(l.size * 64)
	for _, character := range l.text {
		f := fontFor(character)
		glyph := embedded(f.GlyphIndex(nil, character))
		for _, s := range embedded(f.LoadGlyph(nil, glyph, em, nil)) {
			for i := range s.Args {
				s.Args[i].X += pen
			}
			all = append(all, s)
		}
		pen += embedded(f.GlyphAdvance(nil, glyph, em, font.HintingNone))
	}
	return all, all.Bounds()
}

func pixels(length fixed.Int26_6) float64 { return float64(length) / 64 }
