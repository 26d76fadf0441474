package engine

import (
	"fmt"

	"xiangqibot/engine/internal/board"
)

// Handicap names the pieces that the stronger player goes without.
type Handicap string

// The customary handicaps.
const (
	LeftHorse  Handicap = "horse"       // 让左马
	TwoHorses  Handicap = "two-horses"  // 让双马
	NinePieces Handicap = "nine-pieces" // 让九子: pawns, advisors and elephants
)

// StartWithHandicap returns the starting position less the giver's pieces,
// with the giver to move.
func StartWithHandicap(h Handicap, giver Side) (Position, error) {
	if h != LeftHorse && h != TwoHorses && h != NinePieces {
		return Position{}, fmt.Errorf("unknown handicap %q: choose %s, %s or %s", clip(string(h)), LeftHorse, TwoHorses, NinePieces)
	}
	p := Start()
	p.turn = giver
	for sq := range offBoard {
		if piece, ok := p.At(sq); ok && piece.Side == giver && h.removes(piece.Kind, giver.fileNumber(sq.File())) {
			p.pieces[sq] = board.Empty
		}
	}
	return p, nil
}

func (h Handicap) removes(k Kind, fileNumber int) bool {
	switch h {
	case LeftHorse:
		return k == Horse && fileNumber == 8
	case TwoHorses:
		return k == Horse
	}
	return k == Pawn || k == Advisor || k == Elephant
}
