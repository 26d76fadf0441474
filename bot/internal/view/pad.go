package view

import (
	"cmp"
	"slices"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/engine"
)

// MenuSize is the most choices that a menu holds.
const MenuSize = 25

// MoveMenu offers the pieces that can move or, in check, the moves themselves.
func (s Style) MoveMenu(position engine.Position, pick button.Maker[*engine.Square], makeMove button.Maker[engine.Move]) *chat.Menu {
	moves := InMenuOrder(position)
	if position.InCheck() && len(moves) <= MenuSize {
		menu := &chat.Menu{Prompt: s.Say("menu-answer-check")}
		for _, move := range moves {
			menu.Choices = append(menu.Choices, makeMove(s.ChoiceLabel(position, move), move))
		}
		return menu
	}
	var rows [len(pieceRows)][]chat.Button
	offered := map[string]bool{}
	for row, slots := range pieceRows {
		for _, slot := range slots {
			from, stands := slot.point(position)
			i := slices.IndexFunc(moves, func(m engine.Move) bool { return m.From == from })
			if stands && i >= 0 && !offered[s.pieceName(position, moves[i])] {
				offered[s.pieceName(position, moves[i])] = true
				rows[row] = append(rows[row], pick(s.PieceLabel(position, moves[i]), &from))
			}
		}
	}
	menu := &chat.Menu{Prompt: s.Say("menu-pieces", "Side", SideName(position.Turn())), Choices: slices.Concat(rows[:]...)}
	for row, buttons := range rows {
		// Names without a gloss are short enough for a whole rank in a row.
		if row%2 == 1 && s.gloss(position, moves[0]).piece == "" {
			menu.Rows[len(menu.Rows)-1] += len(buttons)
		} else {
			menu.Rows = append(menu.Rows, len(buttons))
		}
	}
	return menu
}

// A slot is for one of the mover's pieces of a kind, counted from their left.
type slot struct {
	kind engine.Kind
	nth  int
}

// pieceRows follow the board as it is set up: the pawns, the attackers from wing to
// wing, and the palace. A piece keeps its row when others are blocked or other kinds are taken.
var pieceRows = [...][]slot{
	{{engine.Pawn, 0}, {engine.Pawn, 1}, {engine.Pawn, 2}},
	{{engine.Pawn, 3}, {engine.Pawn, 4}},
	{{engine.Chariot, 0}, {engine.Horse, 0}, {engine.Cannon, 0}},
	{{engine.Cannon, 1}, {engine.Horse, 1}, {engine.Chariot, 1}},
	{{engine.Elephant, 0}, {engine.Advisor, 0}, {engine.General, 0}},
	{{engine.Advisor, 1}, {engine.Elephant, 1}},
}

// point returns where the slot's piece stands, if it is still on the board.
func (s slot) point(position engine.Position) (engine.Square, bool) {
	const files, ranks = 9, 10
	for i := range files * ranks {
		file, rank := i/ranks, ranks-1-i%ranks
		if position.Turn() == engine.Black {
			file, rank = files-1-file, ranks-1-rank
		}
		square := engine.NewSquare(file, rank)
		if piece, stands := position.At(square); stands && piece.Kind == s.kind && piece.Side == position.Turn() {
			if s.nth--; s.nth < 0 {
				return square, true
			}
		}
	}
	return 0, false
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

// PickUp turns a draft into the second tap of a move: it marks where the piece on a
// point can go, and offers each move. One other button, the way back, follows the
// moves, and several have a row of their own. It reports false, and changes nothing,
// if no piece on the point can move.
func (s Style) PickUp(draft *Draft, from engine.Square, makeMove button.Maker[engine.Move], others ...chat.Button) bool {
	position := draft.Board.Position
	moves := InMenuOrder(position)
	picked := slices.IndexFunc(moves, func(m engine.Move) bool { return m.From == from })
	if picked < 0 {
		return false
	}
	var (
		marks   []engine.Square
		buttons []chat.Button
	)
	for _, move := range moves {
		// Two advisors or elephants on one file have one name, so they are picked up together.
		if s.pieceName(position, move) == s.pieceName(position, moves[picked]) {
			marks = append(marks, move.To)
			buttons = append(buttons, Styled(makeMove(s.goalLabel(position, move), move), chat.Primary))
		}
	}
	draft.Board.Selected, draft.Board.Marks, draft.Menu = &from, marks, nil
	if len(others) > 1 {
		draft.Buttons = append(Rows(buttons, 4, 3), others)
	} else {
		draft.Buttons = Rows(append(buttons, others...), 5, 3)
	}
	return true
}

// effects says what a legal move takes, and whether it checks.
func (s Style) effects(position engine.Position, move engine.Move) string {
	var marks []string
	if _, captures := position.At(move.To); captures {
		marks = append(marks, s.Say("mark-capture", "Piece", s.KindAt(position, move.To)))
	}
	if after, err := position.Play(move); err == nil && after.InCheck() {
		marks = append(marks, s.Say("mark-check"))
	}
	return strings.Join(marks, " ")
}
