package engine

import "xiangqibot/engine/internal/board"

func (p *Position) refusal(m Move) error {
	return &MoveError{Problem: Illegal, Text: m.String(), Reason: p.whyIllegal(m)}
}

// whyIllegal explains a move that the board has refused.
func (p *Position) whyIllegal(m Move) Reason {
	piece, ok := p.At(m.From)
	switch {
	case !ok:
		return NoSuchPiece
	case piece.Side != p.turn:
		return OpponentsPiece
	case !m.To.onBoard():
		return OffTheBoard
	}
	if reason := piece.whyNever(m); reason != "" {
		return reason
	}
	target, captures := p.At(m.To)
	if captures && target.Side == p.turn {
		return OwnPieceThere
	}
	var b board.Board
	p.setUp(&b)
	if !b.Plausible(m.packed()) {
		return obstacle(piece.Kind, captures)
	}
	after := *p
	after.advance(m)
	switch {
	case after.generalsFace():
		return FacingGenerals
	case b.InCheck():
		return StillInCheck
	}
	return ExposesGeneral
}

// whyNever explains a move that the piece could not make on an empty board,
// and returns "" for any other.
func (p Piece) whyNever(m Move) Reason {
	across, along := m.span()
	// The squared length of each short-ranged piece's step.
	step := [board.Kinds]int{General: 1, Advisor: 2, Elephant: 8, Horse: 5, Pawn: 1}[p.Kind]
	slides := step == 0
	atHome := Side(board.Square(m.To).Half()) == p.Side
	switch {
	case slides && (across == 0) == (along == 0), !slides && across*across+along*along != step:
		return NotHowItMoves
	case p.Kind == Pawn && along == -p.Side.forward():
		return PawnRetreats
	case p.Kind == Pawn && along == 0 && atHome:
		return PawnBeforeRiver
	case p.Kind == Elephant && !atHome:
		return CrossesRiver
	case (p.Kind == General || p.Kind == Advisor) && !board.Square(m.To).InPalace():
		return LeavesPalace
	}
	return ""
}

func obstacle(k Kind, captures bool) Reason {
	switch {
	case k == Horse:
		return HorseLeg
	case k == Elephant:
		return ElephantEye
	case k == Cannon && captures:
		return NeedsOneScreen
	}
	return BlockedLine
}
