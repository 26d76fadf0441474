// Package rating is Mark Glickman's Glicko-2 rating system, as set out in his
// "Example of the Glicko-2 system".
package rating

import "math"

const (
	initialRating     = 1500
	initialDeviation  = 350
	initialVolatility = 0.06

	// scale converts between the familiar scale and the system's own.
	scale = 173.7178
	// tau limits how quickly volatility changes.
	tau       = 0.5
	tolerance = 1e-6

	// provisionalDeviation is passed after about ten games.
	provisionalDeviation = 125
)

// A Rating is a player's strength, how sure that is, and how much it swings.
type Rating struct {
	Value, Deviation, Volatility float64
}

// A Result is one game: its Score is 1 for a win, ½ for a draw and 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// Initial returns the rating of someone who has not played.
func Initial() Rating { return Rating{initialRating, initialDeviation, initialVolatility} }

// Provisional reports whether too few games stand behind the rating to trust it.
func (r Rating) Provisional() bool { return r.Deviation > provisionalDeviation }

// rested returns the rating after some periods without a game, less certain for them.
func (r Rating) rested(periods float64) Rating {
	growth := r.Volatility * scale * math.Sqrt(max(periods, 0))
	r.Deviation = min(math.Hypot(r.Deviation, growth), initialDeviation)
	return r
}

// After returns the rating after a period with at least one result.
func (r Rating) After(results ...Result) Rating {
	var information, surprise float64
	for _, result := range results {
		spread := result.Opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*spread*spread/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-result.Opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	volatility := r.nextVolatility(1/information, surprise/information)
	before := math.Hypot(r.Deviation/scale, volatility)
	deviation := 1 / math.Sqrt(1/(before*before)+information)
	return Rating{
		Value:      r.Value + scale*deviation*deviation*surprise,
		Deviation:  scale * deviation,
		Volatility: volatility,
	}
}

// Toward returns a later rating, or only as much of the way to it as moves the
// value by most. The rating then stays that much less certain, and can go on moving.
func (r Rating) Toward(later Rating, most float64) Rating {
	change := math.Abs(later.Value - r.Value)
	if change <= most {
		return later
	}
	part := func(from, to float64) float64 { return from + (to-from)*most/change }
	return Rating{part(r.Value, later.Value), part(r.Deviation, later.Deviation), part(r.Volatility, later.Volatility)}
}

// nextVolatility finds the root of the paper's step 5 by the Illinois method.
func (r Rating) nextVolatility(variance, improvement float64) float64 {
	known := r.Deviation*r.Deviation/(scale*scale) + variance
	excess := improvement*improvement - known
	start := 2 * math.Log(r.Volatility)
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(excess-e)/(2*(known+e)*(known+e)) - (x-start)/(tau*tau)
	}

	a, b := start, start-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && f(b) < 0 {
		b -= tau
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
