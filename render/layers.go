package render

import (
	"image"
	"slices"

	"xiangqibot/engine"
)

// A stack sorts the layers of a board by height. Faces are on top, so whatever
// else is shown, no glyph is hidden.
type stack struct {
	underPieces, discs, onRims, faces []layer
}

// layers lists everything in the picture of b, lowest first.
func (b Board) layers() []layer {
	var s stack
	if b.Setup == nil && b.Position.InCheck() {
		s.underPieces = append(s.underPieces, layer{checkRing{}, b.centre(b.Position.General(b.Position.Turn()))})
	}
	b.addPieces(&s)
	if m := b.LastMove; m != nil {
		b.addArrow(&s, *m, lastMovePen)
		b.highlight(&s, m.To, lastMovePen.colour)
	}
	// The first arrow matters most, so it is drawn last.
	for _, arrow := range slices.Backward(b.Arrows) {
		b.addArrow(&s, arrow.Move, arrowPens[arrow.Style])
	}
	if b.Selected != nil {
		b.highlight(&s, *b.Selected, green)
	}
	for _, square := range b.Doubts {
		at := b.centre(square)
		if b.occupied(square) {
			b.highlight(&s, square, violet)
			at = at.Add(queryOffset)
		}
		s.faces = append(s.faces, layer{query{}, at})
	}
	for _, square := range b.Marks {
		b.addDestination(&s, square)
	}
	return slices.Concat([]layer{{shape: grid{}}}, riverName(b.Pieces), s.underPieces, b.coordinates(), s.discs, s.onRims, b.badges(), s.faces)
}

func (b Board) addPieces(s *stack) {
	shown := b.Shown()
	for rank := range 10 {
		for file := range 9 {
			square := engine.NewSquare(file, rank)
			if piece, ok := shown.At(square); ok {
				s.discs = append(s.discs, layer{disc{piece.Side}, b.centre(square)})
				s.faces = append(s.faces, layer{face{piece, b.Pieces}, b.centre(square)})
			}
		}
	}
}

func (b Board) addArrow(s *stack, m engine.Move, p pen) {
	from := b.centre(m.From)
	way := course{pen: p, to: b.centre(m.To).Sub(from), short: -6}
	if b.occupied(m.To) {
		way.short = faceRadius
	} else if p != lastMovePen && b.badgeOnPoint(m.To) {
		way.short = numberRadius - 6
	}
	s.underPieces = append(s.underPieces, layer{shaft(way), from})
	b.highlight(s, m.From, p.colour)
	s.onRims = append(s.onRims, layer{arrowhead(way), from})
}

// highlight puts a halo round the piece on a square, or a dot if there is none.
func (b Board) highlight(s *stack, square engine.Square, colour ink) {
	if b.occupied(square) {
		// Among the discs, but under every arrowhead.
		s.discs = append(s.discs, layer{halo{colour}, b.centre(square)})
	} else {
		s.underPieces = append(s.underPieces, layer{dot{colour}, b.centre(square)})
	}
}

func (b Board) addDestination(s *stack, square engine.Square) {
	var mark shape = dot{green}
	if b.occupied(square) {
		mark = target{}
	}
	s.onRims = append(s.onRims, layer{mark, b.centre(square)})
}

func (b Board) occupied(square engine.Square) bool {
	_, ok := b.Shown().At(square)
	return ok
}

func (b Board) centre(square engine.Square) image.Point {
	if b.Flipped {
		return crossing(8-square.File(), square.Rank())
	}
	return crossing(square.File(), 9-square.Rank())
}
