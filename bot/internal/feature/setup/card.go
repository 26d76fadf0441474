package setup

import (
	"errors"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// A panel is what a set-up shows under its board. Its name is stored, and carried by buttons.
type panel string

const (
	mainPanel  panel = ""
	introPanel panel = "intro" // the main one, with a word on what else /board shows
	editPanel  panel = "edit"
)

const (
	files = "abcdefghi"
	// mostPoints is how many are offered at once. Past that the file is asked first.
	mostPoints = 16
)

// A card is a set-up as it is shown in one place.
type card struct {
	*setup
	view.Style
	inPrivate bool
	// position is good unless there is a fault.
	position engine.Position
	fault    *engine.FENError
}

func newCard(s *setup, style view.Style, inPrivate bool) card {
	position, err := s.Position()
	fault, _ := errors.AsType[*engine.FENError](err)
	return card{s, style, inPrivate, position, fault}
}

// content is the [outbox.Source] of a set-up.
func content(tx *store.Tx, id int64, _ time.Time) (outbox.Content, error) {
	s, err := load(tx, id)
	if err != nil {
		return outbox.Content{}, err
	}
	style, styleErr := view.StyleIn(tx, s.channelID, s.memberID)
	inPrivate, err := store.Value[bool](tx, "SELECT owner_id IS NOT NULL FROM channels c JOIN servers s ON s.id = server_id WHERE c.id = $1", s.channelID)
	draft := func(bool) view.Draft { return newCard(s, style, inPrivate).inChat().Draft() }
	return outbox.Content{Draft: draft, ChangedAt: s.touchedAt, Actors: []int64{s.memberID}}, errors.Join(styleErr, err)
}

// boardFor is the feature's [command.Feature.Board]. Pieces are touched there, so the
// board has none of the chat's steps for choosing a piece and a point.
func boardFor(r *command.Request, id view.BoardID) (view.Board, error) {
	s, err := visible(r, id.ID)
	if err != nil {
		return view.Board{}, err
	}
	c := newCard(s, r.Style, r.Place.Private())
	board := c.bare()
	// Only the first line is kept: doubts are settled by touch, and the FEN is on the card.
	board.Text, _, _ = strings.Cut(board.Text, "\n")
	if s.memberID != r.Member.ID {
		board.Buttons = view.Rows(c.uses(), 2, 3)
		return board, nil
	}
	board.Buttons = view.Without(slices.Concat(c.questions(), view.Rows(c.uses(), 2, 3), c.tools()), flipButton)
	board.Editor = &view.Editor{
		Put: func(at engine.Square, piece *engine.Piece) chat.Button {
			if piece == nil {
				return c.putButton("", at, nothing)
			}
			return c.putButton("", at, occupantOf(*piece, true))
		},
		Move: func(from, to engine.Square) chat.Button {
			return shiftButton.New("", s.subject(), engine.Move{From: from, To: to})
		},
	}
	return board, nil
}

// bare returns what every panel starts from: the picture, how it stands, its FEN and any doubts.
func (c card) bare() view.Board {
	picture := c.Board(c.position, c.bottom())
	var state, doubts string
	fen := c.FEN()
	switch {
	case len(c.pointsFor(nothing)) == 0:
		state, fen, picture.Setup = c.Say("setup-begin"), "", &c.Setup
	case c.fault != nil:
		state, picture.Setup, picture.Marks = impossible(c.fault).Say(c.Printer), &c.Setup, c.fault.Points
	case c.asksTurn:
		state = c.Say("setup-whose-move", "Side", view.SideName(c.Turn()))
	case c.editing():
		state = c.Say("to-move", "Side", view.SideName(c.Turn()))
	default:
		state = c.StateOf(c.position)
	}
	for _, d := range c.doubts {
		picture.Doubts = append(picture.Doubts, d.point())
	}
	if len(c.doubts) > 0 {
		doubts = c.Say("setup-doubts", "Points", pointList(picture.Doubts), "Point", picture.Doubts[0])
	}
	// Edits and doubts name points such as e7, so the board is labelled that way.
	picture.ICCS = picture.ICCS || c.editing() || len(c.doubts) > 0
	return view.Board{
		ID: view.BoardID{Kind: kind, ID: c.id}, Viewer: view.Viewer{Style: c.Style, Bottom: c.bottom()},
		Picture: picture, Text: text.Lines(state, fen, doubts),
	}
}

// editing reports whether the editor is open. It always is while the pieces make no position.
func (c card) editing() bool { return c.panel == editPanel || c.fault != nil }

func (c card) inChat() view.Board {
	board := c.bare()
	switch {
	case c.hand.What != "":
		c.offerPoints(&board)
	case c.editing():
		c.offerPieces(&board)
	default:
		edit := panelButton.New(c.Say("button-setup-edit"), c.subject(), editPanel)
		board.Buttons = append(c.questions(), view.Rows(append(c.uses(), edit), 2, 3)...)
	}
	if opening, named := c.openingArgs().Opening(); named && !c.editing() {
		game := view.PlayOut(engine.Start(), opening.Moves)
		board.Picture = c.BoardAt(game, game.Plies(), c.bottom())
		board.Text = text.Lines(c.OpeningTitle(opening.Opening), c.Line(game, 0, game.Plies()), c.StateOf(c.position))
	}
	if c.panel == introPanel {
		board.Text = c.Say("setup-intro")
	}
	return board
}

// questions offer the readings of the first point in doubt, and the sides that could be to move.
func (c card) questions() (rows [][]chat.Button) {
	if len(c.doubts) > 0 {
		var row []chat.Button
		for _, what := range c.doubts[0].readings() {
			at := c.doubts[0].point()
			row = append(row, c.putButton(at.String()+" "+what.name(c.Style), at, what))
		}
		rows = append(rows, row)
	}
	if c.asksTurn {
		rows = append(rows, []chat.Button{c.turnButton(engine.Red), c.turnButton(engine.Black)})
	}
	return rows
}

func (c card) putButton(label string, at engine.Square, what occupant) chat.Button {
	return putButton.New(label, c.subject(), placement{at, what})
}

func (c card) turnButton(side engine.Side) chat.Button {
	return turnButton.New(discs[side]+c.Say("to-move", "Side", view.SideName(side)), c.subject(), side)
}

func (c card) uses() (buttons []chat.Button) {
	if c.fault != nil {
		return nil
	}
	over := engine.NewGame(c.position).Outcome().Over()
	for _, u := range uses {
		if (!u.inChannel || !c.inPrivate) && (!over || u.command == "study") {
			buttons = append(buttons, useButton.New(c.Say(u.label), c.subject(), u.command))
		}
	}
	return buttons
}

// tools returns two rows: what changes the whole board, and then the rest.
func (c card) tools() [][]chat.Button {
	tool := func(phrase string, does button.Plain) chat.Button { return does.New(c.Say(phrase), c.subject()) }
	whole := []chat.Button{tool("button-setup-clear", clearButton), tool("button-setup-start", startButton)}
	if c.earlier != "" {
		whole = append(whole, tool("button-setup-undo", undoButton))
	}
	var rest []chat.Button
	if !c.asksTurn {
		rest = append(rest, c.turnButton(c.Turn().Opponent()))
	}
	return [][]chat.Button{whole, append(rest, flipButton.New(c.Say("button-flip"), c.subject(), c.bottom().Opponent()))}
}

// offerPieces is the first tap of an edit.
func (c card) offerPieces(board *view.Board) {
	board.Footer, board.Menu = c.Say("setup-how"), &chat.Menu{Prompt: c.Say("setup-menu")}
	for _, letter := range "RNCPBAKrncpbak" + nothing {
		if hand := (holding{What: occupant(letter)}); len(c.pointsFor(hand.What)) > 0 {
			board.Menu.Choices = append(board.Menu.Choices, handButton.New(c.handName(hand.What), c.subject(), hand))
		}
	}
	if board.Buttons = append(c.questions(), c.tools()...); c.fault == nil {
		last := &board.Buttons[len(board.Buttons)-1]
		*last = append(*last, view.Styled(panelButton.New(c.Say("button-setup-done"), c.subject(), mainPanel), chat.Primary))
	}
}

func (c card) handName(what occupant) string {
	if what == nothing {
		return c.Say("button-setup-remove")
	}
	return what.name(c.Style)
}

// pointsFor returns the points that a piece can stand on. For [nothing], it returns those that hold a piece.
func (c card) pointsFor(what occupant) []engine.Square {
	if piece, stands := what.piece(); stands {
		return engine.Points(piece.CanStand)
	}
	return engine.Points(func(at engine.Square) bool { return occupantOf(c.At(at)) != nothing })
}

// offerPoints asks where the piece in hand goes: on which file if there are many points, and then on which point.
func (c card) offerPoints(board *view.Board) {
	what, points := c.hand.What, c.pointsFor(c.hand.What)
	slices.SortStableFunc(points, func(a, b engine.Square) int { return a.File() - b.File() })
	if c.hand.File > 0 {
		points = slices.DeleteFunc(points, func(at engine.Square) bool { return at.File()+1 != c.hand.File })
	}
	var buttons []chat.Button
	if len(points) > mostPoints {
		board.Footer = c.Say("setup-which-file", "Piece", c.handName(what))
		for _, at := range slices.CompactFunc(points, func(a, b engine.Square) bool { return a.File() == b.File() }) {
			buttons = append(buttons, handButton.New(files[at.File():][:1], c.subject(), holding{what, at.File() + 1}))
		}
	} else {
		board.Footer, board.Picture.Marks = c.Say("setup-which-point", "Piece", c.handName(what)), points
		for _, at := range points {
			label := at.String()
			if there := occupantOf(c.At(at)); there != nothing {
				label += " " + there.name(c.Style)
			}
			buttons = append(buttons, c.putButton(label, at, what))
		}
	}
	board.Buttons = append(view.Rows(buttons, 4, 5), []chat.Button{panelButton.New(c.Say("button-back"), c.subject(), editPanel)})
}
