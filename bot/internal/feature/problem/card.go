package problem

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/record"
	"xiangqibot/render"
	"xiangqibot/store"
)

// A card names the first few solvers, and cuts their names short, so that it fits a caption beside the solution.
const mostNamed, longestName = 12, 16

type solver struct {
	name   string
	misses int
}

// content is the [outbox.Source] of a problem.
func content(tx *store.Tx, id int64, now time.Time) (outbox.Content, error) {
	p, err := load(tx, id)
	if err != nil {
		return outbox.Content{}, err
	}
	style, styleErr := view.StyleIn(tx, p.channelID, p.memberID)
	setter, setterErr := tx.Member(p.memberID)
	solvers, err := store.Rows(tx, func(s *solver) []any { return []any{&s.name, &s.misses} },
		"SELECT name, misses FROM problem_attempts JOIN members m ON m.id = member_id WHERE problem_id = $1 AND place > 0 ORDER BY place", id)
	draft := func(bool) view.Draft {
		draft := p.picture(style, text.Lines(text.Facts(p.task(style), style.Say("problem-set-by", "Name", setter.Name)), solvedBy(style, solvers)))
		if p.state == closed {
			p.addSolution(style, &draft)
			return draft
		}
		draft.Text = text.Lines(draft.Text, style.Say("problem-closes", "When", draft.Countdown(style, now, p.dueAt.Sub(now))))
		draft.Buttons = [][]chat.Button{{
			view.Styled(solveButton.New(style.Say("button-solve"), p.subject()), chat.Primary), solutionButton.New(style.Say("button-solution"), p.subject()),
		}}
		draft.Entrance = view.Entrance{Board: view.BoardID{Kind: kind, ID: id}, Printer: style.Printer}
		return draft.Showing(draft.Entrance.Board)
	}
	return outbox.Content{Draft: draft, Crowd: len(solvers)}, errors.Join(styleErr, setterErr, err)
}

func (p *problem) task(style view.Style) string {
	side := view.SideName(p.start.Turn())
	if moves := p.mateIn(); moves > 0 {
		return attempts.Mark + style.Say("goal-mate", "Side", side, "Moves", style.MoveCount(moves))
	}
	return attempts.Mark + style.Say("problem-goal", "Side", side, "Count", (len(p.solution)+1)/2)
}

func (p *problem) picture(style view.Style, words string) view.Draft {
	return style.Illustrate(words, style.Board(p.start, p.start.Turn()))
}

func solvedBy(style view.Style, solvers []solver) string {
	var names []string
	for _, s := range solvers[:min(len(solvers), mostNamed)] {
		name := chat.Clip(s.name, longestName)
		if s.misses > 0 {
			name += fmt.Sprintf(" (✗%d)", s.misses)
		}
		names = append(names, name)
	}
	if len(solvers) == 0 {
		return ""
	} else if len(solvers) > mostNamed {
		names = append(names, fmt.Sprint("+", len(solvers)-mostNamed))
	}
	return style.Say("problem-solvers", "Names", style.List(names))
}

func (p *problem) addSolution(style view.Style, draft *view.Draft) {
	course := p.played(p.solution)
	draft.Text = text.Lines(draft.Text, style.Say("problem-solution", "Moves", style.Line(course, 0, course.Plies())))
	draft.Board.Arrows = []render.Arrow{{Move: course.Moves()[0], Style: render.Best}}
	if p.state == closed {
		draft.Buttons = [][]chat.Button{{view.Viewer{Style: style, Bottom: p.start.Turn()}.StudyButton(kind, p.id, 0)}}
	}
}

// hidden answers the sender alone. Where the platform cannot do that, it says why,
// and gives a link that presses a button in the sender's private chat.
func hidden(r *command.Request, draft view.Draft, why string, there chat.Button) command.Answer {
	if r.Alone() {
		return r.Tell(draft)
	}
	return r.Tell(draft).OnlyForAsker(r.NoteToPrivate(why, there))
}

// showSolution shows the setter the solution, with what they can do next. Anyone else
// sees it only once they have solved the problem, or it has closed.
func showSolution(r *command.Request, p *problem) (command.Answer, error) {
	style, sets := r.Style, p.memberID == r.Member.ID
	if !sets && p.state == open {
		if a, err := loadAttempt(r, exercise.Ref{ID: p.id}); err != nil || !a.solved() {
			return command.Answer{}, cmp.Or(err, text.Refuse("problem-is-hidden", "Time", text.Duration(p.dueAt.Sub(r.Now))))
		}
	}
	draft, why := p.picture(style, p.task(style)), "problem-see-in-private"
	switch p.addSolution(style, &draft); {
	case p.state == doubted:
		draft.Text, why = text.Lines(draft.Text, p.objection(style)), "problem-doubt-in-private"
		draft.Buttons = [][]chat.Button{{
			engineButton.New(style.Say("button-problem-engine"), p.subject()), postButton.New(style.Say("button-problem-post"), p.subject()),
		}}
	case p.state == open && sets:
		draft.Text = text.Lines(draft.Text, style.Say("problem-closes", "When", draft.Countdown(style, r.Now, p.dueAt.Sub(r.Now))))
		var times []chat.Button
		for _, lasts := range []time.Duration{time.Hour, text.Day, 7 * text.Day} {
			times = append(times, timeButton.New("⏱ "+text.Duration(lasts).Say(style.Printer), p.subject(), int(lasts/time.Hour)))
		}
		draft.Buttons = [][]chat.Button{times, {closeButton.New(style.Say("button-problem-close"), p.subject())}}
	}
	return hidden(r, draft, why, solutionButton.New(style.Say("button-solution"), p.subject())), nil
}

// objection words the engine's doubt: a better move of the solver's, or a defence that the solution does not meet.
func (p *problem) objection(style view.Style) string {
	line, course := p.played(p.doubt), p.played(p.solution)
	last := line.Plies() - 1
	engines, standing := style.MoveName(line.PositionAt(last), line.Moves()[last]), style.Standing(p.doubt[last].Score, line.PositionAt(last).Turn())
	own := last - last%2
	given := style.MoveName(course.PositionAt(own), course.Moves()[own])
	if own == last {
		return style.Say("problem-better-move", "Round", own/2+1, "Move", given, "Better", engines, "Standing", standing)
	}
	return style.Say("problem-defence", "Round", own/2+1, "Move", given, "Reply", engines, "Standing", standing)
}

// solutionRecord is the [command.RecordSource] of a problem that has closed.
func solutionRecord(r *command.Request, id int64) (*record.Record, error) {
	p, err := visible(r, id)
	if err != nil || p.state != closed {
		return nil, cmp.Or(err, text.Refuse("unknown-button"))
	}
	return &record.Record{Game: p.played(p.solution)}, nil
}
