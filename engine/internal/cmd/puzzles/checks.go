package main

import "xiangqibot/engine/internal/board"

// A checker looks for mates by unbroken checks (连将杀), which it finds at a
// small part of a search's cost.
type checker struct {
	effort   int  // positions left to look at
	parries  bool // the attacker may also answer a check without giving one
	cutShort bool // some line ran out of moves before it ran out of checks
}

// mateByChecks returns the first move and the length of the shortest such
// mate, or a length of 0 if a moment's look shows none.
func mateByChecks(b *board.Board) (first board.Move, moves int) {
	c := checker{effort: 600}
	for moves = 1; moves <= longest && c.effort > 0; moves++ {
		c.cutShort = false
		if first = c.attack(b, moves); first != board.NoMove {
			return first, moves
		}
		if !c.cutShort {
			break
		}
	}
	return board.NoMove, 0
}

// leadsToMate reports whether a move, check or not, leaves every reply open to
// a mate by checks, which spite checks only delay. The search prunes sacrifices,
// and can miss such a mate at the budget that mining can afford.
func leadsToMate(b *board.Board, m board.Move) bool {
	b.Make(m)
	defer b.Unmake()
	if b.Recurrence(0) > 0 {
		return false
	}
	c := checker{effort: 10_000, parries: true}
	for moves := 1; moves <= longest && c.effort > 0; moves++ {
		if c.cutShort = false; !c.escapes(b, moves) {
			return true
		}
		if !c.cutShort {
			break
		}
	}
	return false
}

func (c *checker) attack(b *board.Board, moves int) board.Move {
	if c.effort--; c.effort < 0 {
		return board.NoMove
	}
	parrying := c.parries && b.InCheck()
	var list board.MoveList
	b.Captures(&list)
	b.Quiets(&list)
	for _, m := range list.All() {
		if !parrying && !b.GivesCheck(m) || !b.Legal(m) {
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
		c.cutShort = true
		return b.HasLegalMove()
	}
	var replies board.MoveList
	b.LegalMoves(&replies)
	for _, m := range replies.All() {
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

// threat returns the length of the mate that would follow if the side to move
// passed, or 0.
func threat(b *board.Board) int {
	if b.InCheck() {
		return 0
	}
	b.Pass()
	defer b.Unmake()
	_, moves := mateByChecks(b)
	return moves
}

// mateAfter returns the mate by checks that a move allows.
func mateAfter(b *board.Board, move board.Move) (first board.Move, moves int) {
	b.Make(move)
	defer b.Unmake()
	return mateByChecks(b)
}
