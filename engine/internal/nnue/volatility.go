package nnue

import "xiangqibot/engine/internal/board"

// Volatility says how far a search may fall below a position's score, and how
// far a quiet move may rise above it. Each is a logarithm, in VolatilityScale,
// of that distance over the usual one. So the zero value is a usual position.
type Volatility struct{ Fall, Rise int16 }

// VolatilityScale stands for e times the usual distance.
const VolatilityScale = 512

// Volatility sums what each fact adds to a position's.
func (n *Network) Volatility(facts *FactList, mover board.Side) (v Volatility) {
	for _, fact := range facts.All() {
		term := n.Volatilities[fact^uint16(mover)]
		v.Fall += term.Fall
		v.Rise += term.Rise
	}
	return v
}
