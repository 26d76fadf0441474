package endgame

import (
	"math/rand/v2"
	"testing"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/board"
)

const horse, chariot, cannon, pawn = board.Horse, board.Chariot, board.Cannon, board.Pawn

func setUp(t testing.TB, fen string) *board.Board {
	t.Helper()
	position, err := engine.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	var pieces [board.Squares]board.Piece
	for sq := range square(board.Squares) {
		if p, ok := position.At(engine.NewSquare(sq.File(), sq.Rank())); ok {
			pieces[sq] = board.NewPiece(board.Side(p.Side), board.Kind(p.Kind))
		}
	}
	b := new(board.Board)
	b.Setup(&pieces, board.Side(position.Turn()), 0)
	return b
}

func newTables(t testing.TB, memoryMB int) *Tables {
	tables := New(memoryMB)
	t.Cleanup(tables.Close)
	return tables
}

func solved(t testing.TB, p plan) *Tables {
	t.Helper()
	tables := newTables(t, 0)
	if _, err := tables.await(t.Context(), p); err != nil {
		t.Fatal(err)
	}
	return tables
}

// randomPosition returns a legal position of a plan, with either side to move.
func randomPosition(p plan, random *rand.Rand) *board.Board {
	for b := new(board.Board); ; {
		e := randomEnding(p, random)
		if pieces, ok := e.pieces(); ok {
			b.Setup(&pieces, board.Side(random.IntN(2)), 0)
			if !b.Exposed(board.Red) && !b.Exposed(b.Turn().Opponent()) {
				return b
			}
		}
	}
}

func legalMoves(b *board.Board) []board.Move {
	var list board.MoveList
	b.LegalMoves(&list)
	return list.All()
}

func describe(b *board.Board) string { return board.FEN(b.Pieces(), b.Turn()) }

// matesWithin is the plain twin of the tables: it searches forward, with Red attacking.
func matesWithin(b *board.Board, plies int) bool {
	redToMove := b.Turn() == board.Red
	if b.Attackers(board.Red) == 0 || plies == 0 {
		return !redToMove && b.Attackers(board.Red) > 0 && !b.HasLegalMove()
	}
	for _, m := range legalMoves(b) {
		b.Make(m)
		mates := matesWithin(b, plies-1)
		b.Unmake()
		if mates == redToMove {
			return mates
		}
	}
	return !redToMove
}

func TestTablesAgreeWithAForwardSearch(t *testing.T) {
	const horizon = 6
	random := rand.New(rand.NewPCG(1, 0))
	for _, p := range []plan{
		{force: newForce(pawn)},
		{force: newForce(horse), defence: guards{1, 0}},
		{force: newForce(chariot), defence: guards{2, 1}},
		{force: newForce(cannon), defence: guards{2, 0}, home: guards{1, 0}},
		{force: newForce(pawn, pawn), defence: guards{1, 0}},
	} {
		tables, mates := solved(t, p), 0
		for range 150 {
			b := randomPosition(p, random)
			want := 0
			for want <= horizon && !matesWithin(b, want) {
				want++
			}
			got := tables.Probe(b)
			if !got.decisive() || got.Plies > horizon {
				got.Plies = horizon + 1
			} else {
				mates++
			}
			if got.Plies != want {
				t.Fatalf("%s: the table gives %+v, and the search %d plies", describe(b), got, want)
			}
		}
		if mates == 0 {
			t.Errorf("no position of %+v had a mate to compare", p)
		}
	}
}

// oneMoveOn works a position's distance out from those after each legal move. It returns -1 for no mate.
func oneMoveOn(tables *Tables, b *board.Board, frozen layout) int {
	attacking := b.Turn() == board.Red
	shortest, longest := -1, 0
	for _, m := range legalMoves(b) {
		if attacking && m.From().Half() == board.Red && postAt[m.From()]&frozen != 0 {
			continue
		}
		b.Make(m)
		after := tables.Probe(b)
		b.Unmake()
		switch {
		case !after.decisive():
			if !attacking {
				return -1
			}
		case shortest < 0 || after.Plies+1 < shortest:
			shortest = after.Plies + 1
		}
		longest = max(longest, after.Plies+1)
	}
	if attacking {
		return shortest
	}
	return longest
}

// By induction this holds a table to the board's own moves at every depth.
func TestEachDistanceFollowsFromTheNext(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for _, p := range []plan{
		{force: newForce(chariot), defence: guards{2, 2}},
		{force: newForce(horse), defence: guards{1, 1}, home: guards{2, 2}, frozen: d0 | c0 | e2},
		{force: newForce(cannon), defence: guards{2, 0}, home: guards{1, 1}},
		{force: newForce(cannon, pawn), defence: guards{1, 1}, home: guards{1, 0}, frozen: e1},
		{force: newForce(horse, horse), defence: guards{0, 1}},
		{force: newForce(horse, cannon), defence: guards{1, 0}, home: guards{0, 2}, frozen: c0 | g0},
		{force: newForce(cannon, cannon), defence: guards{1, 0}},
		{force: newForce(pawn, pawn, pawn)},
		{force: newForce(pawn, pawn, pawn), defence: guards{2, 0}},
		{force: newForce(chariot, pawn, pawn)},
		{force: newForce(horse, pawn), defence: guards{2, 2}, home: guards{2, 2}, frozen: d0 | f0 | c0 | e2},
	} {
		if !*largeTables && p.size() > quickSize/2 {
			continue
		}
		tables := solved(t, p)
		if table := tables.including(p); len(table.distances) != p.size() {
			t.Errorf("%+v has %d entries, but planned for %d", p, len(table.distances), p.size())
		}
		for range 500 {
			b := randomPosition(p, random)
			// A short walk reaches the smaller endings that captures lead to.
			for step := 0; step < 10 && b.Attackers(board.Red) > 0; step++ {
				got := tables.Probe(b)
				if got.Verdict == Unknown {
					break // a frozen guard has moved
				}
				if !got.decisive() {
					got.Plies = -1
				}
				if want := oneMoveOn(tables, b, p.frozen); got.Plies != want {
					t.Fatalf("%s: %+v, but its moves give %d plies", describe(b), got, want)
				}
				moves := legalMoves(b)
				if len(moves) == 0 {
					break
				}
				b.Make(moves[random.IntN(len(moves))])
			}
		}
	}
}

func TestDeadDrawsHoldNoMate(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	for _, p := range []plan{
		{force: newForce(cannon), defence: guards{0, 2}, home: guards{0, 2}},
		{force: newForce(cannon), defence: guards{0, 2}, home: guards{0, 1}},
		{force: newForce(cannon), defence: guards{0, 2}},
		{force: newForce(pawn), defence: guards{0, 2}, home: guards{1, 1}},
		{force: newForce(pawn), defence: guards{0, 2}},
	} {
		table := solved(t, p).including(p)
		for row := range table.row(table.stored, 0) {
			for number, places := range table.formations.places {
				e := entry{row / len(table.home.layouts), row % len(table.home.layouts), number}
				harmless := p.force.kinds[0] == cannon || places[0] != nowhere && places[0].Rank() == board.Ranks-1
				if harmless && table.attackerToMove(e) > generalFalls {
					t.Fatalf("%+v has a mate at %+v", p, e)
				}
			}
		}
		for range 200 {
			b := randomPosition(p, random)
			dead := p.force.kinds[0] == cannon || b.Places(board.Red, pawn)[0].Rank() == board.Ranks-1
			if got := (*Tables)(nil).Probe(b).Verdict; (got == Draw) != dead {
				t.Fatalf("%s is judged %v", describe(b), got)
			}
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	full := guards{2, 2}
	for _, c := range []struct {
		name string
		plan plan
	}{
		{"horse_v_AA", plan{force: newForce(horse), defence: guards{2, 0}}},
		{"chariot_v_AAEE", plan{force: newForce(chariot), defence: full}},
		{"cannon+A+E_v_EE", plan{force: newForce(cannon), defence: guards{0, 2}, home: guards{1, 1}}},
		{"two_pawns_v_EE", plan{force: newForce(pawn, pawn), defence: guards{0, 2}}},
		{"cannon+pawn_v_AE", plan{force: newForce(cannon, pawn), defence: guards{1, 1}}},
		{"cannon+pawn+A_v_AA", plan{force: newForce(cannon, pawn), defence: guards{2, 0}, home: guards{1, 0}}},
		{"cannon+pawn+E_v_EE", plan{force: newForce(cannon, pawn), defence: guards{0, 2}, home: guards{0, 1}}},
		{"horse+pawn_v_AEE", plan{force: newForce(horse, pawn), defence: guards{1, 2}}},
		{"horse+pawn_v_AAEE", plan{force: newForce(horse, pawn), defence: full}},
		{"two_horses_v_AAEE", plan{force: newForce(horse, horse), defence: full}},
		{"horse+cannon_v_AAEE", plan{force: newForce(horse, cannon), defence: full}},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			var longest distance
			for b.Loop() {
				for _, d := range solved(b, c.plan).including(c.plan).distances {
					longest = max(longest, d)
				}
			}
			b.ReportMetric(float64(c.plan.bytes())/(1<<20), "MB")
			b.ReportMetric(float64(c.plan.peakBytes())/(1<<20), "peak-MB")
			b.ReportMetric(float64(longest-generalFalls), "longest-mate")
		})
	}
}

func BenchmarkProbe(b *testing.B) {
	p := plan{force: newForce(horse, pawn), defence: guards{0, 2}}
	tables, random := solved(b, p), rand.New(rand.NewPCG(4, 0))
	var positions [256]*board.Board
	for i := range positions {
		positions[i] = randomPosition(p, random)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		tables.Probe(positions[i%len(positions)])
	}
}
