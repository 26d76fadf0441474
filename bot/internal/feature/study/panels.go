package study

import (
	"fmt"
	"math"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// A panel is what a study shows under its board. Its name is stored, and carried by buttons.
type panel string

const (
	mainPanel         panel = ""
	piecesPanel       panel = "pieces"
	destinationsPanel panel = "destinations" // its page is the square of the piece picked up
	mastersPanel      panel = "masters"
	analysisPanel     panel = "analysis"
	morePanel         panel = "more"
	roundsPanel       panel = "rounds"
	prunePanel        panel = "prune"
	erasePanel        panel = "erase"
	deletePanel       panel = "delete"
	conditionalPanel  panel = "conditional"
	closedPanel       panel = "closed"
)

type panelPage struct {
	Panel panel
	Page  int
}

// openable are the panels that need nothing done first.
var openable = []panel{mainPanel, piecesPanel, mastersPanel, morePanel, roundsPanel, prunePanel, erasePanel, deletePanel, conditionalPanel, closedPanel}

const (
	// A position in the book shows its first few moves unasked, and the masters' panel more.
	bookMovesUnasked = 3
	bookMovesAsked   = 8
	roundsOnPage     = 20
	buttonsInRow     = 5
)

func (c *card) draft() view.Draft {
	draft := c.board().Draft()
	if c.holdsPiece() {
		c.walk.PickUp(&draft, engine.Square(c.page), moveButton.For(c.subject()), c.back())
	}
	return draft
}

// holdsPiece reports whether the owner has picked up a piece that can move.
func (c *card) holdsPiece() bool {
	return c.panel == destinationsPanel &&
		slices.ContainsFunc(c.course.Position().LegalMoves(), func(m engine.Move) bool { return m.From == engine.Square(c.page) })
}

// board returns the study with its panel, as its owner sees it.
func (c *card) board() view.Board {
	board := c.bare()
	c.addPanel(&board)
	return board
}

func (c *card) addPanel(board *view.Board) {
	switch {
	case c.panel == piecesPanel, c.holdsPiece():
		listPieces(board)
		board.Buttons = [][]chat.Button{{c.back()}}
	case c.panel == mastersPanel:
		c.masters(board)
	case c.panel == analysisPanel && c.best != nil:
		c.bestLines(board)
	case c.panel == morePanel:
		c.more(board)
	case c.panel == roundsPanel:
		c.rounds(board)
	case c.panel == prunePanel:
		size := view.SizeOf(c.node())
		c.confirm(board, c.walk.Say("study-confirm-prune", "Count", size.Moves+1), pruneButton)
	case c.panel == erasePanel:
		c.confirm(board, c.walk.Say("study-confirm-erase"), eraseButton)
	case c.panel == deletePanel:
		c.confirm(board, c.walk.Say("study-confirm-delete"), deleteButton)
	case c.panel == conditionalPanel && c.takesConditional():
		c.conditionalLines(board)
	case c.panel == closedPanel:
		board.Text = text.Lines(board.Text, c.walk.Say("study-closed"))
		board.Buttons = [][]chat.Button{{c.panelButton("button-study-reopen", mainPanel), c.tool("button-study-copy", copyButton)}}
	default:
		c.main(board)
	}
	board.Buttons = slices.DeleteFunc(board.Buttons, func(row []chat.Button) bool { return len(row) == 0 })
}

func (c *card) tool(phrase string, kind button.Plain) chat.Button {
	return kind.New(c.walk.Say(phrase), c.subject())
}

func (c *card) pageButton(label string, to panel, page int) chat.Button {
	return panelButton.New(label, c.subject(), panelPage{to, page})
}

func (c *card) panelButton(phrase string, to panel) chat.Button {
	return c.pageButton(c.walk.Say(phrase), to, 0)
}

func (c *card) back() chat.Button { return c.panelButton("button-back", mainPanel) }

func (c *card) stepTo(label string, ply int, role *string) chat.Button {
	return stepButton.New(label, c.subject(), button.Step{Ply: ply, Role: role})
}

func listPieces(board *view.Board) {
	if board.Moves != nil {
		board.Moves.Unlisted = false
	}
}

func (c *card) bookButtons(most int, kind button.On[engine.Move]) (buttons []chat.Button) {
	book := search.BookMoves(c.course.Position())
	for _, entry := range book[:min(len(book), most)] {
		buttons = append(buttons, kind.New(c.walk.MoveLabel(c.course.Position(), entry.Move), c.subject(), entry.Move))
	}
	return buttons
}

func (c *card) masters(board *view.Board) {
	position := c.course.Position()
	words := c.walk.Masters(position, bookMovesAsked)
	if words == "" {
		words = c.walk.Say("study-out-of-book")
	}
	board.Text = text.Lines(board.Text, words)
	var last []chat.Button
	if c.walk.Ply > 0 {
		last = append(last, c.stepTo(c.walk.Say("button-previous"), c.walk.Ply-1, nil))
	}
	board.Buttons = append(view.Rows(c.bookButtons(bookMovesAsked, masterButton), 2, 4), append(last, reachedButton(c.walk.Style, position), c.back()))
}

func (c *card) bestLines(board *view.Board) {
	board.Text = text.Lines(board.Text, c.walk.BestLines(board.Picture, c.best.Lines), c.walk.SearchDepth(c.best.Depth), c.walk.Say("study-add-line"))
	var lines []chat.Button
	for i, line := range c.best.Lines {
		lines = append(lines, lineButton.New(view.Numeral(i)+" "+c.walk.MoveLabel(c.best.Position, line.Moves[0]), c.subject(), i))
	}
	board.Buttons = [][]chat.Button{lines, {c.back()}}
}

func (c *card) more(board *view.Board) {
	board.Text = text.Lines(board.Text, c.walk.Say("study-comment-how"))
	var using, looking, editing, keeping []chat.Button
	if c.live == nil && !c.course.Outcome().Over() {
		using = append(using, c.tool("button-play-bot", playButton))
	}
	if start, _ := c.problemLine(); c.live == nil && !engine.NewGame(start).Outcome().Over() {
		using = append(using, c.tool("button-set-problem", problemButton))
	}
	if c.walk.Game.Plies() > 0 {
		page := (view.Round(c.course, max(c.walk.Ply-1, 0)) - 1) / roundsOnPage
		looking = append(looking, c.pageButton(c.walk.Say("button-study-rounds"), roundsPanel, page))
	}
	looking = append(looking, c.tool("button-flip", flipButton), fenButton.New("FEN", c.subject()), c.tool("button-export", exportButton))
	if c.promotable() {
		editing = append(editing, c.tool("button-study-promote", promoteButton))
	}
	annotated := commentOf(c.node()) != "" || len(c.node().Marks) > 0
	if c.prunable() && (annotated || len(c.node().Next()) > 0) {
		editing = append(editing, c.panelButton("button-study-prune", prunePanel))
	} else if c.prunable() {
		editing = append(editing, c.tool("button-study-prune", pruneButton))
	}
	if annotated {
		editing = append(editing, c.panelButton("button-study-erase", erasePanel))
	}
	if c.shareable() {
		keeping = append(keeping, c.tool("button-study-share", shareButton))
	}
	keeping = append(keeping, listButton.New(c.walk.Say("button-study-list"), listPage{}), c.tool("button-study-new", newButton))
	board.Buttons = [][]chat.Button{using, looking, editing, keeping, {
		c.back(), c.panelButton("button-study-close", closedPanel), view.Styled(c.panelButton("button-study-delete", deletePanel), chat.Danger),
	}}
}

// rounds offers the first move of each round of the line shown.
func (c *card) rounds(board *view.Board) {
	var all []chat.Button
	for ply, move := range c.walk.Game.Moves() {
		if position := c.walk.Game.PositionAt(ply); ply == 0 || position.Turn() == engine.Red {
			all = append(all, c.stepTo(fmt.Sprintf("%d. %s", len(all)+1, c.walk.MoveLabel(position, move)), ply+1, nil))
		}
	}
	shown, page := view.Cut(all, c.page, roundsOnPage)
	if len(shown) > 0 {
		board.Menu = &chat.Menu{Prompt: c.walk.Say("button-study-rounds"), Choices: shown}
	}
	turns := page.Turns(func(arrow string, to int) chat.Button {
		span := fmt.Sprintf("%d–%d", to*roundsOnPage+1, min((to+1)*roundsOnPage, len(all)))
		if to < page.Number {
			return c.pageButton(arrow+" "+span, roundsPanel, to)
		}
		return c.pageButton(span+" "+arrow, roundsPanel, to)
	})
	board.Buttons = [][]chat.Button{append([]chat.Button{c.back()}, turns...)}
}

func (c *card) confirm(board *view.Board, question string, yes button.Plain) {
	board.Text = text.Lines(board.Text, question)
	board.Buttons = view.Draft{}.Confirming(c.tool("button-study-really", yes), c.back()).Buttons
}

// conditionalLines lists exactly what will be played.
func (c *card) conditionalLines(board *view.Board) {
	if len(c.waiting) == 0 {
		board.Text, board.Buttons = text.Lines(board.Text, c.walk.Say("conditional-none")), [][]chat.Button{{c.back()}}
		return
	}
	position, lines := c.live.Course.Position(), make([]string, len(c.waiting))
	for i, line := range c.waiting {
		lines[i] = view.Numeral(i) + " " + c.walk.LineWithin(math.MaxInt, view.PlayOut(position, line), 0, len(line))
	}
	board.Text = text.Lines(board.Text, c.walk.Say("conditional-saved", "Game", c.live.ID))
	if c.live.ToMove(c.memberID) {
		board.Text = text.Lines(board.Text, c.walk.Say("conditional-move-first"))
	}
	paging := c.addPage(board, "", text.Lines(lines...))
	board.Buttons = [][]chat.Button{paging, c.playForReal(), {c.back(), view.Styled(c.tool("button-conditional-cancel", cancelButton), chat.Danger)}}
}
