package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"xiangqibot/engine"
)

// The goals, and where a puzzle's position comes from.
const (
	mate     = "mate"
	material = "material"

	fromMasters  = "masters"
	fromSelfPlay = "self-play"
)

const topGrade = 5

// quotas is how many puzzles of each goal are wanted in each grade.
var quotas = map[string][topGrade + 1]int{
	mate:     {1: 180, 2: 220, 3: 220, 4: 120, 5: 108},
	material: {1: 50, 2: 170, 3: 60, 4: 20, 5: 10},
}

type puzzle struct {
	before   engine.Position // the defender is about to go wrong
	mistake  engine.Move
	solution []engine.Move
	goal     string
	source   string
}

// start is the position that the solver sees.
func (p puzzle) start() engine.Position {
	start, _ := p.before.Play(p.mistake) // legal, whether mined or loaded
	return start
}

func (p puzzle) id() string { return fmt.Sprintf("%08x", p.start().Key()>>32) }

func (p puzzle) grade() int { return min((len(p.solution)+1)/2, topGrade) }

type set []puzzle

func (s set) count(goal string, grade int) (n int) {
	for i := range s {
		if s[i].goal == goal && s[i].grade() == grade {
			n++
		}
	}
	return n
}

func (s set) hasRoom(goal string, grade int) bool { return s.count(goal, grade) < quotas[goal][grade] }

// filled reports whether to stop looking for a goal. Long wins of material are
// too rare to wait for: they are taken as they come, while short ones are sought.
func (s set) filled(goal string) bool {
	sought := topGrade
	if goal == material {
		sought = 2
	}
	for grade := 1; grade <= sought; grade++ {
		if s.hasRoom(goal, grade) {
			return false
		}
	}
	return true
}

// wants reports whether a puzzle would fill a place and repeat no other.
func (s set) wants(p puzzle) bool {
	if !s.hasRoom(p.goal, p.grade()) {
		return false
	}
	id, views := p.id(), viewsOf(p)
	return !slices.ContainsFunc(s, func(old puzzle) bool {
		return old.id() == id || slices.ContainsFunc(views, view{old.start(), old.solution}.resembles)
	})
}

func (s set) String() string {
	text := fmt.Sprintf("%d puzzles", len(s))
	for _, goal := range []string{mate, material} {
		text += "; " + goal
		for grade := 1; grade <= topGrade; grade++ {
			text += fmt.Sprintf(" %d", s.count(goal, grade))
		}
	}
	return text
}

const header = "fen\tmoves\tgoal\trating\tsource\n"

func save(path string, s set) error {
	rows := make([]string, len(s))
	for i, p := range s {
		moves := strings.Trim(fmt.Sprint(p.solution), "[]")
		rows[i] = fmt.Sprintf("%s\t%s %s\t%s\t%d\t%s\n", p.before.FEN(), p.mistake, moves, p.goal, estimateRating(p), p.source)
	}
	slices.Sort(rows)
	return os.WriteFile(path, []byte(header+strings.Join(rows, "")), 0o644)
}

func load(path string) (s set, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for row := range strings.Lines(strings.TrimPrefix(string(data), header)) {
		p, err := parseRow(strings.Split(strings.TrimSpace(row), "\t"))
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, len(s)+2, err)
		}
		s = append(s, p)
	}
	return s, nil
}

func parseRow(columns []string) (puzzle, error) {
	if len(columns) != 5 {
		return puzzle{}, fmt.Errorf("%d columns, not 5", len(columns))
	}
	before, err := engine.ParseFEN(columns[0])
	if err != nil {
		return puzzle{}, err
	}
	game := engine.NewGame(before)
	for word := range strings.FieldsSeq(columns[1]) {
		if err := game.PlayText(word); err != nil {
			return puzzle{}, err
		}
	}
	moves := game.Moves()
	if len(moves) == 0 || len(moves)%2 != 0 {
		return puzzle{}, fmt.Errorf("%d moves cannot be a mistake and a solution", len(moves))
	}
	return puzzle{before, moves[0], moves[1:], columns[2], columns[4]}, nil
}
