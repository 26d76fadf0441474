package render

import (
	"image"

	"github.com/fogleman/gg"
)

// The board's measures, in pixels.
const (
	boardWidth  = 900
	boardHeight = 1020
	cell        = 94
	gridWidth   = 8 * cell
	gridHeight  = 9 * cell
	gridLeft    = (boardWidth - gridWidth) / 2
	gridTop     = (boardHeight - gridHeight) / 2
)

// crossing returns the centre of a point, counted from the picture's top left.
func crossing(column, row int) image.Point {
	return image.Pt(gridLeft+column*cell, gridTop+row*cell)
}

// grid is the empty board. It is the same from either side.
type grid struct{}

func (grid) bounds() image.Rectangle { return image.Rect(0, 0, boardWidth, boardHeight) }

func (grid) paint(dc *gg.Context) {
	dc.SetColor(border)
	dc.Clear()
	dc.Translate(gridLeft, gridTop)
	fillBeyondGrid(dc, 11, gridBrown)
	fillBeyondGrid(dc, 7, wood)

	traceLines(dc)
	for _, row := range []int{2, 7} {
		traceStartingMark(dc, 1, row)
		traceStartingMark(dc, 7, row)
	}
	for column := 0; column <= 8; column += 2 {
		traceStartingMark(dc, column, 3)
		traceStartingMark(dc, column, 6)
	}
	stroke(dc, 2, gridBrown)
}

func fillBeyondGrid(dc *gg.Context, margin float64, colour ink) {
	dc.DrawRectangle(-margin, -margin, gridWidth+2*margin, gridHeight+2*margin)
	dc.SetColor(colour)
	dc.Fill()
}

func traceLines(dc *gg.Context) {
	line := func(x1, y1, x2, y2 int) {
		dc.DrawLine(float64(x1*cell), float64(y1*cell), float64(x2*cell), float64(y2*cell))
	}
	for row := range 10 {
		line(0, row, 8, row)
	}
	line(0, 0, 0, 9)
	line(8, 0, 8, 9)
	for column := 1; column < 8; column++ { // the inner files stop at the river
		line(column, 0, column, 4)
		line(column, 5, column, 9)
	}
	for _, palace := range []int{0, 7} {
		line(3, palace, 5, palace+2)
		line(5, palace, 3, palace+2)
	}
}

// traceStartingMark adds the corners round a point where a cannon or pawn starts.
func traceStartingMark(dc *gg.Context, column, row int) {
	const gap, arm = 7, 14
	for _, dx := range []float64{-1, 1} {
		if column == 0 && dx < 0 || column == 8 && dx > 0 {
			continue
		}
		for _, dy := range []float64{-1, 1} {
			x, y := float64(column*cell)+dx*gap, float64(row*cell)+dy*gap
			dc.MoveTo(x+dx*arm, y)
			dc.LineTo(x, y)
			dc.LineTo(x, y+dy*arm)
		}
	}
}

// riverName returns 楚河 汉界, faint enough not to be taken for pieces.
func riverName(set PieceSet) []layer {
	name := []string{"楚", "河", "汉", "界"}
	if set == Traditional {
		name[2] = "漢"
	}
	var layers []layer
	for i, column := range []int{1, 2, 5, 6} {
		at := crossing(column, 4).Add(image.Pt(cell/2, cell/2))
		layers = append(layers, layer{label{text: name[i], size: 58, colour: woodShade}, at})
	}
	return layers
}
