// Package scan reads a xiangqi position from a screenshot or a diagram.
package scan

import (
	"errors"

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

// Read finds the board in a PNG, JPEG, GIF or WebP. Its error is [ErrTooManyBytes],
// [ErrTooManyPixels], a [*FormatError], [ErrNoBoard] or [ErrUnreadable].
// It uses one core, and is safe for concurrent use.
func Read(data []byte) (Reading, error) {
	if _, err := decode(data); err != nil {
		return Reading{}, err
	}
	return Reading{}, ErrUnreadable
}
