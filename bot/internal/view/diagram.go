package view

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
)

func diagram(board render.Board) *chat.Diagram {
	marked, shown := slices.Concat(board.Marks, board.Doubts), board.Shown()
	if len(marked) == 0 && board.LastMove != nil {
		marked = []engine.Square{board.LastMove.From, board.LastMove.To}
	}
	var d chat.Diagram
	for row := range d.Points {
		for column := range d.Points[row] {
			square := engine.NewSquare(column, 9-row)
			if board.Flipped {
				square = engine.NewSquare(8-column, row)
			}
			point := &d.Points[row][column]
			point.Marked = slices.Contains(marked, square)
			if piece, ok := shown.At(square); ok {
				point.Glyph, point.Red = glyph(piece, board.Pieces), piece.Side == engine.Red
			}
			label(&d, board, row, column, square)
		}
	}
	return &d
}

// glyph tells the sides apart without colour, as printed diagrams do.
func glyph(piece engine.Piece, set render.PieceSet) string {
	glyphs := [2]string{engine.Red: "帅仕相傌俥炮兵", engine.Black: "将士象马车砲卒"}
	switch set {
	case render.Traditional:
		glyphs = [2]string{engine.Red: "帥仕相傌俥炮兵", engine.Black: "將士象馬車砲卒"}
	case render.Letters, render.Silhouettes:
		glyphs = [2]string{engine.Red: "KAEHRCP", engine.Black: "kaehrcp"}
	}
	return string([]rune(glyphs[piece.Side])[piece.Kind])
}

func label(d *chat.Diagram, board render.Board, row, column int, square engine.Square) {
	if board.ICCS {
		d.Bottom[column], d.Side[row] = square.String()[:1], square.String()[1:]
		return
	}
	red, black := string([]rune("九八七六五四三二一")[square.File()]), strconv.Itoa(square.File()+1)
	if board.Digits {
		red = strconv.Itoa(9 - square.File())
	}
	d.Top[column], d.Bottom[column] = black, red
	if board.Flipped {
		d.Top[column], d.Bottom[column] = red, black
	}
}

// InText returns a message without its picture or file, and with its board in characters.
func InText(m chat.Message, excuse string) chat.Message {
	var board string
	if m.Picture != nil && m.Picture.Diagram != nil {
		board = inCharacters(m.Picture.Diagram)
	}
	m.Text, m.Picture, m.File = text.Lines(m.Text, board, excuse), nil, nil
	return m
}

// inCharacters uses only wide ones, which line up in any font.
func inCharacters(d *chat.Diagram) string {
	lines := []string{strings.Join(d.Top[:], "")}
	for row, points := range d.Points {
		var line string
		for _, point := range points {
			switch {
			case point.Glyph != "":
				line += point.Glyph
			case point.Marked:
				line += "〇"
			default:
				line += "＋"
			}
		}
		lines = append(lines, line+d.Side[row])
	}
	return width.Widen.String(text.Lines(append(lines, strings.Join(d.Bottom[:], ""))...))
}
