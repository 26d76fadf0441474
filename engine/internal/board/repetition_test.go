package board

import "testing"

// chaseLoop has a red chariot hound an unprotected black cannon.
func chaseLoop() *Board {
	var pieces [Squares]Piece
	pieces[NewSquare(4, 0)], pieces[NewSquare(3, 9)] = NewPiece(Red, General), NewPiece(Black, General)
	pieces[NewSquare(1, 2)], pieces[NewSquare(0, 7)] = NewPiece(Red, Chariot), NewPiece(Black, Cannon)
	b := new(Board)
	b.Setup(&pieces, Red, 0)
	b.Reserve(6)
	for _, m := range [][4]int{{1, 2, 0, 2}, {0, 7, 1, 7}, {0, 2, 1, 2}, {1, 7, 0, 7}} {
		b.Make(NewMove(NewSquare(m[0], m[1]), NewSquare(m[2], m[3])))
	}
	return b
}

// The rulings themselves are tested in package engine, against the rulebook.
func TestJudgingALoopLeavesNoTrace(t *testing.T) {
	b := chaseLoop()
	pieces, now, first := *b.Pieces(), *b.Ago(0), *b.Ago(3)
	allocations := testing.AllocsPerRun(10, func() {
		if offence, loser := b.JudgeLoop(4); offence != Chasing || loser != Red {
			t.Errorf("got offence %d by side %d, want Red chasing", offence, loser)
		}
	})
	if allocations != 0 {
		t.Errorf("judging allocates %v times", allocations)
	}
	if *b.Pieces() != pieces || *b.Ago(0) != now || *b.Ago(3) != first || b.Plies() != 4 {
		t.Error("the board has changed")
	}
}

func BenchmarkJudgeLoop(b *testing.B) {
	loop := chaseLoop()
	for b.Loop() {
		loop.JudgeLoop(4)
	}
}
