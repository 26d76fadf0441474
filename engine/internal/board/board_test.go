package board

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPerftFromTheStart(t *testing.T) {
	for depth, want := range []int64{1, 44, 1920, 79666, 3290240} {
		if got := Start().Perft(depth); got != want {
			t.Errorf("perft %d = %d, want %d", depth, got, want)
		}
	}
}

// visitRandomGames calls visit on every position of some seeded games.
func visitRandomGames(games int, visit func(b *Board, legal []Move)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		b := Start()
		for range 250 {
			var list MoveList
			b.LegalMoves(&list)
			visit(b, list.All())
			if list.Len == 0 {
				break
			}
			b.Make(list.Moves[random.IntN(list.Len)])
		}
	}
}

func TestUnmakeRestoresWhatMakeChanged(t *testing.T) {
	visitRandomGames(15, func(b *Board, legal []Move) {
		before := b.position
		for _, m := range legal {
			key, check := b.KeyAfter(m), b.GivesCheck(m)
			b.Make(m)
			if b.Key() != key || key != KeyOf(b.Pieces(), b.Turn()) {
				t.Fatalf("%v: the key drifted", m)
			}
			if b.InCheck() != check {
				t.Fatalf("%v: GivesCheck said %v", m, check)
			}
			b.Unmake()
			after := b.position
			after.ids = before.ids // an empty point's ID means nothing
			if after != before {
				t.Fatalf("%v was not taken back", m)
			}
		}
	})
}

func TestFastGeneratorAgreesWithAPlainOne(t *testing.T) {
	visitRandomGames(25, func(b *Board, legal []Move) {
		var want []Move
		for from := range Square(Squares) {
			if p := b.At(from); p == Empty || p.Side() != b.Turn() {
				continue
			}
			for to := range Square(Squares) {
				m, pieces := NewMove(from, to), *b.Pieces()
				possible := plainMove(&pieces, from, to)
				if b.Plausible(m) != possible {
					t.Fatalf("Plausible(%v) is not %v in %v", m, possible, pieces)
				}
				pieces[from], pieces[to] = Empty, pieces[from]
				if possible && !plainExposed(&pieces, b.Turn()) {
					want = append(want, m)
				}
			}
		}
		if got := slices.Sorted(slices.Values(legal)); !slices.Equal(got, want) {
			t.Fatalf("moves of %v:\n got %v\nwant %v", *b.Pieces(), got, want)
		}
		if b.InCheck() != plainExposed(b.Pieces(), b.Turn()) {
			t.Fatalf("InCheck is wrong in %v", *b.Pieces())
		}
	})
}

func plainScreens(pieces *[Squares]Piece, from, to Square) (screens int) {
	stride := Square(1)
	if from.File() == to.File() {
		stride = Files
	} else if from.Rank() != to.Rank() {
		return -1
	}
	for sq := min(from, to) + stride; sq < max(from, to); sq += stride {
		if pieces[sq] != Empty {
			screens++
		}
	}
	return screens
}

func plainMove(pieces *[Squares]Piece, from, to Square) bool {
	p, target := pieces[from], pieces[to]
	if target != Empty && target.Side() == p.Side() {
		return false
	}
	across, along := to.File()-from.File(), to.Rank()-from.Rank()
	length := across*across + along*along
	open := pieces[NewSquare(from.File()+across/2, from.Rank()+along/2)] == Empty
	switch p.Kind() {
	case General:
		return length == 1 && to.InPalace()
	case Advisor:
		return length == 2 && to.InPalace()
	case Elephant:
		return length == 8 && open && to.Half() == p.Side()
	case Horse:
		return length == 5 && open
	case Pawn:
		return length == 1 && (along == 1-2*int(p.Side()) || along == 0 && from.Half() != p.Side())
	}
	if p.Kind() == Cannon && target != Empty {
		return plainScreens(pieces, from, to) == 1
	}
	return plainScreens(pieces, from, to) == 0
}

func plainExposed(pieces *[Squares]Piece, s Side) bool {
	general := Square(slices.Index(pieces[:], NewPiece(s, General)))
	for i, p := range pieces {
		if from := Square(i); p != Empty && p.Side() != s {
			if plainMove(pieces, from, general) || p.Kind() == General && plainScreens(pieces, from, general) == 0 {
				return true
			}
		}
	}
	return false
}

func TestMakingMovesAllocatesNothing(t *testing.T) {
	b := Start()
	b.Reserve(3)
	if allocations := testing.AllocsPerRun(1, func() { b.Perft(3) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkPerft4(b *testing.B) {
	start := Start()
	for b.Loop() {
		start.Perft(4)
	}
}
