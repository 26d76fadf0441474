package view

import (
	"slices"
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// A Draft is a message whose picture, a board or a chart, is not drawn yet. It
// can be made inside a transaction, and finished outside.
type Draft struct {
	chat.Message
	Board *render.Board
	Chart *render.Chart
	// Alt describes the picture to someone who cannot see it.
	Alt string
}

// Note returns a few words for the one member who asked.
func Note(words string) Draft { return Draft{Message: chat.Message{Text: words, Private: true}} }

// illustrated returns a message with a board.
func (s Style) illustrated(words string, board *render.Board) Draft {
	alt := s.Say("board-alt", "Side", sideName(board.Position.Turn()), "FEN", board.Position.FEN())
	return Draft{Message: chat.Message{Text: words}, Board: board, Alt: alt}
}

// Finish draws the picture, and cuts the text to what every platform takes.
func (d Draft) Finish() (chat.Message, error) {
	message := d.Message
	if d.Board != nil {
		png, err := render.PNG(*d.Board)
		if err != nil {
			return message, err
		}
		message.Picture = &chat.Picture{PNG: png, Alt: d.Alt, Diagram: diagram(*d.Board)}
	}
	if d.Chart != nil {
		png, err := render.ChartPNG(*d.Chart)
		if err != nil {
			return message, err
		}
		message.Picture = &chat.Picture{PNG: png, Alt: d.Alt}
	}
	room := chat.MaxText
	if message.Picture != nil || message.File != nil {
		room = chat.MaxCaption
	}
	if ping := message.Ping; ping != nil {
		room -= len([]rune(ping.User.Name + ping.Line))
	}
	message.Text = text.Clip(message.Text, room)
	return message, nil
}

func diagram(board render.Board) *chat.Diagram {
	marked := board.Marks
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
			if piece, ok := board.Position.At(square); ok {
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
	case render.Letters:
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
	d.Top[column], d.Bottom[column] = black, red
	if board.Flipped {
		d.Top[column], d.Bottom[column] = red, black
	}
}

// Choice returns a button that acts on no game.
func Choice(label string, action button.Action, argument string) chat.Button {
	return chat.Button{Label: label, Payload: button.Payload{Action: action, Argument: argument}.String()}
}

// Rows lays buttons out in as few columns as fit into some rows, and no fewer than narrowest.
func Rows(buttons []chat.Button, rows, narrowest int) [][]chat.Button {
	return slices.Collect(slices.Chunk(buttons, max(narrowest, (len(buttons)+rows-1)/rows)))
}

// SetUp shows a position that belongs to no game.
func SetUp(style Style, position engine.Position) Draft {
	words := style.Say("to-move", "Side", sideName(position.Turn()))
	if outcome := engine.NewGame(position).Outcome(); outcome.Over() {
		words = style.ruling(outcome)
	} else if position.InCheck() {
		words += style.Say("check")
	}
	return style.illustrated(text.Lines(words, position.FEN()), style.Board(position, engine.Red))
}

// ruling words what the rules say of a position, which is nothing while play can go on.
func (s Style) ruling(outcome engine.Outcome) string {
	reason := text.New("reason-" + string(outcome.Verdict))
	switch {
	case outcome.Decisive:
		return s.Say("won", "Name", sideName(outcome.Loser.Opponent()), "Reason", reason)
	case outcome.Over():
		return s.Say("drawn", "Reason", reason)
	}
	return ""
}
