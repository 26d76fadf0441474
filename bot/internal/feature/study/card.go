package study

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

const cardKind = "study"

func cardOf(studyID int64) outbox.Card { return outbox.Card{Kind: cardKind, SubjectID: studyID} }

// A card is a study with all else that it shows.
type card struct {
	*study
	walk view.Walk
	// course is the moves to the place shown, where walk has the whole line.
	course *engine.Game
	owner  store.Member
	// best is nil unless the panel shows it.
	best    *coach.Analysis
	waiting conditional
	// onPage is set for the touch board, where a piece needs no buttons.
	onPage bool
}

func loadCard(tx *store.Tx, s *study, style view.Style) (c *card, err error) {
	c = &card{study: s, course: s.course()}
	c.walk = view.Walk{Viewer: view.Viewer{Style: style, Bottom: s.bottom()}, Game: s.GameTo(s.wholeLine()), Ply: len(s.path)}
	if c.owner, err = tx.Member(s.memberID); err != nil {
		return nil, err
	}
	switch {
	case s.takesConditional():
		c.waiting, err = loadConditional(tx, s.gameID, s.memberID)
	case s.panel == analysisPanel:
		if c.best, err = s.analysis(tx); errors.As(err, new(*text.Refusal)) {
			c.best, err = nil, nil
		}
	}
	return c, err
}

// content is the [outbox.Source] of a study.
func content(tx *store.Tx, studyID int64, _ time.Time) (outbox.Content, error) {
	s, err := load(tx, studyID)
	if err != nil {
		return outbox.Content{}, err
	}
	style, err := view.StyleIn(tx, s.channelID, s.memberID)
	if err != nil {
		return outbox.Content{}, err
	}
	c, err := loadCard(tx, s, style)
	if s.hidden {
		return outbox.Content{Draft: func(bool) view.Draft { return c.withdrawn() }}, err
	}
	return outbox.Content{Draft: func(bool) view.Draft { return c.draft() }, ChangedAt: s.touchedAt, Actors: []int64{s.memberID}}, err
}

// show answers with the study as it is stored: anew, or else in place of any pressed message.
func (s *study) show(r *command.Request, anew bool) (command.Answer, error) {
	if !s.hidden {
		return command.Answer{Card: cardOf(s.id), Anew: anew}, nil
	}
	c, err := loadCard(r.Tx, s, r.Style)
	if err != nil {
		return command.Answer{}, err
	}
	answer := command.Say(c.draft())
	answer.Replace = !anew
	return s.guard(r, answer), nil
}

// guard keeps what a hidden study shows from everyone else, and sends its owner to
// their private chat where that cannot be done here.
func (s *study) guard(r *command.Request, answer command.Answer) command.Answer {
	if !s.hidden {
		return answer
	}
	return answer.OnlyForAsker(r.NoteToPrivate("study-in-private", showButton.New(r.Style.Say("button-study"), s.subject())))
}

func (s *study) audience() chat.Audience {
	if s.hidden {
		return chat.Asker
	}
	return chat.Everyone
}

func (s *study) subject() button.Subject { return button.Subject{ID: s.id, Revision: s.revision} }

func reachedButton(style view.Style, position engine.Position) chat.Button {
	key := min(position.Key(), position.Mirrored().Key())
	return button.Reached.New(style.Say("button-study-reached"), button.PositionKey(key))
}

func shortName(name string) string { return cmp.Or(chat.Clip(text.Quotable(name), 18), "?") }

// bare returns what every panel starts from: whose study it is, where in it we are, and the picture.
func (c *card) bare() view.Board {
	style := c.walk.Style
	var branch string
	if ply := fork(c.path); ply >= 0 {
		branch = style.Say("study-variation", "Round", view.Round(c.course, ply))
	}
	place := c.walk.Place()
	if c.walk.Ply == 0 {
		place = text.Facts(style.Say("study-start"), style.Say("to-move", "Side", view.SideName(c.course.Position().Turn())))
	}
	board := c.walk.View(text.Lines(c.title(), text.Facts(place, branch), c.trail()), c.verdict())
	board.ID = c.boardID()
	if len(c.course.Position().LegalMoves()) > 0 {
		board.Moves = &view.Moves{Pick: pickButton.For(c.subject()), Play: moveButton.For(c.subject()), Unlisted: true}
	}
	return board
}

func (c *card) title() string {
	style := c.walk.Style
	return text.Lines(text.Facts(style.Say("study-title", "Study", c.id), shortName(style.MemberName(c.owner)), c.name(style)), style.OpeningName(c.course))
}

func (c *card) verdict() string { return cmp.Or(c.walk.Ruling(c.course.Outcome()), c.result()) }

// result is what the record says of its main line, at the end of it.
func (c *card) result() string {
	if fork(c.path) >= 0 || c.walk.Ply < c.Game.Plies() {
		return ""
	}
	recorded := text.New("reason-recorded")
	switch c.Result {
	case game.RedWins:
		return c.walk.Say("won", "Name", view.SideName(engine.Red), "Reason", recorded)
	case game.BlackWins:
		return c.walk.Say("won", "Name", view.SideName(engine.Black), "Reason", recorded)
	case game.Drawn:
		return c.walk.Say("drawn", "Reason", recorded)
	}
	return ""
}

// pliesInTrail is enough for someone who has looked away for a moment.
const pliesInTrail = 4

// trail names the last few moves with their marks, where that adds to the last one's name.
func (c *card) trail() string {
	first, nodes := max(0, len(c.path)-pliesInTrail), c.nodesTo(c.path)
	if len(nodes) == 0 || len(nodes) == 1 && marksOf(nodes[0]) == "" {
		return ""
	}
	var words []string
	for ply := first; ply < len(nodes); ply++ {
		position := c.course.PositionAt(ply)
		if number := strconv.Itoa(view.Round(c.course, ply)); position.Turn() == engine.Red {
			words = append(words, number+".")
		} else if ply == first {
			words = append(words, number+"…")
		}
		words = append(words, c.walk.BriefName(position, nodes[ply].Move(), marksOf(nodes[ply])))
	}
	return strings.Join(words, " ")
}

// marksOf returns the sign that judges a move, if it has one.
func marksOf(node *record.Node) string {
	for _, mark := range node.Marks {
		if judgesMove(mark) {
			return mark.String()
		}
	}
	return ""
}
