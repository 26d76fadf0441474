package vote

import (
	"fmt"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// mark begins every message that shows a game.
const mark = "🗳 "

// drawnChoices is how many of the leading moves get an arrow and a button.
const drawnChoices = 3

func (v *vote) subject() button.Subject { return button.Subject{ID: v.id, Revision: v.round} }

func (v *vote) moveButton(label string, move engine.Move) chat.Button {
	return castButton.New(label, v.subject(), move.String())
}

func (v *vote) picture(style view.Style) *render.Board {
	return style.BoardAt(v.Course, v.Course.Plies(), v.Host)
}

func (v *vote) player(style view.Style, side engine.Side) string {
	if side == v.Host {
		return style.Say("the-channel")
	}
	return style.Say("bot")
}

func (v *vote) playerInFull(style view.Style, side engine.Side) string {
	if side == v.Host {
		return v.player(style, side)
	}
	return style.Say("bot-at-level", "Level", view.LevelName(v.Level))
}

func (v *vote) heading(style view.Style) string {
	plies := v.Course.Plies()
	if v.Course.Outcome().Over() {
		plies = max(plies-1, 0)
	}
	return mark + style.Say("vote-title", "Red", v.playerInFull(style, engine.Red), "Black", v.playerInFull(style, engine.Black), "Round", view.Round(v.Course, plies))
}

func (c *card) board() view.Board {
	board := view.Board{
		ID: c.boardID(), Viewer: view.Viewer{Style: c.style, Bottom: c.Host},
		Picture: c.picture(c.style),
	}
	board.Text = text.Lines(c.heading(c.style), c.lastMoves(), c.status(&board))
	pgn := exportButton.New(c.style.Say("button-export"), c.subject())
	switch {
	case c.isOpen():
		c.addControls(&board)
	case c.aside && !c.Ended():
		board.Buttons = [][]chat.Button{{view.Styled(resumeButton.New(c.style.Say("vote-button-resume"), c.subject()), chat.Primary), pgn}}
	case c.Ended():
		row := []chat.Button{view.Styled(againButton.New(c.style.Say("button-rematch"), c.subject()), chat.Primary)}
		if c.Course.Plies() > 0 {
			row = append(row, button.Study.New(c.style.Say("button-study"), button.Record{ID: c.id, Source: kind}), pgn)
		}
		board.Buttons = [][]chat.Button{row}
	}
	return board
}

func (c *card) status(board *view.Board) string {
	switch {
	case c.isOpen():
		return text.Lines(c.notice(), c.leaders(), c.style.Say("vote-closes", "When", board.Countdown(c.now, c.left)))
	case c.Ended():
		return text.Lines(c.verdict(), c.bestVoters())
	case c.aside:
		return c.style.Say("vote-aside")
	case c.isPaused:
		return c.style.Say("vote-paused")
	}
	return c.style.Say("vote-thinking")
}

// lastMoves names the channel's last move, with its votes, and any reply.
func (c *card) lastMoves() string {
	from := c.Course.Plies() - 1
	if c.Course.Position().Turn() == c.Host {
		from--
	}
	var lines []string
	for ply := max(from, 0); ply < c.Course.Plies(); ply++ {
		before, move := c.Course.PositionAt(ply), c.Course.Moves()[ply]
		words := c.style.Narrate(c.player(c.style, before.Turn()), c.Course, ply)
		if i := slices.IndexFunc(c.carried, func(n count) bool { return n.choice == move.String() }); i >= 0 && before.Turn() == c.Host {
			words = text.Facts(words, c.style.Say("vote-share", "Votes", c.carried[i].votes, "Total", total(c.carried)))
		}
		lines = append(lines, words)
	}
	return text.Lines(lines...)
}

func total(counts []count) (votes int) {
	for _, n := range counts {
		votes += n.votes
	}
	return votes
}

func (c *card) notice() string {
	var lines []string
	if c.declined && !c.PastOpening(len(c.Moves)) {
		lines = append(lines, c.style.Say("draw-too-early"))
	} else if c.declined {
		lines = append(lines, c.style.Say("draw-bot-is-better"))
	}
	if warning := c.Course.RepetitionWarning(); warning.Over() {
		lines = append(lines, c.style.Say("vote-repetition", "Ruling", c.style.Ruling(warning)))
	}
	if c.extensions > 0 && len(c.counts) == 0 {
		lines = append(lines, c.style.Say("vote-extended", "Times", c.extensions, "Most", maxExtensions))
	}
	return text.Lines(lines...)
}

func (c *card) leaders() string {
	if len(c.counts) == 0 {
		return c.style.Say("vote-how", "Example", view.Example(c.style, c.Course.Position()))
	}
	var lines []string
	for i, n := range c.counts[:min(len(c.counts), namedChoices)] {
		lines = append(lines, text.Facts(fmt.Sprintf("%d. %s", i+1, c.choiceName(c.style, n.choice)), c.style.Say("vote-votes", "Count", n.votes)))
	}
	names, voters := c.style.List(c.latestVoters), total(c.counts)
	if voters > len(c.latestVoters) {
		names += "…"
	}
	return text.Lines(append(lines, c.style.Say("vote-voters", "Voters", voters, "Names", names))...)
}

// addControls offers the pieces, and each leading move by an arrow and a single tap.
func (c *card) addControls(board *view.Board) {
	position := c.Course.Position()
	board.Moves = &view.Moves{Pick: pickButton.For(c.subject()), Play: c.moveButton}
	menu := board.ChatMenu()
	var leading []chat.Button
	for i, n := range c.counts[:min(len(c.counts), drawnChoices)] {
		move, err := engine.ParseICCS(n.choice)
		if err != nil {
			continue
		}
		arrow := render.Arrow{Move: move, Style: render.Alternative}
		if i == 0 {
			arrow.Style = render.Best
		}
		board.Picture.Arrows = append(board.Picture.Arrows, arrow)
		// Arrows are numbered only if their numbers match the list's. A draw or a resignation has no arrow.
		board.Picture.Numbered = i > 0 && len(board.Picture.Arrows) == i+1
		// In check the menu has every move already, and no two buttons may be the same.
		b := castButton.New("👍 "+c.style.MoveLabel(position, move), c.subject(), n.choice)
		if !slices.ContainsFunc(menu.Choices, func(other chat.Button) bool { return other.Payload == b.Payload }) {
			leading = append(leading, view.Styled(b, chat.Primary))
		}
	}
	if len(leading) > 0 {
		board.Buttons = append(board.Buttons, leading)
	}
	var row []chat.Button
	if !c.declined {
		row = append(row, castButton.New(c.choiceName(c.style, draw), c.subject(), draw))
	}
	board.Buttons = append(board.Buttons, append(row, castButton.New(c.choiceName(c.style, resign), c.subject(), resign)))
}

func (c *card) verdict() string {
	if c.Result == game.NoResult {
		return c.style.Say("vote-stopped")
	}
	winner, decided := c.Winner()
	reason := text.New("reason-"+c.Reason, "Loser", view.SideName(winner.Opponent()))
	if !decided {
		return c.style.Say("drawn", "Reason", reason)
	}
	return c.style.Say("won", "Name", c.player(c.style, winner), "Reason", reason)
}

func (c *card) bestVoters() string {
	if len(c.best) == 0 {
		return ""
	}
	lines := []string{c.style.Say("vote-best")}
	for _, v := range c.best {
		lines = append(lines, fmt.Sprintf("%s · %d/%d", v.name, v.played, v.votes))
	}
	if len(c.best) > namedBest {
		lines[len(lines)-1] = "…"
	}
	return text.Lines(lines...)
}
