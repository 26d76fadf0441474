// Package standings shows a server's leaderboards and each member's record.
// Package play keeps the ratings and tallies as games end, and the puzzle feature those of solvers.
package standings

import (
	"context"
	_ "embed"
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

const (
	pageButton   button.Kind[listPage]    = "rank"
	recordButton button.Kind[button.None] = "rank-record" // shows the record of whoever presses it
)

var turnRoles = map[bool]string{false: "<", true: ">"}

// A listPage is what a button to a page carries. Two buttons may lead to one page, and Role keeps their payloads apart.
type listPage struct {
	Number, _  int
	List, Role string
}

// neighbours is how many places above and below a member's own their page shows.
const neighbours = 2

var listOption = command.Option{Option: chat.Option{Name: "list"}, Choices: []command.Choice{
	{Name: gameList.name, Aliases: "game 对局 對局 对局榜 對局榜"},
	{Name: puzzleList.name, Aliases: "puzzle 解题 解題 解题榜 解題榜"},
}}

// New returns the feature.
func New(services *command.Services) command.Feature {
	return command.Feature{
		Commands: []command.Command{{Name: "rank", Action: command.Reads(rank), Options: []command.Option{command.MemberOption, listOption}}},
		Buttons:  map[button.Any]command.Action{pageButton: command.Reads(turnPage), recordButton: command.Reads(ownRecord)},
		Jobs:     map[string]job.Func{rateJob: rateAgain(services)},
		Forget:   command.Forget{Deletes: []string{"ratings.member_id", "tallies.member_id"}, Keeps: []string{"rating_changes.member_id"}},
	}
}

// A page is part of a leaderboard, as one member asks for it.
type page struct {
	*command.Request
	list
	display command.Display
	size    int
	own     entry
}

func newPage(r *command.Request, l list) (page, error) {
	size, sizeErr := l.size(r.Tx, r.Server.ID)
	own, err := l.find(r.Tx, r.Server.ID, r.Member)
	return page{r, l, r.Browse(), size, own}, errors.Join(err, sizeErr)
}

func rank(r *command.Request) (command.Answer, error) {
	member, err := r.Subject()
	if err != nil {
		return command.Answer{}, err
	}
	p, err := newPage(r, listCalled(r.Args[listOption.Name]))
	if err != nil {
		return command.Answer{}, err
	}
	var draft view.Draft
	switch {
	case r.Place.Private() && p.name == gameList.name:
		// A private chat has no club to rank.
	case r.Mentioned != nil:
		draft, err = p.around(member)
	default:
		draft, err = p.numbered(0)
	}
	if err == nil && p.name == gameList.name {
		err = p.addRecord(&draft, member)
	}
	return p.display.Show(draft), err
}

func turnPage(r *command.Request) (command.Answer, error) {
	to := pageButton.Of(r.Press)
	p, err := newPage(r, listCalled(to.List))
	if err != nil {
		return command.Answer{}, err
	}
	draft, err := p.numbered(to.Number)
	return p.display.Show(draft), err
}

func ownRecord(r *command.Request) (command.Answer, error) {
	p, err := newPage(r, gameList)
	if err != nil {
		return command.Answer{}, err
	}
	draft, err := p.around(r.Member)
	err = errors.Join(err, p.addRecord(&draft, r.Member))
	return p.display.Show(draft), err
}

func (p page) listButton(l list) chat.Button {
	return pageButton.New(p.display.Style.Say("list-"+l.name), listPage{List: l.name})
}

func (p page) draft(note string, entries []entry) (draft view.Draft) {
	style := p.display.Style
	if draft.Text = style.Say(p.empty); p.size > 0 {
		draft.Text = text.Lines(text.Facts(style.Say(p.title), note), p.lines(style, entries, p.own))
	}
	return draft
}

func (p page) numbered(number int) (view.Draft, error) {
	style, pages := p.display.Style, (p.size+pageSize-1)/pageSize
	at := view.PageOf(number, pages)
	entries, err := p.from(p.Tx, p.Server.ID, at.Number*pageSize, pageSize)
	var ownPage []chat.Button
	if own := (p.own.place - 1) / pageSize; p.own.place > 0 && own != at.Number {
		ownPage = append(ownPage, pageButton.New(style.Say("rank-own-page"), listPage{Number: own, List: p.name, Role: "="}))
	}
	turns := at.Turns(func(label string, to int) chat.Button {
		return pageButton.New(label, listPage{Number: to, List: p.name, Role: turnRoles[to > at.Number]})
	}, ownPage...)
	draft, other := p.draft(style.PageNumber(at, pages), entries), gameList
	if p.name == gameList.name {
		other = puzzleList
	}
	if len(turns) > 0 {
		draft.Buttons = append(draft.Buttons, turns)
	}
	if !p.Place.Private() {
		draft.Buttons = append(draft.Buttons, []chat.Button{p.listButton(other), recordButton.New(style.Say("rank-own-record"), button.None{})})
	}
	return draft, err
}

// around shows the places next to a member's.
func (p page) around(member store.Member) (view.Draft, error) {
	theirs, findErr := p.find(p.Tx, p.Server.ID, member)
	entries, err := p.from(p.Tx, p.Server.ID, max(theirs.place-1-neighbours, 0), 2*neighbours+1)
	draft := p.draft("", entries)
	draft.Buttons = [][]chat.Button{{p.listButton(gameList), p.listButton(puzzleList)}}
	return draft, errors.Join(err, findErr)
}

func (p page) addRecord(draft *view.Draft, member store.Member) error {
	record, err := loadRecord(p.Tx, p.Server.ID, member)
	if err != nil {
		return err
	}
	draft.Text = text.Paragraphs(draft.Text, record.words(p.display.Style))
	// A caption is shorter than a message. A first page too long for one has no chart, and the member's own page shows it.
	if p.Mentioned != nil || p.Pressed() || chat.Length(draft.Text) <= chat.MaxCaption {
		record.addChart(draft, p.display.Style)
	}
	return nil
}

// rateJob works a server's ratings out again from its games. A migration leaves it
// for the ratings of formats 1 and 2, which a changed result could put wrong.
const rateJob = "rate-again"

func rateAgain(services *command.Services) job.Func {
	return func(ctx context.Context, run job.Run) error {
		return services.Act(ctx, run.Platform, func(a *play.Actor) error {
			return errors.Join(a.RateAgain(run.SubjectID), job.Unschedule(a.Tx, rateJob, run.SubjectID))
		})
	}
}
