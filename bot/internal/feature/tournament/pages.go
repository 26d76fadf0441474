package tournament

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/bot/internal/zone"
	"xiangqibot/store"
)

const (
	choicesPerPage = 20
	gamesPerPage   = 12
	eventsPerPage  = 10
)

// A page is what a button shows of a tournament, to the one who pressed it.
type page func(*command.Request, sheet) (command.Answer, error)

func viewing(show page) command.Action {
	return command.Reads(command.OnSubject(tournamentHere, func(r *command.Request, t *tournament) (command.Answer, error) {
		return show(r, t.sheet(r.Style))
	}))
}

func askedPage(r *command.Request) *int { return pageButton(r.Press.Action).Of(r.Press) }

// turnTo answers in place of the pressed page, or anew where the press was on the card.
func turnTo(r *command.Request, draft view.Draft) command.Answer {
	if draft.Audience = chat.Asker; askedPage(r) == nil {
		return command.Say(draft)
	}
	return command.Replace(draft)
}

func chunks[T any](all []T, size int) [][]T { return slices.Collect(slices.Chunk(all, size)) }

// paged returns the page that a press asks for, or else the usual one, and buttons to those beside it.
func paged[T any](r *command.Request, pages [][]T, usual int) (shown []T, turns []chat.Button) {
	if len(pages) == 0 {
		return nil, nil
	}
	at := view.PageOf(*cmp.Or(askedPage(r), &usual), len(pages))
	return pages[at.Number], at.Turns(func(label string, to int) chat.Button {
		return pageButton(r.Press.Action).New(label, r.Press.Subject(), &to)
	})
}

func rowOf(buttons []chat.Button) [][]chat.Button { return chunks(buttons, 5) }

// allGames has a page for each round, and opens on the first with a game still running.
func allGames(r *command.Request, s sheet) (command.Answer, error) {
	var pages [][]int
	for round := 1; round <= s.Round; round++ {
		pages = append(pages, chunks(s.places(func(p event.Pairing) bool { return p.Round == round }), gamesPerPage)...)
	}
	playing := slices.IndexFunc(pages, func(places []int) bool {
		return slices.ContainsFunc(places, func(place int) bool { return pending(s.Pairings[place]) })
	})
	places, turns := paged(r, pages, playing)
	if len(places) == 0 {
		return command.Answer{}, text.Refuse("tournament-is-open", "Name", s.name)
	}
	return turnTo(r, s.gameList(s.Say("tournament-round-of", "Round", s.Pairings[places[0]].Round, "Rounds", s.Rounds), places, turns)), nil
}

// myGames lists the games of whoever presses, the running ones first.
func myGames(r *command.Request, s sheet) (command.Answer, error) {
	number := s.numberOf(r.Member.ID)
	if number == 0 {
		return command.Answer{}, text.Refuse("tournament-not-joined", "Name", s.name)
	}
	mine := slices.Concat(
		s.places(func(p event.Pairing) bool { return p.Has(number) && pending(p) }),
		s.places(func(p event.Pairing) bool { return p.Has(number) && !pending(p) }))
	places, turns := paged(r, chunks(mine, gamesPerPage), 0)
	return turnTo(r, s.gameList(s.player(number), places, turns)), nil
}

func (s sheet) gameList(heading string, places []int, turns []chat.Button) view.Draft {
	draft := view.Note(text.Lines(text.Facts(s.title(), heading), s.Say("tournament-red-first"), s.pairings(places)))
	draft.Menu, draft.Buttons = s.gameMenu(places), rowOf(turns)
	return draft
}

// eventsOf returns a server's tournaments without their players, the unfinished first and then the newest.
func eventsOf(r *command.Request) ([]tournament, error) {
	return store.Rows(r.Tx, (*tournament).fields,
		selectTournaments+"WHERE server_id = $1 ORDER BY state IN ('open', 'running') DESC, id DESC", r.Server.ID)
}

func otherEvents(r *command.Request, _ sheet) (command.Answer, error) {
	all, err := eventsOf(r)
	if err != nil {
		return command.Answer{}, err
	}
	shown, turns := paged(r, chunks(all, eventsPerPage), 0)
	draft := eventList(r, shown)
	draft.Buttons = rowOf(turns)
	return turnTo(r, draft), nil
}

// search answers with the one event whose name has some words in it, or else lists those that do.
func search(r *command.Request, words string) (command.Answer, error) {
	all, err := eventsOf(r)
	if err != nil {
		return command.Answer{}, err
	}
	found := slices.DeleteFunc(all, func(t tournament) bool { return !strings.Contains(command.Squeeze(t.name), command.Squeeze(words)) })
	switch len(found) {
	case 0:
		return command.Answer{}, text.Refuse("tournament-not-found", "Name", text.Quotable(words))
	case 1:
		return command.Show(found[0].card()), nil
	}
	return command.Say(eventList(r, found[:min(len(found), choicesPerPage)])), nil
}

func eventList(r *command.Request, events []tournament) view.Draft {
	here := zone.Of(r.Server)
	lines, menu := []string{r.Style.Say("tournament-events")}, &chat.Menu{Prompt: r.Style.Say("tournament-choose")}
	for _, t := range events {
		day := here.Date(t.createdAt)
		lines = append(lines, text.Facts(day, t.name, r.Style.Say("tournament-state-"+string(t.state))))
		menu.Choices = append(menu.Choices, showButton.New(t.name, t.subject(), nil))
	}
	draft := view.Note(text.Lines(lines...))
	draft.Menu = menu
	return draft
}

// showEventOfGame answers the button on a finished game's card with a copy of the tournament's.
func showEventOfGame(r *command.Request, g *play.Game) (command.Answer, error) {
	id, err := store.Value[int64](r.Tx, "SELECT tournament_id FROM tournament_pairings WHERE game_id = $1", g.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = text.Refuse("unknown-button")
	}
	if err != nil {
		return command.Answer{}, err
	}
	t, err := load(r.Tx, id)
	if err != nil {
		return command.Answer{}, err
	}
	draft, err := t.sheet(r.Style).draft(r.Tx, r.Now)
	if t.serverID != r.Server.ID {
		draft.Buttons = nil // a player's private chat shows the game, but cannot act on the tournament
	}
	return turnTo(r, draft), err
}

// showEvent answers with a copy of the card. A held tournament gets the card itself, since it waits for a channel.
func showEvent(r *command.Request, s sheet) (command.Answer, error) {
	if s.held() {
		return command.Answer{Card: s.card(), Anew: true}, nil
	}
	draft, err := s.draft(r.Tx, r.Now)
	return turnTo(r, draft), err
}
