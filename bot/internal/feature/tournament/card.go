package tournament

import (
	"fmt"
	"slices"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// mostOnCard is the most pairings that the card shows. More are behind a button.
const mostOnCard = 8

func tableContent(tx *store.Tx, id int64, now time.Time) (outbox.Content, error) {
	s, err := loadSheet(tx, id)
	if err != nil {
		return outbox.Content{}, err
	}
	draft, err := s.draft(tx, now)
	content := outbox.Content{
		Draft:   func(bool) view.Draft { return draft },
		Receipt: func(*outbox.PendingReply) string { return s.name },
	}
	if s.held() {
		// The card has arrived somewhere, so the next round's games can too.
		content.Sent = func(c *job.Change, _ int64) error { return c.Soon(roundJob, id) }
	}
	return content, err
}

// loadSheet returns a tournament in its server's style.
func loadSheet(tx *store.Tx, id int64) (sheet, error) {
	t, err := load(tx, id)
	if err != nil {
		return sheet{}, err
	}
	server, err := tx.Server(t.serverID)
	return t.sheet(view.ServerStyle(server)), err
}

// draft returns the table card.
func (s sheet) draft(tx *store.Tx, now time.Time) (draft view.Draft, err error) {
	progress, err := s.progress(tx, now, &draft)
	if err != nil {
		return draft, err
	}
	var organiser string
	if s.organiserID != 0 && !s.ended() {
		member, err := tx.Member(s.organiserID)
		if err != nil {
			return draft, err
		}
		organiser = s.Say("tournament-organised-by", "Name", s.MemberName(member))
	}
	heading, table := text.Lines(s.title(), s.terms(), organiser), s.Standings()
	draft.Buttons = s.controls()
	switch {
	case s.state == open:
		draft.Text = s.fit(chat.MaxText, func(s sheet) string {
			return text.Paragraphs(text.Lines(heading, s.plan()), text.Lines(progress, s.entries()))
		})
	case s.state == finished:
		draft.Text = s.fit(chat.MaxCaption, func(s sheet) string {
			return text.Paragraphs(heading, text.Lines(progress, s.fullRows(table, 0)), s.notes())
		})
		// The rows come first. The legend is also under the cross-table's button.
		if explained := text.Paragraphs(draft.Text, s.legend()); chat.Length(explained) <= chat.MaxCaption {
			draft.Text = explained
		}
		s.illustrate(&draft, table, 0)
	case s.Round == 0:
		draft.Text = text.Lines(heading, progress)
	default:
		current := s.current()
		draft.Text = s.fit(chat.MaxText, func(s sheet) string {
			return text.Paragraphs(heading, text.Lines(progress, s.pairings(current)), s.shortRows(table), s.notes())
		})
		draft.Menu = s.gameMenu(current)
	}
	return draft, nil
}

// plan tells those who may join what they are in for.
func (s sheet) plan() string {
	var rounds, length, closing string
	switch {
	case s.allAtOnce():
		return text.Lines(s.Say("tournament-plan-at-once", "Time", text.Duration(s.roundLength)), s.Say("tournament-plan-closing"))
	case s.Format == event.Swiss && s.Rounds > 0:
		rounds = s.Say("tournament-plan-rounds", "Count", s.Rounds)
	}
	if !s.time.Whole() {
		length, closing = s.Say("tournament-plan-length", "Time", text.Duration(s.roundLength)), s.Say("tournament-plan-closing")
	}
	return text.Lines(text.Facts(rounds, s.Say("tournament-plan-by-rounds"), length), closing)
}

func (s sheet) entries() string {
	names := make([]string, len(s.Players))
	for i := range names {
		names[i] = s.player(i + 1)
	}
	return s.List(names)
}

// current returns the pairings for the card: the round's, or else those still being played, if they are few.
func (s sheet) current() []int {
	round := s.places(func(p event.Pairing) bool { return p.Round == s.Round })
	if s.state == running && !s.allAtOnce() && len(round) <= mostOnCard {
		return round
	}
	if playing := s.places(pending); len(playing) <= mostOnCard {
		return playing
	}
	return nil
}

func (s sheet) pairings(places []int) string {
	lines := make([]string, len(places))
	for i, place := range places {
		lines[i] = s.pairing(place)
	}
	return text.Lines(lines...)
}

// shortRows is the table's top, with points alone.
func (s sheet) shortRows(table []event.Standing) string {
	lines := []string{s.Say("tournament-standings")}
	if slices.ContainsFunc(s.Pairings, event.Pairing.Bye) {
		lines[0] = s.Say("tournament-standings-with-byes")
	}
	for i, line := range table[:min(len(table), s.rows)] {
		lines = append(lines, text.Facts(fmt.Sprintf("%d. %s", i+1, s.player(line.Player)), s.points(line)))
	}
	return text.Lines(append(lines, s.more(len(table)-s.rows))...)
}

func (s sheet) points(line event.Standing) string {
	if s.Player(line.Player).Erased {
		return s.Say("tournament-erased")
	}
	return fmt.Sprint(line.Points)
}

func (s sheet) more(players int) string {
	if players <= 0 {
		return ""
	}
	return s.Say("tournament-more-players", "Count", players)
}

func (s sheet) controls() [][]chat.Button {
	var (
		withdraw = s.button("tournament-button-withdraw", askWithdrawButton)
		table    = s.button("tournament-button-table", crossTableButton)
		games    = s.button("tournament-button-games", gamesButton)
		manage   = s.button("tournament-button-panel", panelButton)
		others   = s.button("tournament-button-events", eventsButton)
		pgn      = s.button("button-export", pgnButton)
	)
	switch {
	case s.state == open:
		join := view.Styled(s.button("tournament-button-join", joinButton), chat.Primary)
		return [][]chat.Button{{join, withdraw, s.button("tournament-button-start", startButton)}, {manage, others}}
	case s.state == running:
		return [][]chat.Button{{s.button("tournament-button-my-games", myGamesButton), games, table}, {withdraw, manage, others}}
	case s.state == finished:
		return [][]chat.Button{{games, table, pgn}, {manage, others}}
	case s.Round > 0:
		return [][]chat.Button{{games, table, pgn}, {others}}
	}
	return [][]chat.Button{{others}}
}
