package book

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"xiangqibot/engine/internal/board"
)

// ecco.tsv names spans of codes. Its columns are the first code, the last, the
// Chinese name, the moves that make the opening and, for a main family, the word
// "family". A span comes after those that hold it, and no two overlap in part.
//
//go:embed ecco.tsv
var eccoTable string

// A Code is an opening's number in ECCO, the Encyclopedia of Chinese Chess
// Openings: from 0 for A00 to 499 for E99.
type Code uint16

// ParseCode reads a code such as C45.
func ParseCode(text string) (Code, bool) {
	if len(text) != 3 || text[0] < 'A' || text[0] > 'E' || strings.Trim(text[1:], "0123456789") != "" {
		return 0, false
	}
	return Code(text[0]-'A')*100 + Code(text[1]-'0')*10 + Code(text[2]-'0'), true
}

func (c Code) String() string { return fmt.Sprintf("%c%02d", 'A'+c/100, c%100) }

// A Span is the codes from First to Last.
type Span struct{ First, Last Code }

// Holds reports whether every code of another span is in this one.
func (s Span) Holds(inner Span) bool { return s.First <= inner.First && inner.Last <= s.Last }

// An Opening is a span with its name, and that of its main family.
type Opening struct {
	Span
	Name, Family string
	// Moves lead into it. Only [Openings] and [Lines] give them.
	Moves []board.Move
}

// Openings returns the spans that have a name, each after those that hold it.
var Openings = sync.OnceValue(func() (all []Opening) {
	for line := range strings.Lines(eccoTable) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		first, _ := ParseCode(columns[0])
		last, _ := ParseCode(columns[1])
		opening := describe(all, Span{first, last})
		if opening.Name, opening.Moves = columns[2], parseMoves(columns[3]); len(columns) > 4 {
			opening.Family = opening.Name
		}
		all = append(all, opening)
	}
	return all
})

// Describe gives a span the names of the narrowest opening that holds it, if one does.
func Describe(span Span) Opening { return describe(Openings(), span) }

func describe(named []Opening, span Span) Opening {
	described := Opening{Span: span}
	for _, o := range named {
		if o.Holds(span) {
			described.Name, described.Family = o.Name, o.Family
		}
	}
	return described
}
