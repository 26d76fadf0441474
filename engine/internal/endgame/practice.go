package endgame

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"xiangqibot/engine/internal/board"
)

// A Lesson is a textbook ending to practise. 巧胜 in its name says that most
// such positions are drawn, and the one drawn for practice is an exception.
type Lesson struct {
	ID                               string
	Simplified, Traditional, English string

	plan plan
}

// Lessons lists the endings to practise, the easiest first. Each has a quick table.
func Lessons() []Lesson {
	const horse, chariot, cannon, pawn = board.Horse, board.Chariot, board.Cannon, board.Pawn
	against := func(advisors, elephants int, own guards, kinds ...board.Kind) plan {
		return plan{force: newForce(kinds...), defence: guards{advisors, elephants}, home: own}
	}
	var alone guards
	return []Lesson{
		{"pawn", "单兵胜单将", "單兵勝單將", "Pawn v bare general", against(0, 0, alone, pawn)},
		{"chariot-aa", "单车胜双士", "單車勝雙士", "Chariot v two advisors", against(2, 0, alone, chariot)},
		{"chariot-ee", "单车胜双象", "單車勝雙象", "Chariot v two elephants", against(0, 2, alone, chariot)},
		{"chariot-aae", "单车胜单缺象", "單車勝單缺象", "Chariot v two advisors and an elephant", against(2, 1, alone, chariot)},
		{"chariot-aee", "单车胜单缺士", "單車勝單缺士", "Chariot v an advisor and two elephants", against(1, 2, alone, chariot)},
		{"pawns-aa", "双兵胜双士", "雙兵勝雙士", "Two pawns v two advisors", against(2, 0, alone, pawn, pawn)},
		{"pawns-ee", "双兵胜双象", "雙兵勝雙象", "Two pawns v two elephants", against(0, 2, alone, pawn, pawn)},
		{"horse-a", "单马胜单士", "單馬勝單士", "Horse v advisor", against(1, 0, alone, horse)},
		{"horse-e", "单马巧胜单象", "單馬巧勝單象", "Horse v elephant", against(0, 1, alone, horse)},
		{"cannon-aa", "炮仕胜双士", "炮仕勝雙士", "Cannon and advisor v two advisors", against(2, 0, guards{1, 0}, cannon)},
		{"cannon-e", "炮仕相胜单象", "炮仕相勝單象", "Cannon, advisor and elephant v elephant", against(0, 1, guards{1, 1}, cannon)},
		{"horse-pawn-ee", "马兵胜双象", "馬兵勝雙象", "Horse and pawn v two elephants", against(0, 2, alone, horse, pawn)},
		{"chariot-aaee", "单车巧胜士象全", "單車巧勝士象全", "Chariot v full guard", against(2, 2, alone, chariot)},
	}
}

// An Exercise is a won position, with Red to move.
type Exercise struct {
	FEN    string
	MateIn int // Red's moves against the longest defence
}

// An exercise is the longest win among a few drawn at random, which passes over
// those where a guard hangs at once, and stays far inside the move limit.
const (
	exerciseCandidates = 8
	longestExercise    = 30
)

// Exercise draws a position of the lesson with that ID, waiting for its table
// if need be. The same seed gives the same position.
func (t *Tables) Exercise(ctx context.Context, id string, seed uint64) (Exercise, error) {
	lessons := Lessons()
	i := slices.IndexFunc(lessons, func(l Lesson) bool { return l.ID == id })
	if i < 0 {
		return Exercise{}, fmt.Errorf("no ending to practise is called %q", id)
	}
	p := lessons[i].plan
	if t == nil || p.peakBytes() > t.memory {
		return Exercise{}, fmt.Errorf("practising %s needs %d MB for endgame tables", id, p.peakBytes()>>20+1)
	}
	table, err := t.await(ctx, p)
	if err != nil {
		return Exercise{}, err
	}
	var longest Exercise
	random := rand.New(rand.NewPCG(seed, 0))
	for wins := 0; wins < exerciseCandidates; {
		e := randomEnding(p, random)
		pieces, ok := e.pieces()
		if mateIn := table.probe(&e, true).MateIn(); ok && mateIn > 0 && mateIn <= longestExercise {
			if wins++; mateIn > longest.MateIn {
				longest = Exercise{board.FEN(&pieces, board.Red), mateIn}
			}
		}
	}
	return longest, nil
}

// randomEnding places all of a plan's pieces, perhaps two on one square.
func randomEnding(p plan, random *rand.Rand) ending {
	pick := func(admits func(layout) bool) layout {
		for all := allLayouts(); ; {
			if l := all[random.IntN(len(all))]; admits(l) {
				return l
			}
		}
	}
	e := ending{force: p.force, home: pick(p.admitsHome)}
	e.defence = pick(func(l layout) bool { return l.guards() == p.defence })
	for i, kind := range p.force.all() {
		for placed := false; !placed; placed = canStand(kind, e.places[i]) {
			e.places[i] = square(random.IntN(board.Squares))
		}
	}
	return e
}

// pieces sets the ending out with Red attacking, unless two pieces share a square.
func (e *ending) pieces() (pieces [board.Squares]board.Piece, ok bool) {
	for side, l := range [...]layout{board.Red: e.home, board.Black: e.defence} {
		for sq, kind := range l.pieces(board.Side(side)) {
			pieces[sq] = board.NewPiece(board.Side(side), kind)
		}
	}
	for i, kind := range e.force.all() {
		if pieces[e.places[i]] != board.Empty {
			return pieces, false
		}
		pieces[e.places[i]] = board.NewPiece(board.Red, kind)
	}
	return pieces, true
}
