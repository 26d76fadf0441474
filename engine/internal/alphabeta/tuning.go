package alphabeta

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"reflect"
)

// Tuning holds the constants of the search that games can tune. Margins are
// scores, and reductions are in plyParts. All are positive.
type Tuning struct {
	Window int // of aspiration, on each side

	AheadPerPly, Ahead               int // to cut a position without a search
	BehindPerPly, Behind             int // to search only its captures
	NullMove, NullMovePerPly         int // the lead that allows a pass, and how it falls with depth
	NullMoveLead                     int // for each further ply of the pass's reduction
	StrongCapture, StrongIfImproving int // ProbCut's margin, and what comes off it
	Swing                            int // after a reduced move, that takes another ply off
	Improving                        int // the lead over beta that counts as improving
	Singular                         int // for each 30 plies
	DoublySingular                   int
	Deeper                           int // by which a reduced move must beat alpha to gain a ply

	Futility, FutilityPerPly int
	CaptureLoss, CheckLoss   int // allowed for each ply; a check's is added
	QuietLoss                int // allowed for each ply squared
	LateMoves                int // quiet moves to try, in 64ths for each ply squared
	PoorMerit                int // for each ply

	FallHeeded, RiseHeeded int // per cent of a position's volatility that its margins follow

	Hope, QuiescentLoss int // what a capture in quiescence may gain besides its victim, and may lose

	Reduction, ReductionGrowth                          int // the second is times the logarithms of depth and lateness
	MeritReduction                                      int // for each 1,000 of merit
	IfCut, IfWorsening, IfCutoffs, IfHashCapture        int // added
	UnlessPV, UnlessCheck, UnlessInCheck, UnlessCapture int // taken off
	IfSharp                                             int // added for each e times the usual volatility

	BonusPerPly, BonusOffset, MostBonus int // of history
	Correction                          int // the divisor of correction history
	// What each nat of the policy's hunch, above that of a middling move, adds to
	// a move's place in the order, and to the merit by which it is reduced or pruned.
	HunchOrder, HunchMerit int
}

var (
	//go:embed tuning.json
	bestTuning []byte
	//go:embed levels.json
	frozenTuning []byte
)

// DefaultTuning is the strongest that the program carries.
var DefaultTuning = mustDecode(bestTuning)

// FrozenTuning is that of the lower levels. It is never tuned again, so
// that they stay the same opponents from release to release.
var FrozenTuning = mustDecode(frozenTuning)

func mustDecode(data []byte) *Tuning {
	t, err := decodeTuning(data)
	if err != nil {
		panic("alphabeta: " + err.Error())
	}
	return t
}

// LoadTuning reads a file such as tuning.json.
func LoadTuning(path string) (*Tuning, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := decodeTuning(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a tuning: %w", path, err)
	}
	return t, nil
}

func decodeTuning(data []byte) (*Tuning, error) {
	t, decoder := new(Tuning), json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(t); err != nil {
		return nil, err
	}
	for name, value := range t.All() {
		if *value <= 0 {
			return nil, fmt.Errorf("%s is missing, or not positive", name)
		}
	}
	return t, nil
}

// All yields each constant with its name.
func (t *Tuning) All() iter.Seq2[string, *int] {
	return func(yield func(string, *int) bool) {
		for field, value := range reflect.ValueOf(t).Elem().Fields() {
			if !yield(field.Name, value.Addr().Interface().(*int)) {
				return
			}
		}
	}
}
