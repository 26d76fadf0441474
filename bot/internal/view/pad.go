package view

import (
	"cmp"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
	"xiangqibot/store"
)

// MenuSize is the most choices that a menu holds.
const MenuSize = 25

// Menu offers the pieces that can move or, in check, the moves themselves. It
// is nil unless a member is to move.
func (s *Scene) Menu(style Style) *chat.Menu {
	if s.State != store.Playing || s.BotToMove() {
		return nil
	}
	return style.moveMenu(s.Course.Position(), button.Pick, button.Move, s.Button)
}

func (s Style) moveMenu(position engine.Position, pick, makeMove button.Action, press buttonMaker) *chat.Menu {
	moves := InMenuOrder(position)
	if position.InCheck() && len(moves) <= MenuSize {
		menu := &chat.Menu{Prompt: s.Say("menu-answer-check")}
		for _, move := range moves {
			menu.Choices = append(menu.Choices, press(s.MoveName(position, move), makeMove, move.String()))
		}
		return menu
	}
	menu := &chat.Menu{Prompt: s.Say("menu-pieces", "Side", sideName(position.Turn()))}
	offered := map[string]bool{}
	for _, move := range moves {
		if name := s.pieceName(position, move); !offered[name] {
			offered[name] = true
			menu.Choices = append(menu.Choices, press(s.pieceLabel(position, move), pick, move.From.String()))
		}
	}
	return menu
}

// MoveButtons returns a button for each of some legal moves.
func (s *Scene) MoveButtons(style Style, moves []engine.Move) []chat.Button {
	buttons := make([]chat.Button, len(moves))
	for i, move := range moves {
		buttons[i] = s.Button(style.MoveName(s.Course.Position(), move), button.Move, move.String())
	}
	return buttons
}

var menuOrder = []engine.Kind{engine.Chariot, engine.Horse, engine.Cannon, engine.Pawn, engine.Elephant, engine.Advisor, engine.General}

// InMenuOrder returns the legal moves with attackers first, and each kind from
// the mover's left. A piece's moves run forward, sideways, then back.
func InMenuOrder(position engine.Position) []engine.Move {
	facing := 1
	if position.Turn() == engine.Black {
		facing = -1
	}
	order := func(m engine.Move) [6]int {
		piece, _ := position.At(m.From)
		advance := facing * (m.To.Rank() - m.From.Rank())
		return [6]int{
			slices.Index(menuOrder, piece.Kind), facing * m.From.File(), -facing * m.From.Rank(),
			cmp.Compare(0, advance), max(advance, -advance), facing * m.To.File(),
		}
	}
	moves := position.LegalMoves()
	slices.SortFunc(moves, func(a, b engine.Move) int {
		first, second := order(a), order(b)
		return slices.Compare(first[:], second[:])
	})
	return moves
}

// destinations marks on a board where the piece on a point can go, and returns
// a button for each move. Two advisors or elephants on one file have one name,
// so they are picked up together.
func (s Style) destinations(board *render.Board, from engine.Square, press func(label string, move engine.Move) chat.Button) []chat.Button {
	position := board.Position
	moves := InMenuOrder(position)
	picked := slices.IndexFunc(moves, func(m engine.Move) bool { return m.From == from })
	if picked < 0 {
		return nil
	}
	var buttons []chat.Button
	for _, move := range moves {
		if s.pieceName(position, move) == s.pieceName(position, moves[picked]) {
			board.Marks = append(board.Marks, move.To)
			buttons = append(buttons, press(s.moveLabel(position, move), move))
		}
	}
	board.Selected = &from
	return buttons
}

// Pad is the second tap of a move: where to. It reports false if the piece on
// the point cannot move.
func (s *Scene) Pad(v Viewer, from engine.Square) (Draft, bool) {
	words := text.Lines(s.heading(v.Style), s.lastMoves(v.Style), s.repetitionWarning(v.Style),
		v.Say("where-to", "Name", s.player(v.Style, s.Turn())))
	draft := v.illustrated(words, v.boardAt(s.Course, len(s.Moves), v.Bottom))
	buttons := v.destinations(draft.Board, from, func(label string, move engine.Move) chat.Button {
		return styled(s.Button(label, button.Move, move.String()), chat.Primary)
	})
	draft.Buttons = Rows(append(buttons, s.back(v.Style)), 5, 3)
	return draft, len(buttons) > 0
}

// Preview shows a legal move as played, for a member who confirms each move.
func (s *Scene) Preview(v Viewer, move engine.Move) (Draft, error) {
	position := s.Course.Position()
	after, err := position.Play(move)
	if err != nil {
		return Draft{}, err
	}
	words := text.Lines(s.heading(v.Style), v.Say("confirm-move", "Move", v.MoveName(position, move)))
	draft := v.illustrated(words, v.Board(after, v.Bottom))
	draft.Board.LastMove = &move
	confirm := s.Button(v.Say("button-confirm"), button.Confirm, move.String())
	draft.Buttons = [][]chat.Button{{styled(confirm, chat.Primary), s.back(v.Style)}}
	return draft, nil
}
