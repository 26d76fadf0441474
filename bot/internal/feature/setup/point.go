package setup

import (
	"strings"

	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// An occupant is what stands on a point, as it is stored and as buttons carry it: a
// piece's letter in FEN, or [nothing].
type occupant string

const (
	nothing occupant = "-"
	// letters are by side, and then by kind.
	letters   = "KABNRCPkabnrcp"
	kindCount = len(letters) / 2
)

// occupantOf takes what [engine.Setup.At] returns.
func occupantOf(piece engine.Piece, stands bool) occupant {
	if !stands {
		return nothing
	}
	return occupant(letters[int(piece.Side)*kindCount+int(piece.Kind)])
}

func (o occupant) piece() (_ engine.Piece, stands bool) {
	i := strings.Index(letters, string(o))
	if len(o) != 1 || i < 0 {
		return engine.Piece{}, false
	}
	return engine.Piece{Side: engine.Side(i / kindCount), Kind: engine.Kind(i % kindCount)}, true
}

func (o occupant) valid() bool {
	_, stands := o.piece()
	return stands || o == nothing
}

var discs = [...]string{engine.Red: "🔴", engine.Black: "⚫"}

func (o occupant) name(style view.Style) string {
	if piece, stands := o.piece(); stands {
		return discs[piece.Side] + style.KindOf(piece)
	}
	return style.Say("setup-empty")
}

// A placement is an occupant for a point.
type placement struct {
	At   engine.Square
	What occupant
}

// A holding is what the owner has picked up to put down, if anything.
type holding struct {
	What occupant
	// File counts from 1, and is 0 until one is chosen.
	File int
}

// A doubt is a point that a picture may have been misread at, followed by its readings, the likeliest first: "e7nc-".
type doubt string

func (d doubt) point() engine.Square {
	point, _ := engine.ParseSquare(string(d[:2]))
	return point
}

func (d doubt) readings() (all []occupant) {
	for _, letter := range d[2:] {
		all = append(all, occupant(letter))
	}
	return all
}
