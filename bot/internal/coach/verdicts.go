package coach

import (
	"database/sql/driver"
	"fmt"
	"strconv"
	"strings"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// A Verdict is the engine's move in a position, and its score. ICCS is empty where there is no move.
type Verdict struct {
	ICCS  string
	Score search.Score
}

// Verdicts are stored with spaces between them, each as "ICCS,time,score". Nothing reads the time.
type Verdicts []Verdict

// VerdictsOf returns a line of moves, with no scores.
func VerdictsOf(moves []engine.Move) Verdicts {
	line := make(Verdicts, len(moves))
	for i, move := range moves {
		line[i].ICCS = move.String()
	}
	return line
}

// Moves returns the line's moves. On an error it returns those before the bad one.
func (v Verdicts) Moves() (moves []engine.Move, _ error) {
	for _, verdict := range v {
		move, err := engine.ParseICCS(verdict.ICCS)
		if err != nil {
			return moves, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func (v Verdicts) String() string {
	words := make([]string, len(v))
	for i, verdict := range v {
		words[i] = fmt.Sprintf("%s,0,%d", verdict.ICCS, verdict.Score)
	}
	return strings.Join(words, " ")
}

// Value implements [driver.Valuer].
func (v Verdicts) Value() (driver.Value, error) { return v.String(), nil }

// Scan reads a column that [Verdicts.Value] wrote.
func (v *Verdicts) Scan(column any) error {
	var encoded string
	if err := store.Null(&encoded).Scan(column); err != nil {
		return err
	}
	*v = nil
	for word := range strings.FieldsSeq(encoded) {
		iccs, _, _ := strings.Cut(word, ",")
		score, err := strconv.Atoi(word[strings.LastIndex(word, ",")+1:])
		if err != nil {
			return fmt.Errorf("stored verdict %q: %w", word, err)
		}
		*v = append(*v, Verdict{iccs, search.Score(score)})
	}
	return nil
}
