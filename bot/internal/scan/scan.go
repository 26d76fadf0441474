// Package scan reads a xiangqi position from a screenshot or a diagram.
package scan

import (
	"errors"

	"xiangqibot/bot/internal/scan/crop"
	"xiangqibot/engine"
)

// The refusals of a picture that has been decoded.
var (
	ErrNoBoard    = errors.New("there is no xiangqi board in the picture")
	ErrUnreadable = errors.New("the picture seems to hold a board, but it cannot be read: use a screenshot or a diagram, not a photo")
)

// A Reading is what a picture shows.
type Reading struct {
	Board     Board       // not always a legal position
	Flipped   bool        // the picture had Black at the bottom
	Doubts    []Doubt     // the most doubtful first; none if the reading is sure
	Turn      engine.Side // Red, unless TurnKnown
	TurnKnown bool        // the side of Turn is in check, so it must be to move
}

// A Doubt is a point that may have been misread.
type Doubt struct {
	Square engine.Square
	// Readings are two to four, the likeliest first. The first is what the Board has.
	Readings []Point
}

// FEN returns the reading with all six fields.
func (r Reading) FEN() string { return r.Board.FEN(r.Turn) }

// Read finds the board in a PNG, JPEG, GIF or WebP, as docs/pictures.md describes.
// Its error is [ErrTooManyBytes], [ErrTooManyPixels], a [*FormatError], [ErrNoBoard] or [ErrUnreadable].
// It uses one core, and is safe for concurrent use.
func Read(data []byte) (Reading, error) {
	decoded, err := decode(data)
	if err != nil {
		return Reading{}, err
	}
	if size := decoded.Bounds().Size(); min(size.X, size.Y) < files*leastCell {
		return Reading{}, ErrNoBoard
	}
	e := newEye(crop.NewPicture(decoded))
	g := e.findGrid()
	if g.score < plainGrid {
		// A phone may store a picture on its side.
		turned := newEye(e.picture.Turned())
		if other := turned.findGrid(); other.score > g.score {
			e, g = turned, other
		}
	}
	if g.score < clearGrid {
		if g.score < faintGrid || g.pieces() < 6 {
			return Reading{}, ErrNoBoard
		}
		return Reading{}, ErrUnreadable
	}
	sights := e.name(&g)
	evidence, flipped := orient(&sights)
	board, doubts := evidence.settle()
	if err := evidence.refusal(&board, len(doubts), g.hasRiver()); err != nil {
		return Reading{}, err
	}
	r := Reading{Board: board, Flipped: flipped, Doubts: doubts}
	_, notRed := engine.ParseFEN(board.FEN(engine.Red))
	_, notBlack := engine.ParseFEN(board.FEN(engine.Black))
	if r.TurnKnown = (notRed == nil) != (notBlack == nil); r.TurnKnown && notRed != nil {
		r.Turn = engine.Black
	}
	return r, nil
}

// orient gives each piece its side, and each point its square.
func orient(sights *[points]sight) (e *evidence, flipped bool) {
	e = &evidence{}
	top, looks := splitSides(sights)
	flipped = looks[1].redness() > looks[0].redness()+0.02
	for p, s := range sights {
		sq, red := engine.NewSquare(p%files, ranks-1-p/files), 1-top[p]
		if flipped {
			sq, red = points-1-sq, top[p]
		}
		// Some programs leave a piece's ghost where it was, or where it may go.
		strength := s.look.contrast() / (looks[0].contrast()*(1-top[p]) + looks[1].contrast()*top[p] + 1e-9)
		if strength < 0.9 && s.occupied > 0 {
			s.occupied = logistic(logit(s.occupied) - 6*(0.9-strength))
		}
		e[sq].sight, e[sq].red, e[sq].faint = s, red, strength < 0.55
	}
	return e, flipped
}

// refusal says why a board is not worth showing, if it is not. Two other games have
// the same points: 揭棋, whose pieces start face down, and janggi, which has other generals and no river.
func (e *evidence) refusal(board *Board, doubts int, river bool) error {
	var pieces, foreign, generals, knownGenerals float64
	for sq, p := range board {
		s := e[sq]
		if !s.hidden {
			pieces, foreign = pieces+s.occupied, foreign+s.occupied*s.foreign
		}
		if p.Occupied && p.Piece.Kind == engine.General {
			generals, knownGenerals = generals+1, knownGenerals+s.kinds[engine.General]*(1-s.foreign)
		}
	}
	switch {
	case foreign > 1+pieces/4, !river && knownGenerals < 1:
		return ErrNoBoard
	case generals < 2, float64(doubts) > 4+pieces/2:
		return ErrUnreadable
	}
	return nil
}
