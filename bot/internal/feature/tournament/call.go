package tournament

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A call tells one player of all their games in a league, whose games all begin
// at once. It stands in for the games' own cards, which would be all alike.
const (
	callCard = "tournament-call"
	// A call's subject is its tournament times callsPerEvent, plus the player's number.
	callsPerEvent = 100
	// mostOnCall is the most games that a call has buttons for.
	mostOnCall = 6
)

func (t *tournament) callTo(number int) outbox.Card {
	return outbox.Card{Kind: callCard, SubjectID: t.id*callsPerEvent + int64(number)}
}

func (c *change) callPlayers() (err error) {
	for i := 0; i < len(c.Players) && err == nil; i++ {
		call := c.callTo(i + 1)
		err = errors.Join(call.Open(c.actor.Change, c.home.ID), c.cards.Add(call))
	}
	return err
}

func callContent(tx *store.Tx, subjectID int64, _ time.Time) (outbox.Content, error) {
	t, err := load(tx, subjectID/callsPerEvent)
	if err != nil {
		return outbox.Content{}, err
	}
	number := int(subjectID % callsPerEvent)
	if len(t.places(func(p event.Pairing) bool { return pending(p) && p.Has(number) })) == 0 {
		return outbox.Content{}, store.ErrNotFound
	}
	at, addressErr := t.callTo(number).Address(tx)
	member, memberErr := tx.Member(t.members[number-1].ID)
	style, err := view.StyleIn(tx, at.ChannelID, member.ID)
	draft := t.sheet(style).call(number, member)
	return outbox.Content{Draft: func(bool) view.Draft { return draft }}, errors.Join(addressErr, memberErr, err)
}

func (s sheet) call(number int, member store.Member) (draft view.Draft) {
	asRed := s.places(func(p event.Pairing) bool { return pending(p) && p.Red == number })
	asBlack := s.places(func(p event.Pairing) bool { return pending(p) && p.Black == number })
	against := func(phrase string, places []int) string {
		if len(places) == 0 {
			return ""
		}
		names := make([]string, len(places))
		for i, place := range places {
			names[i] = s.player(s.Pairings[place].Opponent(number))
		}
		return s.Say(phrase, "Players", s.List(names))
	}
	draft.Text = text.Lines(text.Facts(s.title(), s.terms()), against("tournament-call-red", asRed), against("tournament-call-black", asBlack))
	draft.Menu = s.gameMenu(asRed[:min(len(asRed), mostOnCall)])
	draft.Buttons = [][]chat.Button{{s.button("tournament-button-my-games", myGamesButton)}}
	line := s.Say("tournament-call")
	if len(asRed) == 0 {
		line = s.Say("tournament-call-to-wait")
	}
	if member.Muted {
		draft.Text = text.Lines(draft.Text, member.Name+line)
	} else {
		draft.Ping = &chat.Ping{User: chat.User{ID: member.OutsideID, Name: member.Name, Handle: member.Handle}, Line: line}
	}
	return draft
}
