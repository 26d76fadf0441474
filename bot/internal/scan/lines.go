package scan

import (
	"cmp"
	"image"
	"math"
	"slices"

	"xiangqibot/bot/internal/scan/crop"
)

// Each size of the picture is searched for cells in this range of pixels.
const (
	leastCell = 16.0
	mostCell  = 52.0
)

// A comb is evenly spaced lines along one axis. Those of the ranks may have a wider river.
type comb struct{ middle, pitch, wider, score float64 }

// guessGrids returns grids that the picture's thin lines suggest, the likeliest first.
// A guess may be out by whole cells, since pieces hide the outer lines.
func guessGrids(picture crop.Picture) []grid {
	var guesses []grid
	for level, p := range picture {
		if min(p.Rect.Dx(), p.Rect.Dy()) < files*leastCell {
			break
		}
		upright, flat := findLines(p)
		var found []comb
		for top := 0.0; top == 0 || top+5*mostCell < float64(p.Rect.Dy()); top += 4 * mostCell {
			found = append(found, upright.profile(top, top+8*mostCell).fileCombs()...)
		}
		for _, x := range bestCombs(found, 5) {
			for _, y := range bestCombs(flat.profile(x.middle-4*x.pitch, x.middle+4*x.pitch).rankCombs(x.pitch), 2) {
				guesses = append(guesses, newGrid(x, y, float64(int(1)<<level)))
			}
		}
	}
	slices.SortStableFunc(guesses, func(a, b grid) int { return cmp.Compare(b.score, a.score) })
	return guesses
}

// bestCombs returns the best few that are not the same lines as a better one.
func bestCombs(combs []comb, count int) (best []comb) {
	slices.SortStableFunc(combs, func(a, b comb) int { return cmp.Compare(b.score, a.score) })
	for _, c := range combs {
		if len(best) < count && !slices.ContainsFunc(best, func(b comb) bool {
			apart := (c.middle - b.middle) / b.pitch
			return math.Abs(c.pitch/b.pitch-1) < 0.06 && math.Abs(apart) < 2.5 && math.Abs(apart-math.Round(apart)) < 0.25
		}) {
			best = append(best, c)
		}
	}
	return best
}

// band is how many pixels along the lines are summed together.
const band = 8

// lines holds, for each band of a picture, how much of a line crosses it at each place.
type lines [][]float32

//go:norace
func findLines(p *image.RGBA) (upright, flat lines) {
	width, height := p.Rect.Dx(), p.Rect.Dy()
	grey := make([]int16, width*height)
	for i := range grey {
		grey[i] = int16(p.Pix[4*i]) + 2*int16(p.Pix[4*i+1]) + int16(p.Pix[4*i+2])
	}
	return linesAlong(grey, width, height, 1, width), linesAlong(grey, height, width, width, 1)
}

// linesAlong finds where a pixel is darker or lighter than those on both sides of it, all through a band.
// A faint line counts nearly as much as a strong one, and most strokes of text are too short to count.
//
//go:norace
func linesAlong(grey []int16, breadth, length, aside, along int) lines {
	const reach, faint = 2, 40
	found := make(lines, length/band)
	for b := range found {
		found[b] = make([]float32, breadth)
		for place := reach; place < breadth-reach; place++ {
			darker, lighter := math.MaxInt, math.MaxInt
			for step := 0; step < band; step += 2 {
				i := (b*band+step)*along + place*aside
				pair := func(i int) int { return int(grey[i] + grey[i+along]) }
				before, after := pair(i-reach*aside)-pair(i), pair(i+reach*aside)-pair(i)
				darker, lighter = min(darker, before, after), min(lighter, -before, -after)
			}
			strength := float32(max(darker, lighter, 0))
			found[b][place] = strength / (strength + faint)
		}
	}
	return found
}

// A profile says, for each place, how much more of a line there is than nearby.
type profile []float64

func (l lines) profile(from, to float64) profile {
	const nearby = 8
	sums := make([]float64, len(l[0])+2*nearby)
	for b := max(int(from/band), 0); b < min(int(to/band), len(l)); b++ {
		for place, strength := range l[b] {
			sums[place+nearby] += float64(strength)
		}
	}
	p := make(profile, len(l[0]))
	for i := range p {
		around, here := 0.0, sums[i+nearby-1]+sums[i+nearby]+sums[i+nearby+1]
		for _, sum := range sums[i : i+2*nearby+1] {
			around += sum
		}
		p[i] = math.Sqrt(here) - math.Sqrt(around*3/(2*nearby+1))
	}
	return p
}

func (p profile) at(place float64) float64 {
	if place < 0 || int(place) >= len(p) {
		return -1
	}
	return p[int(place)]
}

// peaks returns the places of the clearest lines.
func (p profile) peaks() (places []float64) {
	for i := 1; i < len(p)-1; i++ {
		if p[i] > 0 && p[i] > p[i-1] && p[i] >= p[i+1] {
			places = append(places, float64(i)+0.5)
		}
	}
	slices.SortStableFunc(places, func(a, b float64) int { return cmp.Compare(p.at(b), p.at(a)) })
	return places[:min(len(places), 40)]
}

// teeth scores the four lines after one. Lines between them count against it.
func (p profile) teeth(first, pitch float64) (score float64) {
	for i := 1.0; i <= 4; i++ {
		score += p.at(first+i*pitch) - max(p.at(first+(i-0.5)*pitch), 0)/2
	}
	return score
}

const pitchStep = 0.2

func (p profile) fileCombs() (combs []comb) {
	for _, middle := range p.peaks() {
		var best comb
		for pitch := leastCell; pitch <= mostCell; pitch += pitchStep {
			if score := p.at(middle) + p.teeth(middle, pitch) + p.teeth(middle, -pitch); score > best.score {
				best = comb{middle, pitch, 0, score}
			}
		}
		if best.score > 0 {
			combs = append(combs, best)
		}
	}
	return combs
}

func (p profile) rankCombs(filePitch float64) (combs []comb) {
	const oddRiver = 0.9 // of the score, for a river that is not a cell wide
	peaks := p.peaks()
	for _, bank := range peaks {
		var best comb
		for pitch := 0.72 * filePitch; pitch <= 1.35*filePitch; pitch += pitchStep {
			above := p.at(bank) + p.teeth(bank, -pitch)
			try := func(other, share float64) {
				if score := share * (above + p.at(other) + p.teeth(other, pitch)); score > best.score {
					best = comb{(bank + other) / 2, pitch, other - bank - pitch, score}
				}
			}
			try(bank+pitch, 1)
			for _, other := range peaks {
				if river := (other - bank) / pitch; river > 0.7 && river < 1.8 {
					try(other, oddRiver)
				}
			}
		}
		if best.score > 0 {
			combs = append(combs, best)
		}
	}
	return combs
}
