package scan

import (
	"cmp"
	"math"
	"slices"

	"xiangqibot/bot/internal/scan/crop"
	"xiangqibot/engine"
)

// A look is the lightness, redness and blueness of a piece's dark parts, then of
// its light parts, and last whether its face is the lighter, from -1 to 1.
type look [7]float64

// lookOf measures the piece in one of the namer's windows. It takes medians, which pass over most of an arrow.
func lookOf(picture crop.Picture, w crop.Window, lightFace float64) (l look) {
	const side, radius = 32, 12.5
	square := make([]float32, 3*side*side)
	picture.Sample(w, square)
	var pixels [][3]float64
	for i := range side * side {
		if math.Hypot(float64(i%side)+0.5-side/2, float64(i/side)+0.5-side/2) < radius {
			r, g, b := float64(square[3*i]), float64(square[3*i+1]), float64(square[3*i+2])
			pixels = append(pixels, [3]float64{(r + 2*g + b) / 4, r - g, b - (r+g)/2})
		}
	}
	sortBy := func(pixels [][3]float64, i int) {
		slices.SortFunc(pixels, func(a, b [3]float64) int { return cmp.Compare(a[i], b[i]) })
	}
	sortBy(pixels, 0)
	fifth := len(pixels) / 5
	for part, pixels := range [][][3]float64{pixels[:fifth], pixels[len(pixels)-fifth:]} {
		for i := range 3 {
			sortBy(pixels, i)
			l[3*part+i] = pixels[fifth/2][i]
		}
	}
	l[6] = min(max(lightFace, -1), 1)
	return l
}

// leastVariance is how much one side's pieces are taken to differ, however alike they are.
var leastVariance = look{0.004, 0.0006, 0.002, 0.004, 0.0006, 0.002, 0.15}

// redness is higher for Red's look than for Black's. In a picture without colour, Red has the lighter face.
func (l look) redness() float64 { return l[1] + l[4] + 0.05*l[6] }

func (l look) contrast() float64 { return l[3] - l[0] }

// splitSides returns the chance that each piece belongs to the side at the top, and the looks of the bottom and the top.
// It goes by colour, since sets differ in which side has which character. Generals,
// advisors and elephants never cross the river, so they show what each side looks like.
func splitSides(sights *[points]sight) (top [points]float64, means [2]look) {
	var byPlace [points]float64
	for p, s := range sights {
		homebound := s.kinds[engine.General] + s.kinds[engine.Advisor] + s.kinds[engine.Elephant]
		byPlace[p] = math.Copysign(0.3+3*homebound, points/2-0.5-float64(p))
		top[p] = logistic(byPlace[p])
	}
	for round := range 5 {
		var weights [2][points]float64
		for p, s := range sights {
			weight := s.occupied
			if round == 0 {
				weight *= byPlace[p] * byPlace[p]
			}
			chance := logistic(logit(top[p]) + byPlace[p])
			weights[0][p], weights[1][p] = weight*(1-chance), weight*chance
		}
		var variance look
		means, variance = describe(sights, &weights)
		for p, s := range sights {
			top[p] = logistic(s.look.likelihood(means[1], variance) - s.look.likelihood(means[0], variance))
		}
	}
	return top, means
}

// describe returns each side's mean look, and how much pieces differ from their side's.
func describe(sights *[points]sight, weights *[2][points]float64) (means [2]look, variance look) {
	var totals [2]float64
	for side := range means {
		totals[side] = 1e-9
		for p, s := range sights {
			totals[side] += weights[side][p]
			for i, value := range s.look {
				means[side][i] += (value - means[side][i]) * weights[side][p] / totals[side]
			}
		}
	}
	variance = leastVariance
	for side, mean := range means {
		for p, s := range sights {
			for i, value := range s.look {
				variance[i] += (value - mean[i]) * (value - mean[i]) * weights[side][p] / (totals[0] + totals[1])
			}
		}
	}
	return means, variance
}

// likelihood is a logarithm, by Student's distribution. Its heavy tails leave in doubt a piece that looks like neither side.
func (l look) likelihood(mean, variance look) float64 {
	const freedom = 6
	distance := 0.0
	for i := range l {
		distance += (l[i] - mean[i]) * (l[i] - mean[i]) / variance[i]
	}
	return -(freedom + float64(len(l))) / 2 * math.Log1p(distance/freedom)
}
