package playing

import (
	"cmp"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// inbox lists a member's unfinished games: those that wait for the member
// first, the most pressing at the top.
func (l *listing) inbox() error {
	unfinished, err := play.Unfinished(l.Tx, l.member)
	if err != nil {
		return err
	}
	games, own := slices.DeleteFunc(unfinished.Games, func(g *play.Game) bool { return !l.Sees(g) }), l.member.ID == l.Member.ID
	if own {
		open, err := play.OpenChallenges(l.Tx, l.Server.ID)
		if err != nil {
			return err
		}
		games = append(games, slices.DeleteFunc(open, func(g *play.Game) bool { return g.CreatorID == l.member.ID })...)
	}
	cards := make([]*card, len(games))
	for i, g := range games {
		if cards[i], err = loadCard(l.Tx, g, l.Now); err != nil {
			return err
		}
	}
	slices.SortStableFunc(cards, func(a, b *card) int {
		return cmp.Or(cmp.Compare(a.urgency(l.member), b.urgency(l.member)), cmp.Compare(a.timeLeft, b.timeLeft))
	})
	if l.lines = []string{l.Style.Say("inbox", "Name", l.member.Name, "Count", len(cards))}; len(cards) == 0 {
		l.lines = []string{l.Style.Say("inbox-empty", "Name", l.member.Name)}
		l.buttons = []chat.Button{button.Play.New(l.Style.Say("button-start-game"), "")}
	}
	cards, l.page = view.Cut(cards, l.page.Number, pageSize)
	for _, c := range cards {
		label := c.Label(l.Style, l.member.ID)
		l.lines = append(l.lines, text.Facts(label, c.waitingFor(l.Style, l.member)))
		l.buttons = append(l.buttons, button.Show.New(label, c.Subject()))
	}
	for i := 0; own && i < len(unfinished.Damaged); i++ {
		l.lines = append(l.lines, l.Style.Say("game-is-damaged", "Game", unfinished.Damaged[i].GameID))
	}
	return nil
}

func (c *card) waitsFor(member store.Member) bool {
	side, _ := c.Awaited()
	return c.MemberIDs()[side] == member.ID || c.ToMove(member.ID) || c.Invites(play.SeatOf(member))
}

// urgency puts games without a clock after those that have one.
func (c *card) urgency(member store.Member) int {
	switch {
	case !c.waitsFor(member):
		return 2
	case !c.Timed():
		return 1
	}
	return 0
}

func (c *card) waitingFor(style view.Style, member store.Member) string {
	var clock string
	if c.HasDeadline() && c.timeLeft > 0 {
		clock = style.Say("time-left", "Time", text.Duration(c.timeLeft))
	} else if c.HasDeadline() {
		clock = style.Say("time-is-up")
	}
	_, wait := c.Awaited()
	switch {
	case c.Open() && !c.Private():
		return text.Facts(style.Say("inbox-open"), clock)
	case !c.waitsFor(member):
		return text.Facts(style.Say("inbox-waiting"), clock)
	case c.ToMove(member.ID):
		return text.Facts(style.Say("inbox-to-move"), clock)
	case wait == game.ForClaim:
		return style.Say("inbox-to-claim")
	}
	return text.Facts(style.Say("inbox-to-answer"), clock)
}
