package main

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fogleman/gg"

	"xiangqibot/engine"
)

//go:embed figures.txt
var figures string

// A part is one word of figures.txt with its numbers.
type part struct {
	verb    string
	numbers []float64
}

// addFigures draws what no font of Debian's has: the icons of xiangqi sets, and clerical script.
// Each figure is drawn several times, a little differently each time.
func (all *glyphs) addFigures(variations int) error {
	d := newDice()
	for line := range strings.Lines(strings.ReplaceAll(figures, "\n\t", " ")) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		kind := engine.General
		for kind < engine.Pawn && kind.String() != words[0] {
			kind++
		}
		var parts []part
		for _, word := range words[2:] {
			if number, err := strconv.ParseFloat(word, 64); err == nil {
				parts[len(parts)-1].numbers = append(parts[len(parts)-1].numbers, number)
			} else {
				parts = append(parts, part{verb: word})
			}
		}
		for range variations {
			varied := vary(d, parts)
			g := newGlyph(func(dc *gg.Context, scale float64) {
				for _, p := range varied {
					p.paint(dc, scale)
				}
			})
			if g == nil || kind.String() != words[0] {
				return fmt.Errorf("figures.txt: cannot draw %s %s", words[0], words[1])
			}
			if g.icon = words[1][0] < 0x80; g.icon {
				all.icons[kind] = append(all.icons[kind], g)
			} else {
				all.clerical[kind] = append(all.clerical[kind], g)
			}
		}
	}
	return nil
}

func vary(d dice, parts []part) (varied []part) {
	shake, nib := d.in(1.5, 5), d.in(5, 9)
	for _, p := range parts {
		verb, optional := strings.CutSuffix(p.verb, "?")
		if optional && d.odds(0.5) {
			continue
		}
		numbers := slices.Clone(p.numbers)
		for i := range numbers {
			numbers[i] += d.near(min(shake, 1+numbers[i]/4))
		}
		switch verb {
		case "/":
			verb, numbers = "line", slices.Insert(numbers, 0, nib*d.in(0.75, 1.2))
		case "~":
			verb, numbers = "line", slices.Insert(numbers, 0, nib*d.in(1.1, 1.6))
		}
		varied = append(varied, part{verb, numbers})
	}
	return varied
}

func (p part) paint(dc *gg.Context, scale float64) {
	verb, erases := strings.CutPrefix(p.verb, "-")
	dc.SetRGB(1, 1, 1)
	if erases {
		dc.SetRGB(0, 0, 0)
	}
	n := p.numbers
	switch verb {
	case "line":
		for i := 1; i < len(n); i += 2 {
			dc.LineTo(n[i], n[i+1])
		}
		dc.SetLineWidth(n[0] * scale)
		dc.Stroke()
	case "wheel":
		dc.DrawCircle(n[0], n[1], n[2])
		for spoke, spokes := 0.0, math.Round(n[3]); spoke < spokes; spoke++ {
			sin, cos := math.Sincos(2 * math.Pi * spoke / spokes)
			dc.MoveTo(n[0], n[1])
			dc.LineTo(n[0]+n[2]*cos, n[1]+n[2]*sin)
		}
		dc.SetLineWidth(n[4] * scale)
		dc.Stroke()
	case "disc":
		dc.DrawCircle(n[0], n[1], n[2])
	case "polygon":
		for i := 0; i < len(n); i += 2 {
			dc.LineTo(n[i], n[i+1])
		}
	case "blob":
		n = append(slices.Clone(n), n[:4]...)
		dc.MoveTo((n[0]+n[2])/2, (n[1]+n[3])/2)
		for i := 2; i+2 < len(n); i += 2 {
			dc.QuadraticTo(n[i], n[i+1], (n[i]+n[i+2])/2, (n[i+1]+n[i+3])/2)
		}
	default:
		panic("figures.txt: no part is called " + verb)
	}
	dc.Fill()
}
