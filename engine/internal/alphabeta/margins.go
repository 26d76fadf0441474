package alphabeta

import (
	"math"

	"xiangqibot/engine/internal/nnue"
)

// A stretch widens a margin in a sharp position, and narrows it in a calm one. It is in 256ths.
type stretch int

func (s stretch) of(margin int) int { return margin * int(s) >> 8 }

// Volatility is followed in steps, from a third of the usual to three times it.
const (
	volatilityStep = 8
	mostSteps      = 70
)

var stretches = func() (table [2*mostSteps + 1]stretch) {
	for i := range table {
		table[i] = stretch(256 * math.Exp(float64((i-mostSteps)*volatilityStep)/nnue.VolatilityScale))
	}
	return table
}()

func stretchFor(volatility int16, percent int) stretch {
	return stretches[mostSteps+min(max(int(volatility)*percent/(100*volatilityStep), -mostSteps), mostSteps)]
}

// aheadMargin is the most that a position's score is expected to fall in a search of some depth.
func (w *worker) aheadMargin(ply, depth int) int {
	t := &w.tuning
	return stretchFor(w.frame(ply).volatility.Fall, t.FallHeeded).of(t.Ahead + t.AheadPerPly*depth)
}

// behindMargin is how far behind a position must be for only its captures to be searched.
func (w *worker) behindMargin(ply, depth int) int {
	t := &w.tuning
	return stretchFor(w.frame(ply).volatility.Rise, t.RiseHeeded).of(t.Behind + t.BehindPerPly*depth)
}

// quietMargin is the most that a quiet move is expected to gain, with that many plies after it.
func (w *worker) quietMargin(ply, depth int) int {
	return stretchFor(w.frame(ply).volatility.Rise, w.tuning.RiseHeeded).of(w.tuning.futilityMargin(depth))
}

// futilityMargin is quietMargin in a usual position.
func (t *Tuning) futilityMargin(depth int) int { return t.Futility + t.FutilityPerPly*depth }

// sharpReduction shortens late moves more in a sharp position, where the best move is mostly a forcing one.
func (w *worker) sharpReduction(ply int) int {
	v := w.frame(ply).volatility
	return (int(v.Fall) + int(v.Rise)) * w.tuning.IfSharp / (2 * nnue.VolatilityScale)
}
