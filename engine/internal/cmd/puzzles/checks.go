package main

import "xiangqibot/engine/internal/board"

// A checker looks for mates by unbroken checks (连将杀), which it finds at a
// small part of a search's cost.
type checker struct{ effort int }

// mateByChecks returns the first move of the shortest such mate within the
// grades, or NoMove if a moment's look shows none.
func mateByChecks(b *board.Board) board.Move {
	c := checker{effort: 400}
	for moves := 1; moves <= topGrade+2 && c.effort > 0; moves++ {
		if m := c.attack(b, moves); m != board.NoMove {
			return m
		}
	}
	return board.NoMove
}

func (c *checker) attack(b *board.Board, moves int) board.Move {
	if c.effort--; c.effort < 0 {
		return board.NoMove
	}
	var list board.MoveList
	b.Captures(&list)
	b.Quiets(&list)
	for _, m := range list.All() {
		if !b.GivesCheck(m) || !b.Legal(m) {
			continue
		}
		b.Make(m)
		mated := b.Recurrence(0) == 0 && !c.escapes(b, moves-1)
		b.Unmake()
		if mated {
			return m
		}
	}
	return board.NoMove
}

func (c *checker) escapes(b *board.Board, moves int) bool {
	if moves == 0 {
		return b.HasLegalMove()
	}
	for _, m := range legalMoves(b) {
		b.Make(m)
		safe := c.attack(b, moves) == board.NoMove
		b.Unmake()
		if safe {
			return true
		}
	}
	return false
}

func legalMoves(b *board.Board) []board.Move {
	var list board.MoveList
	b.LegalMoves(&list)
	return list.All()
}

// matesAtOnce reports whether a move leaves no reply; stalemate wins too.
func matesAtOnce(b *board.Board, m board.Move) bool {
	b.Make(m)
	defer b.Unmake()
	return !b.HasLegalMove()
}
