package study

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// boardFor is the feature's [command.Feature.Board]. Only a study's owner moves in it.
func boardFor(r *command.Request, id view.BoardID) (view.Board, error) {
	s, err := visible(r, id.ID)
	if err != nil {
		return view.Board{}, err
	}
	owns := s.memberID == r.Member.ID
	// A piece is picked up on the board itself, and the other panels are the owner's.
	if !owns || s.panel == piecesPanel || s.panel == destinationsPanel {
		s.goTo(s.path)
	}
	c, err := loadCard(r.Tx, s, r.Style)
	if err != nil {
		return view.Board{}, err
	}
	c.onPage = true
	board := c.bare()
	board.Title, board.Text = c.title(), c.verdict()
	board.Course = &view.Course{Game: c.walk.Game, Ply: c.walk.Ply, Stops: c.stops(!owns)}
	if !owns {
		board.Moves, board.Text = nil, text.Lines(board.Text, harmless(commentOf(c.node())))
		board.Buttons = [][]chat.Button{{c.tool("button-study-copy", copyButton), c.tool("button-export", exportButton)}}
		return board, nil
	}
	c.addPanel(&board)
	board.Course.Go = func(label string, ply button.Ply) chat.Button { return c.stepTo(label, ply, nil) }
	board.Prompt = &view.Prompt{Command: "comment", Label: r.Style.Say("button-study-comment")}
	// The list would lead whoever has the link to the member's private studies.
	board.Buttons = view.Without(board.Buttons, stepButton, flipButton, copyButton, listButton)
	if c.panel == mainPanel {
		board.Buttons = append(board.Buttons, c.shortcuts())
	}
	return board, nil
}

// stops marks the moves of the line shown that have a sign, a comment or an alternative.
func (c *card) stops(withComments bool) []view.Stop {
	stops, before := []view.Stop{{}}, c.Node(nil)
	for _, node := range c.nodesTo(c.wholeLine()) {
		stop := view.Stop{Sign: marksOf(node)}
		if len(before.Next()) > 1 {
			stop.Sign += " 🔀"
		}
		if commentOf(node) != "" {
			stop.Sign += " 💬"
		}
		if withComments {
			stop.Words = harmless(commentOf(node))
		}
		stops, before = append(stops, stop), node
	}
	return stops
}
