package scan

import (
	"cmp"
	"math"
	"slices"

	"xiangqibot/bot/internal/scan/crop"
	"xiangqibot/engine"
)

var fullArmy = [crop.Kinds]int{engine.General: 1, engine.Advisor: 2, engine.Elephant: 2, engine.Horse: 2, engine.Chariot: 2, engine.Cannon: 2, engine.Pawn: 5}

// army lists the 32 pieces, and choices the 15 things that a point may hold.
var army, choices = func() (army, choices []Point) {
	choices = []Point{{}}
	for _, side := range []engine.Side{engine.Red, engine.Black} {
		for kind, count := range fullArmy {
			p := Point{engine.Piece{Side: side, Kind: engine.Kind(kind)}, true}
			army, choices = append(army, slices.Repeat([]Point{p}, count)...), append(choices, p)
		}
	}
	return army, choices
}()

// Costs are negative logarithms of chances.
const (
	awayFromHome = 1.5 // a piece is likelier where it starts
	misplaced    = 7   // on a point that it can never reach
	noGeneral    = 8
	forbidden    = 1000
	// A point is in doubt if another reading of it makes the whole board cost less than this much more.
	sureMargin = 3
)

// evidence is what the picture says of each square.
type evidence [points]struct {
	sight
	red   float64 // the chance that a piece there is Red's
	faint bool    // beside the others of its side
}

// cost says how badly a choice suits what is seen on a square.
func (e *evidence) cost(sq engine.Square, choice Point) float64 {
	s := &e[sq]
	chance := 1 - s.occupied
	if choice.Occupied {
		// What hides a piece's character, such as an arrow, may have changed its colour too.
		miscoloured := 1e-3 + 0.1*(1-slices.Max(s.kinds[:]))
		chance = s.occupied * (s.kinds[choice.Piece.Kind] + 1e-4) * ([...]float64{s.red, 1 - s.red}[choice.Piece.Side] + miscoloured)
	}
	return -math.Log(chance + 1e-12)
}

// A table has a row for each piece of the army. That holds what it costs to put the
// piece on each square in place of nothing, and then to leave it off the board.
type table [][]float64

func (e *evidence) table() table {
	t, start := make(table, len(army)), engine.Start()
	for i, p := range army {
		t[i] = make([]float64, points+len(army))
		for sq := range engine.Square(points) {
			t[i][sq] = e.cost(sq, p) - e.cost(sq, Point{})
			if home, occupied := start.At(sq); !p.Piece.CanStand(sq) {
				t[i][sq] += misplaced
			} else if occupied && home != p.Piece {
				t[i][sq] += awayFromHome
			}
		}
		for off := points; p.Piece.Kind == engine.General && off < len(t[i]); off++ {
			t[i][off] = noGeneral
		}
	}
	return t
}

// solve returns the cheapest board on which no piece is one too many.
func (t table) solve() (board Board, cost float64) {
	for i, column := range assign(t) {
		if cost += t[i][column]; column < points {
			board[column] = army[i]
		}
	}
	return board, cost
}

// without returns the cost of the cheapest board that does not have a choice on a square.
func (t table) without(sq engine.Square, choice Point) float64 {
	other := make(table, len(t))
	for i, p := range army {
		other[i] = slices.Clone(t[i])
		if p == choice {
			other[i][sq] = forbidden
		} else if !choice.Occupied {
			other[i][sq] -= forbidden / 2
		}
	}
	_, cost := other.solve()
	if !choice.Occupied {
		cost += forbidden / 2
	}
	return cost
}

// settle returns the likeliest board, and the points of it that cannot be trusted:
// those where another reading is nearly as good, where the rules and the picture disagree, or where something odd is seen.
func (e *evidence) settle() (Board, []Doubt) {
	t := e.table()
	board, cost := t.solve()
	var doubts []Doubt
	var margins [points]float64
	for i, chosen := range board {
		sq, s := engine.Square(i), e[i]
		if !chosen.Occupied && s.occupied == 0 {
			continue
		}
		margins[sq] = t.without(sq, chosen) - cost
		odd := chosen.Occupied && (!chosen.Piece.CanStand(sq) || s.faint)
		if unsuited := e.cost(sq, chosen); unsuited > 1.5 || odd || s.hidden || s.foreign > 0.7 {
			margins[sq] = min(margins[sq], -unsuited)
		}
		if margins[sq] < sureMargin {
			doubts = append(doubts, Doubt{sq, e.readings(&board, sq)})
		}
	}
	slices.SortStableFunc(doubts, func(a, b Doubt) int { return cmp.Compare(margins[a.Square], margins[b.Square]) })
	return board, doubts
}

// readings lists the board's, and then the three that suit the picture and the rest of the board best.
func (e *evidence) readings(board *Board, sq engine.Square) []Point {
	chosen, placed := board[sq], map[Point]int{}
	for _, p := range board {
		placed[p]++
	}
	home, _ := engine.Start().At(sq)
	cost := func(p Point) (cost float64) {
		if !e[sq].hidden {
			cost = e.cost(sq, p)
		} else if p.Occupied && p.Piece != home {
			cost = awayFromHome
		}
		if p.Occupied && !p.Piece.CanStand(sq) {
			cost += sureMargin
		}
		if p.Occupied && placed[p] == fullArmy[p.Piece.Kind] {
			cost += sureMargin
		}
		return cost
	}
	others := slices.DeleteFunc(slices.Clone(choices), func(p Point) bool { return p == chosen })
	slices.SortStableFunc(others, func(a, b Point) int { return cmp.Compare(cost(a), cost(b)) })
	return append([]Point{chosen}, others[:3]...)
}
