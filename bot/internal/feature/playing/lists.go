package playing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// The lists of /games.
const (
	showRunning  = "running"
	showFinished = "finished"
	showLive     = "live"
)

// pageSize keeps a list to one phone screen or two, and leaves a row for paging.
const pageSize = 12

var showOption = command.Option{Option: chat.Option{Name: "show"}, Choices: []command.Choice{
	{Name: showRunning, Aliases: "current ongoing 进行中 進行中"},
	{Name: showFinished, Aliases: "past history over done 已结束 已結束 历史 歷史 往局"},
	{Name: showLive, Aliases: "here watch 观战 觀戰 直播"},
}}

const listButton button.Kind[listPage] = "games"

type listPage struct {
	MemberID int64
	Page     int
	Show     string
}

// A listing is one page of one of a member's lists.
type listing struct {
	*command.Request
	member  store.Member
	show    string
	page    view.Page
	lines   []string
	buttons []chat.Button
}

func games(r *command.Request) (_ command.Answer, err error) {
	pressed := listButton.Of(r.Press)
	l := &listing{Request: r, show: cmp.Or(pressed.Show, r.Args[showOption.Name], showRunning), page: view.Page{Number: min(pressed.Page, 1<<20)}}
	if l.member, err = whoseGames(r); err != nil {
		return command.Answer{}, err
	}
	switch l.show {
	case showFinished:
		err = l.finished()
	case showLive:
		err = l.live()
	default:
		err = l.inbox()
	}
	draft := view.Note(text.Lines(l.lines...))
	draft.Buttons = append(view.Rows(l.buttons, 4, 2), l.navigation())
	if l.member.ID != r.Member.ID {
		// In a shared chat the pressed list may be someone else's.
		return r.Tell(draft), err
	}
	return command.Replace(draft), err
}

// whoseGames keeps a private chat to its own member, since others are not there to be named.
func whoseGames(r *command.Request) (store.Member, error) {
	switch {
	case r.Place.Private():
		return r.Member, nil
	case !r.Press.Is(listButton):
		return r.Subject()
	}
	// Anyone can make up a press, so it reaches only those who are known in this server.
	id, err := store.Value[int64](r.Tx, `SELECT id FROM members m WHERE id = $1 AND outside_id IS NOT NULL AND (id = $3
		OR EXISTS (SELECT 1 FROM server_members WHERE server_id = $2 AND member_id = m.id)
		OR EXISTS (SELECT 1 FROM games WHERE (red_id = m.id OR black_id = m.id) AND server_id + 0 = $2))`, listButton.Of(r.Press).MemberID, r.Server.ID, r.Member.ID)
	if errors.Is(err, store.ErrNotFound) {
		return store.Member{}, text.Refuse("card-is-gone")
	} else if err != nil {
		return store.Member{}, err
	}
	return r.Tx.Member(id)
}

func (l *listing) navigation() []chat.Button {
	row := l.page.Turns(func(label string, page int) chat.Button {
		return listButton.New(label, listPage{l.member.ID, page, l.show})
	})
	for _, other := range []string{showRunning, showFinished, showLive} {
		if other != l.show && (other != showLive || !l.Place.Private()) {
			row = append(row, listButton.New(l.Style.Say("show-"+other), listPage{l.member.ID, 0, other}))
		}
	}
	return row
}

// scenes returns this page of the games that a statement selects. They are not played out.
func (l *listing) scenes(selectIDs string, args ...any) ([]*scene.Scene, error) {
	ids, err := store.Values[int64](l.Tx, fmt.Sprintf("%s LIMIT %d OFFSET %d", selectIDs, pageSize+1, l.page.Number*pageSize), args...)
	if err != nil {
		return nil, err
	}
	ids, l.page = view.Trim(ids, l.page.Number, pageSize)
	return scene.Outlines(l.Tx, ids)
}

func (l *listing) live() error {
	scenes, err := l.scenes("SELECT id FROM games WHERE server_id = $1 AND state = 'playing' AND kind <> 'vote' ORDER BY kind = 'members' DESC, updated_at DESC, id", l.Server.ID)
	if l.lines = []string{l.Style.Say("live-games")}; len(scenes) == 0 {
		l.lines = []string{l.Style.Say("live-games-empty")}
	}
	for _, s := range scenes {
		l.lines = append(l.lines, text.Facts(s.ShortTitle(l.Style), l.Style.Say("round", "Round", view.Round(s.Course, len(s.Moves)))))
		l.buttons = append(l.buttons, button.Show.New(fmt.Sprint("#", s.ID), s.Subject()))
	}
	return err
}

func (l *listing) finished() error {
	scenes, err := l.scenes(play.FinishedGames, l.member.ID, l.Scope())
	if err != nil {
		return err
	}
	if l.lines = []string{l.Style.Say("past-games", "Name", l.member.Name)}; len(scenes) == 0 {
		l.lines = []string{l.Style.Say("past-games-empty", "Name", l.member.Name)}
	}
	// A member's own list scores their opponents on the page, and another's scores the asker against them.
	rivals := []store.Member{l.member}
	for _, s := range scenes {
		side, _ := s.SideOf(l.member.ID)
		label := s.Label(l.Style, l.member.ID)
		l.lines = append(l.lines, text.Facts(label, view.SideName(side).Say(l.Style.Printer), l.outcome(s, side), s.Zone.Date(s.UpdatedAt)))
		l.buttons = append(l.buttons, button.Replay.New(label, s.Subject(), 0))
		if rival := s.Members[side.Opponent()]; l.member.ID == l.Member.ID && rival.OutsideID != "" && !slices.Contains(rivals, rival) {
			rivals = append(rivals, rival)
		}
	}
	return l.headToHead(slices.DeleteFunc(rivals, func(m store.Member) bool { return m.ID == l.Member.ID }))
}

func (l *listing) outcome(s *scene.Scene, side engine.Side) string {
	switch winner, decided := s.Winner(); {
	case decided && winner == side:
		return l.Style.Say("past-won")
	case decided:
		return l.Style.Say("past-lost")
	case s.Result == game.Drawn:
		return l.Style.Say("past-drawn")
	}
	return l.Style.Say("past-void")
}

func (l *listing) headToHead(rivals []store.Member) error {
	const mostRivals = 5
	for _, rival := range rivals[:min(len(rivals), mostRivals)] {
		var wins, draws, losses int
		err := l.Tx.Row([]any{&wins, &draws, &losses}, `SELECT
				COUNT(*) FILTER (WHERE result = won), COUNT(*) FILTER (WHERE result = '1/2-1/2'), COUNT(*) FILTER (WHERE result = lost)
			FROM (SELECT result, server_id, '1-0' AS won, '0-1' AS lost FROM games WHERE red_id = $1 AND state = 'over' AND black_id + 0 = $2
				UNION ALL SELECT result, server_id, '0-1', '1-0' FROM games WHERE black_id = $1 AND state = 'over' AND red_id + 0 = $2) mutual
			WHERE CAST($3 AS BIGINT) IN (0, server_id)`, l.Member.ID, rival.ID, l.Scope())
		if err != nil {
			return err
		}
		if wins+draws+losses > 0 {
			l.lines = append(l.lines, l.Style.Say("head-to-head", "Name", rival.Name, "Wins", wins, "Draws", draws, "Losses", losses))
		}
	}
	return nil
}
