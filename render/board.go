// Package render draws xiangqi boards as PNG, games as animated GIF, and the
// course of a game's advantage as a chart.
//
// The pictures are opaque and meant for a phone: they stay readable at 300
// pixels wide and without colour. Every function is safe for concurrent use,
// and fails only on a description that makes no sense, such as a point off the
// board. Later releases may draw differently.
package render

import (
	"errors"
	"fmt"

	"xiangqibot/engine"
)

// A PieceSet chooses what is shown on the pieces.
type PieceSet uint8

// The piece sets.
const (
	Simplified  PieceSet = iota // 帅 马 车
	Traditional                 // 帥 馬 車
	Letters                     // K H R, and digits for both sides' files
	Silhouettes                 // a crown, a horse, a wheel, and digits as with Letters
)

// An ArrowStyle says what an arrow thinks of its move.
type ArrowStyle uint8

// The arrow styles.
const (
	Best        ArrowStyle = iota // broad and green
	Alternative                   // thin and violet
	Mistake                       // dashed and red
)

// An Arrow shows a move on the board without playing it.
type Arrow struct {
	Move  engine.Move
	Style ArrowStyle
}

// A Board describes one picture. Only Position is required, or else Setup. A
// general in check is always ringed in a Position.
type Board struct {
	Position engine.Position
	Flipped  bool            // Black at the bottom
	Pieces   PieceSet        // Simplified by default
	ICCS     bool            // a-i and 0-9 instead of each side's file numbers
	Digits   bool            // Red's file numbers are digits too, whatever the pieces
	LastMove *engine.Move    // the move that led to Position
	Selected *engine.Square  // the piece picked up
	Marks    []engine.Square // where it may go: a dot, or corners round a piece
	Arrows   []Arrow         // where they cross, the earlier is on top
	Numbered bool            // the arrows, nine at most, carry the numbers from 1

	Setup  *engine.Setup   // drawn in place of Position, where the pieces make none
	Doubts []engine.Square // points that carry a question mark
}

// Shown returns the pieces that are drawn: those of Setup, or else of Position.
func (b Board) Shown() engine.Setup {
	if b.Setup != nil {
		return *b.Setup
	}
	return b.Position.Setup()
}

func (b Board) validate() error {
	if b.Position == (engine.Position{}) && b.Setup == nil {
		return errors.New("the board has no position")
	}
	faults := []error{b.Pieces.validate(), validateSquares(b.Marks...), validateSquares(b.Doubts...)}
	if b.Selected != nil {
		faults = append(faults, validateSquares(*b.Selected))
	}
	if b.LastMove != nil {
		faults = append(faults, validateMove(*b.LastMove))
	}
	if b.Numbered && len(b.Arrows) > mostNumbered {
		return fmt.Errorf("%d arrows are too many to number", len(b.Arrows))
	}
	for _, arrow := range b.Arrows {
		if int(arrow.Style) >= len(arrowPens) {
			return fmt.Errorf("unknown arrow style %d", arrow.Style)
		}
		faults = append(faults, validateMove(arrow.Move))
	}
	return errors.Join(faults...)
}

func (s PieceSet) validate() error {
	if s > Silhouettes {
		return fmt.Errorf("unknown piece set %d", s)
	}
	return nil
}

func validateMove(m engine.Move) error {
	if err := validateSquares(m.From, m.To); err != nil {
		return err
	}
	if m.From == m.To {
		return fmt.Errorf("move %v goes nowhere", m)
	}
	return nil
}

func validateSquares(squares ...engine.Square) error {
	for _, square := range squares {
		if square.Rank() > 9 {
			return fmt.Errorf("square %d is off the board", uint8(square))
		}
	}
	return nil
}
