package study

import (
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// main is for reading along a line, and at its end for making moves. It has at most
// five rows: two to step by, a choice of moves, the tools, and either the pieces or
// the pages of a comment.
func (c *card) main(board *view.Board) {
	comment, next := commentOf(c.node()), c.node().Next()
	var choices, tools []chat.Button
	if len(next) == 0 && comment == "" && !c.onPage {
		board.Text = text.Lines(board.Text, c.walk.Masters(c.course.Position(), bookMovesUnasked))
		choices = c.bookButtons(bookMovesUnasked, moveButton)
		listPieces(board)
	} else if board.Moves != nil && !c.onPage {
		tools = append(tools, c.panelButton("button-study-move", piecesPanel))
	}
	if len(next) > 1 {
		choices = c.branches(board)
	}
	if len(choices) > buttonsInRow {
		board.Menu, choices = &chat.Menu{Prompt: c.walk.Say("study-branches", "Count", len(next)), Choices: choices}, nil
	}
	board.Text = text.Lines(board.Text, c.liveNote())
	paging := c.addPage(board, "💬 ", comment)

	steps := c.walk.Steps(stepButton.For(c.subject()))
	if len(steps) > 0 {
		steps[0] = append(steps[0], c.shortcuts()...)
	}
	board.Buttons = slices.Concat([][]chat.Button{paging}, steps, [][]chat.Button{choices, append(tools, c.tools()...)})
}

// branches numbers the moves that the tree has from here, on the board and on
// buttons. Any past a menu's size are reached by making the move.
func (c *card) branches(board *view.Board) (buttons []chat.Button) {
	next := c.node().Next()
	var moves []engine.Move
	for i, node := range next[:min(len(next), view.MenuSize)] {
		label := c.walk.MarkedLabel(c.course.Position(), node.Move(), marksOf(node))
		if i < view.MostArrows {
			label = view.Numeral(i) + " " + label
		}
		moves, buttons = append(moves, node.Move()), append(buttons, moveButton.New(label, c.subject(), node.Move()))
	}
	view.NumberMoves(board.Picture, moves)
	board.Text = text.Lines(board.Text, "🔀 "+c.walk.Say("study-branches", "Count", len(next)))
	return buttons
}

// shortcuts spare a lesson many steps, each of which is an edit that a group counts.
func (c *card) shortcuts() (buttons []chat.Button) {
	if stop := c.nextStop(); stop > c.walk.Ply+1 {
		buttons = append(buttons, c.stepTo(c.walk.Say("button-study-next-stop"), stop, new("stop")))
	}
	if ply := fork(c.path); ply >= 0 {
		buttons = append(buttons, c.stepTo(c.walk.Say("button-study-main-line"), ply, new("fork")))
	}
	return buttons
}

func (c *card) tools() (buttons []chat.Button) {
	if c.takesConditional() {
		buttons = append(buttons, view.Styled(c.tool("button-conditional", saveButton), chat.Primary))
	}
	if len(c.waiting) > 0 {
		buttons = append(buttons, c.pageButton(c.walk.Say("button-conditional-waiting", "Count", len(c.waiting)), conditionalPanel, 0))
	} else {
		buttons = append(buttons, c.playForReal()...)
	}
	if c.live == nil && !c.course.Outcome().Over() {
		buttons = append(buttons, c.tool("button-analyze", analyzeButton))
	}
	buttons = append(buttons, c.panelButton("button-study-masters", mastersPanel))
	if !c.hidden {
		buttons = append(buttons, c.tool("button-study-copy", copyButton))
	}
	return append(buttons, c.panelButton("button-study-more", morePanel))
}

// playForReal offers to make in the owner's game the move that the line shown has for them, if it is their turn.
func (c *card) playForReal() []chat.Button {
	shown := c.course.Moves()
	if !c.ownGame() || !c.live.ToMove(c.memberID) || len(shown) <= c.played() || !startsWith(shown, c.live.Course.Moves()) {
		return nil
	}
	move := shown[c.played()]
	label := c.walk.Say("button-study-play", "Game", c.live.ID, "Move", c.walk.MoveLabel(c.live.Course.Position(), move))
	return []chat.Button{button.Move.New(label, c.live.Subject(), move)}
}

func (c *card) liveNote() string {
	if !c.ownGame() {
		return ""
	}
	return c.walk.Say("study-own-game", "Game", c.live.ID)
}
