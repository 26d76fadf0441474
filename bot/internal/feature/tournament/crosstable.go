package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// crossTable opens on the page that the one who asks is on.
func crossTable(r *command.Request, s sheet) (command.Answer, error) {
	if s.Round == 0 {
		return command.Answer{}, text.Refuse("tournament-is-open", "Name", s.name)
	}
	table, own := s.Standings(), s.numberOf(r.Member.ID)
	rowOfPlayer := func(number int) int {
		return slices.IndexFunc(table, func(line event.Standing) bool { return line.Player == number })
	}
	shown, turns := paged(r, chunks(table, mostRows), rowOfPlayer(own)/mostRows)
	first := rowOfPlayer(shown[0].Player)
	draft := view.Note(s.fit(chat.MaxCaption, func(s sheet) string {
		return text.Paragraphs(text.Lines(s.title(), s.fullRows(table, first)), s.legend())
	}))
	s.illustrate(&draft, table, first)
	draft.Buttons = [][]chat.Button{append(turns, s.button("tournament-button-games", gamesButton))}
	return turnTo(r, draft), nil
}

// legend explains the picture of the table.
func (s sheet) legend() string {
	if s.Format == event.Swiss {
		return s.Say("tournament-legend-swiss")
	}
	return s.Say("tournament-legend-round-robin")
}

var medals = []string{"🥇", "🥈", "🥉"}

// fullRows words a page of the table with its tie-breaks. Its numbers are those in the picture.
func (s sheet) fullRows(table []event.Standing, first int) string {
	lines := []string{s.Say("tournament-columns-round-robin")}
	if s.Format == event.Swiss {
		lines[0] = s.Say("tournament-columns-swiss")
	}
	end := min(first+s.rows, len(table))
	for row := first; row < end; row++ {
		line := table[row]
		name := fmt.Sprintf("%d. %s", row+1, s.player(line.Player))
		if s.Player(line.Player).Erased {
			lines = append(lines, text.Facts(name, s.points(line)))
			continue
		}
		if s.state == finished && line.Place <= len(medals) && s.Honoured(line.Player) {
			name += " " + medals[line.Place-1]
		}
		var shared string
		if s.state == finished && line.Place != row+1 {
			shared = s.Say("tournament-shares-place", "Place", line.Place)
		}
		lines = append(lines, text.Facts(name, s.points(line), fmt.Sprint(line.TieBreak), strconv.Itoa(line.Wins), shared))
	}
	return text.Lines(append(lines, s.more(len(table)-end))...)
}

// illustrate gives a draft the picture of a page of the table.
func (s sheet) illustrate(draft *view.Draft, table []event.Standing, first int) {
	draft.Paint, draft.Alt, draft.Excuse = s.grid(table, first).png, s.Say("tournament-table-alt"), s.NoAttachments()
}

// grid has a column for each opponent in a round robin, and for each round in a Swiss.
func (t *tournament) grid(table []event.Standing, first int) grid {
	rowOf := make([]int, len(table)+1)
	for row, line := range table {
		rowOf[line.Player] = row + 1
	}
	g := grid{columns: len(table), depth: 1}
	switch t.Format {
	case event.Swiss:
		g.columns, g.byRound = t.Round, true
	case event.DoubleRoundRobin:
		g.depth = 2
	}
	for _, line := range table[first:min(first+mostRows, len(table))] {
		row := gridRow{number: rowOf[line.Player], points: line.Points, cells: make([][]mark, g.columns)}
		for _, p := range t.Pairings {
			if !p.Has(line.Player) {
				continue
			}
			opponent, column := rowOf[p.Opponent(line.Player)], p.Round
			if !g.byRound {
				// A bye goes on the diagonal, so that the row adds up.
				column = cmp.Or(opponent, row.number)
			}
			row.cells[column-1] = append(row.cells[column-1], t.mark(p, line.Player, opponent))
		}
		g.rows = append(g.rows, row)
	}
	return g
}

// mark is a player's points in a round robin. In a Swiss it is a sign, and the opponent's row.
func (t *tournament) mark(p event.Pairing, number, opponentRow int) mark {
	var opponent, forfeit string
	if t.Format == event.Swiss && !p.Bye() {
		opponent = strconv.Itoa(opponentRow)
	}
	if !p.Result.Played() {
		forfeit = "*"
	}
	switch points := p.Points(number); {
	case !t.Counts(p) || p.Result == event.Void:
		return mark{"×" + opponent, uncounted}
	case pending(p):
		return mark{opponent, blank}
	case t.Format == event.Swiss:
		return mark{[]string{"−", "=", "+"}[points] + opponent + forfeit, shadeOfPoints[points]}
	default:
		return mark{strconv.Itoa(points) + forfeit, shadeOfPoints[points]}
	}
}
