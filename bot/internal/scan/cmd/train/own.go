package main

import (
	"bytes"
	"image"
	"image/png"

	"golang.org/x/image/draw"

	"xiangqibot/bot/internal/scan/crop"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// The measures of package render's boards, in cells. The grid is in the middle of the picture.
const (
	ownWidth     = 900.0 / 94
	ownGlyphSize = 0.58
)

// An ownBoard is one that the bot has drawn, and a platform has reduced.
type ownBoard struct {
	render.Board
	picture crop.Picture
}

// drawOwnBoards draws positions of random games, in every piece set and with every mark.
func drawOwnBoards(count int) (boards []ownBoard, err error) {
	d := newDice()
	for i := range count {
		b := render.Board{Position: engine.Start(), Pieces: render.PieceSet(i % 4), Flipped: d.odds(0.5), ICCS: d.odds(0.3), Numbered: d.odds(0.5)}
		moves := b.Position.LegalMoves()
		for plies := d.IntN(80); plies > 0 && len(moves) > 0; plies-- {
			move := pick(d, moves...)
			if b.Position, err = b.Position.Play(move); err != nil {
				return nil, err
			}
			b.LastMove, moves = &move, b.Position.LegalMoves()
		}
		for style := range min(d.IntN(4), len(moves)) {
			move := pick(d, moves...)
			b.Arrows = append(b.Arrows, render.Arrow{Move: move, Style: render.ArrowStyle(style)})
			b.Selected, b.Marks = &move.From, append(b.Marks, pick(d, moves...).To)
		}
		file, err := render.PNG(b)
		if err != nil {
			return nil, err
		}
		whole, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		small := image.NewRGBA(image.Rectangle{Max: whole.Bounds().Size().Mul(5 + d.IntN(10)).Div(20)})
		draw.BiLinear.Scale(small, small.Rect, crop.NewPicture(whole)[0], whole.Bounds(), draw.Src, nil)
		boards = append(boards, ownBoard{b, compressed(d, small)})
	}
	return boards, nil
}

func (b ownBoard) at(column, row int) (engine.Piece, bool) {
	if b.Flipped {
		return b.Position.At(engine.NewSquare(8-column, row))
	}
	return b.Position.At(engine.NewSquare(column, 9-row))
}

// cut fills the input from a window whose place and size are in cells.
func (b ownBoard) cut(w crop.Window, input []float32) {
	width, height := float64(b.picture[0].Rect.Dx()), float64(b.picture[0].Rect.Dy())
	cell := width / ownWidth
	b.picture.Cut(crop.Window{X: width/2 + (w.X-4)*cell, Y: height/2 + (w.Y-4.5)*cell, Width: w.Width * cell, Height: w.Height * cell}, input)
}
