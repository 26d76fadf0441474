package playing

import (
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// boardFor is the feature's [command.Feature.Board].
func boardFor(r *command.Request, id view.BoardID) (view.Board, error) {
	g, err := r.Game(id.ID)
	if err != nil {
		return view.Board{}, err
	}
	c, err := loadCard(r.Tx, g, r.Now)
	if err != nil {
		return view.Board{}, err
	}
	c.traits = r.Traits
	v := c.SeenBy(r.Member.ID, r.Style)
	_, plays := g.SideOf(r.Member.ID)
	b := view.Board{
		ID: id, Viewer: v, Title: c.heading(v.Style), Picture: v.BoardAt(c.Course, len(c.Moves), v.Bottom), Clocks: c.clocks(),
		Course: c.course(v), Awaited: g.AwaitsCard() && g.ToMove(r.Member.ID),
	}
	switch {
	case c.State == game.Challenged || c.State == game.Cancelled:
		card := c.board(v, false)
		b.Text, b.Buttons = text.Lines(card.Text, card.Footer), card.Buttons
	case c.State == game.Over:
		if b.Text = c.status(v.Style); plays && !c.Imported() {
			b.Buttons = view.Without(c.controls(v), button.Replay)
			err = c.offerRematch(r, &b)
		} else if len(c.Moves) > 0 {
			b.Buttons = [][]chat.Button{{button.Review.New(v.Say("button-review"), c.Subject())}}
		}
	case plays:
		b.Text, b.Moves, b.Course.Seated = c.briefStatus(v.Style), c.moves(v), true
		b.Buttons = view.Without(c.controls(v), flipButton)
	default:
		b.Text = c.briefStatus(v.Style)
	}
	return b, err
}

// offerRematch tells a player that their opponent has asked for one, or leads to the one that has begun.
func (c *card) offerRematch(r *command.Request, b *view.Board) error {
	if c.RematchID == 0 {
		return nil
	}
	next, err := play.Outline(r.Tx, c.RematchID)
	switch {
	case err != nil || next.Ended():
	case next.Invites(play.SeatOf(r.Member)):
		b.Text = text.Lines(b.Text, r.Style.Say("wants-rematch", "Name", c.Player(r.Style, b.Viewer.Bottom.Opponent())))
	default:
		show := view.Styled(button.Show.New(r.Style.Say("button-rematch"), next.Subject()), chat.Primary)
		b.Buttons = append([][]chat.Button{{show}}, view.Without(b.Buttons, rematchButton)...)
	}
	return store.UnlessMissing(err)
}

// briefStatus leaves out what the players, the clocks and the list of moves say on the touch board.
func (c *card) briefStatus(style view.Style) string {
	lines := []string{c.notice(style)}
	if c.Offer.Kind != "" && c.BetweenMembers() {
		lines = append(lines, strings.TrimLeft(c.offer(style), "，, "))
	}
	if c.pause != fairplay.NoPause || !c.BotToMove() {
		lines = append(lines, c.botStatus(style))
	}
	return text.Lines(append(lines, c.repetitionWarning(style))...)
}

func (c *card) course(v view.Viewer) *view.Course {
	course := &view.Course{Game: c.Course, Ply: len(c.Moves)}
	for _, side := range game.Sides {
		course.Players[side].Name = c.PlayerInFull(v.Style, side)
	}
	switch {
	case c.State == game.Over:
		course.Stops = make([]view.Stop, len(c.Moves)+1)
		for ply := range c.Moves {
			course.Stops[ply].Buttons = []chat.Button{
				button.Analyze.New(v.Say("button-analyze"), c.Subject(), button.Look{Ply: &ply, Bottom: &v.Bottom}),
				v.StudyButton(scene.RecordSource, c.ID, ply),
			}
		}
	case c.State != game.Playing:
	case c.Clock.Whole():
		course.Ticking = !c.AwaitsCard() || c.timeLeft < c.Clock.Allowance(c.Turn())
	case c.HasDeadline():
		course.Players[c.Turn()].Due = text.Duration(max(c.promised(c.timeLeft), 0)).Say(v.Printer)
	}
	return course
}

// onPage is the feature's [command.Feature.OnPage].
func onPage(a *play.Actor, memberID int64, id view.BoardID, event command.PageEvent) error {
	if event == command.Reached {
		return delay(a, id.ID, 0, func(g *play.Game) bool { return g.AwaitsCard() && g.ToMove(memberID) })
	}
	g, err := play.Load(a.Tx, id.ID)
	if err != nil || !g.BetweenMembers() || g.Ended() || g.NotifyID != memberID {
		return err
	}
	// The ping that the page stood in for is owed after all.
	return play.CardOf(g.ID).Announce(a.Change)
}
