package eval

import (
	_ "embed"
	"fmt"
	"strings"

	"xiangqibot/engine/internal/board"
)

// Term indexes Weights. A name below stands for a run of terms.
type Term uint16

const halfBoard = 5 * board.Ranks // placement is the same on both wings

const (
	tempo            Term = 0
	material              = tempo + 1                         // by kind
	pair                  = material + board.Kinds            // by kind
	placement             = pair + board.Kinds                // by kind, rank and file
	smotheringHorse       = placement + board.Kinds*halfBoard // for each advisor shut in
	chariotAcross         = smotheringHorse + 1               // by free points
	chariotAlong          = chariotAcross + board.Files       // by free points
	cannonMobility        = chariotAlong + board.Ranks        // for each free point
	horseMobility         = cannonMobility + 1                // by jumps
	contested             = horseMobility + 9                 // horse, chariot, cannon
	hanging               = contested + 3                     // likewise
	guarded               = hanging + 3                       // likewise
	chariotOnFile         = guarded + 3                       // by screens
	chariotOnRank         = chariotOnFile + 4                 // likewise
	cannonOnFile          = chariotOnRank + 4                 // likewise
	cannonOnRank          = cannonOnFile + 4                  // likewise
	cannonSupport         = cannonOnRank + 4                  // with no screen, with two
	againstAdvisors       = cannonSupport + 2                 // by attacker, for each one missing
	againstElephants      = againstAdvisors + 4               // likewise
	invaders              = againstElephants + 4              // by their number on one wing
	cannonScreens         = invaders + 6                      // for each cannon and own advisor
	displacedGeneral      = cannonScreens + 1                 // for each major piece

	// Terms is the number of terms.
	Terms = displacedGeneral + 1
)

// rows names the lines of the weights file by their first terms.
var rows = func() map[Term]string {
	names := map[Term]string{
		tempo: "tempo", material: "material", pair: "pair", smotheringHorse: "smothering-horse",
		chariotAcross: "chariot-across", chariotAlong: "chariot-along", cannonMobility: "cannon-mobility",
		horseMobility: "horse-mobility", contested: "contested", hanging: "hanging", guarded: "guarded",
		chariotOnFile: "chariot-on-file", chariotOnRank: "chariot-on-rank", cannonOnFile: "cannon-on-file",
		cannonOnRank: "cannon-on-rank", cannonSupport: "cannon-support", againstAdvisors: "against-advisors",
		againstElephants: "against-elephants", invaders: "invaders", cannonScreens: "cannon-screens",
		displacedGeneral: "displaced-general",
	}
	for kind, name := range strings.Fields("general advisor elephant horse chariot cannon pawn") {
		for rank := range board.Ranks {
			names[placement+Term(kind*halfBoard+rank*5)] = fmt.Sprintf("%s-rank-%d", name, rank)
		}
	}
	return names
}()

// Weight is what a term is worth with all the major pieces on, and with none.
type Weight struct{ Middle, Ending int16 }

// Weights holds a Weight for each Term.
type Weights [Terms]Weight

//go:embed weights.txt
var weightsText string

var weights = parseWeights(weightsText)

// Fitted returns the weights that Evaluate uses.
func Fitted() Weights { return weights }

// String writes the weights as weights.txt holds them: on each line a name,
// then middle/ending for each of its terms.
func (w *Weights) String() string {
	var text strings.Builder
	for term, weight := range w {
		if name, ok := rows[Term(term)]; ok {
			fmt.Fprintf(&text, "\n%-18s", name)
		}
		fmt.Fprintf(&text, " %8s", fmt.Sprintf("%d/%d", weight.Middle, weight.Ending))
	}
	return text.String()[1:] + "\n"
}

// parseWeights leaves at zero the terms that have no line, so that a new term
// can be fitted. A test holds the file to what String writes.
func parseWeights(text string) (w Weights) {
	lines := map[string][]string{}
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 0 {
			lines[fields[0]] = fields[1:]
		}
	}
	for first, name := range rows {
		for i, field := range lines[name] {
			weight := &w[first+Term(i)]
			if _, err := fmt.Sscanf(field, "%d/%d", &weight.Middle, &weight.Ending); err != nil {
				panic(fmt.Sprintf("eval: weights.txt, %s: %v", name, err))
			}
		}
	}
	return w
}
