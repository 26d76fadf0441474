package engine

import "xiangqibot/engine/internal/board"

var fullArmy = [board.Kinds]int{General: 1, Advisor: 2, Elephant: 2, Horse: 2, Chariot: 2, Cannon: 2, Pawn: 5}

// validate refuses what could not be played from. It does not ask whether a
// game could have led here.
func (p *Position) validate() error {
	if err := p.validateArmies(); err != nil {
		return err
	}
	for sq := range offBoard {
		if piece, ok := p.At(sq); ok && !piece.CanStand(sq) {
			return fenError(MisplacedPiece, "a %s %s cannot stand on %s", piece.Side, piece.Kind, sq).at(sq)
		}
	}
	if p.generalsFace() {
		return fenError(GeneralsFacing, "the generals face each other").at(p.General(Red), p.General(Black))
	}
	var b board.Board
	p.setUp(&b)
	if waiting := p.turn.Opponent(); b.Exposed(board.Side(waiting)) {
		return fenError(WaitingInCheck, "%s is in check, but %s is to move", waiting, p.turn).at(p.General(waiting))
	}
	return nil
}

func (p *Position) validateArmies() error {
	var armies [2][board.Kinds]int
	for _, piece := range p.pieces {
		if piece != board.Empty {
			armies[piece.Side()][piece.Kind()]++
		}
	}
	for side, army := range armies {
		if army[General] != 1 {
			return fenError(WrongGenerals, "%s needs one general, and has %d", Side(side), army[General]).at(p.Setup().Find(Piece{Side(side), General})...)
		}
		for kind, count := range army {
			if count > fullArmy[kind] {
				return fenError(TooManyPieces, "%s has %d %ss, and may have %d", Side(side), count, Kind(kind), fullArmy[kind]).
					at(p.Setup().Find(Piece{Side(side), Kind(kind)})...)
			}
		}
	}
	return nil
}

func (p *Position) generalsFace() bool {
	for sq := p.General(Red) + board.Files; sq.onBoard(); sq += board.Files {
		if p.pieces[sq] != board.Empty {
			return p.pieces[sq] == Piece{Black, General}.packed()
		}
	}
	return false
}
