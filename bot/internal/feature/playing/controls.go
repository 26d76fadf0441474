package playing

import (
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// controls returns a card's buttons.
func (c *card) controls(v view.Viewer) [][]chat.Button {
	style := v.Style
	switch c.State {
	case game.Challenged:
		return c.challengeButtons(v)
	case game.Cancelled:
		return nil
	case game.Over:
		return [][]chat.Button{c.closingButtons(style)}
	}
	var rows [][]chat.Button
	if c.Overdue() && c.isFor(v, c.Turn().Opponent()) {
		rows = append(rows, []chat.Button{
			view.Styled(claimButton.New(style.Say("button-claim"), c.Subject()), chat.Primary),
			giveTimeButton.New(style.Say("button-give-time"), c.Subject()),
		})
	}
	if c.Offer.Kind != "" && c.isFor(v, c.Offer.By.Opponent()) {
		refusal := style.Say("button-decline")
		if c.Offer.Kind == game.ResignOffer {
			refusal = style.Say("button-play-to-mate")
		}
		rows = append(rows, []chat.Button{
			view.Styled(acceptButton.New(style.Say("button-accept-"+c.Offer.Kind), c.Subject()), chat.Primary),
			declineButton.New(refusal, c.Subject()),
		})
	}
	row := c.playingButtons(v)
	if c.BetweenMembers() {
		row = append(row, c.flipButton(v))
	}
	rows = append(rows, row)
	if c.Lesson() != "" {
		rows = append(rows, []chat.Button{otherLessons(style)})
	} else if offers := c.newcomerButtons(v); len(offers) > 0 {
		rows = append(rows, offers)
	}
	return rows
}

// onlookerButtons are for a picture of the game that is not its card. None of them changes it.
func (c *card) onlookerButtons(v view.Viewer) [][]chat.Button {
	if len(c.Moves) == 0 {
		return nil
	}
	return [][]chat.Button{{button.Replay.New(v.Say("button-replay"), c.Subject(), 0), c.flipButton(v)}}
}

func (c *card) flipButton(v view.Viewer) chat.Button {
	return flipButton.New(v.Say("button-flip"), c.Subject(), v.Bottom.Opponent())
}

// isFor reports whether a viewer may be the one who has a side: a whole channel, or that player.
func (c *card) isFor(v view.Viewer, side engine.Side) bool {
	own, plays := c.SideOf(v.MemberID)
	return v.MemberID == 0 || plays && own == side || !plays && side != c.Host
}

func (c *card) challengeButtons(v view.Viewer) [][]chat.Button {
	accept := view.Styled(acceptButton.New(v.Say("button-accept"), c.Subject()), chat.Primary)
	refuse := func(label string) chat.Button { return declineButton.New(v.Say(label), c.Subject()) }
	first := []chat.Button{accept, refuse("button-decline-or-withdraw")}
	switch {
	case !c.isFor(v, c.Host):
		return [][]chat.Button{{accept, refuse("button-decline")}}
	case c.showsInvitation(v):
		first = append(c.shareButton(v.Style), refuse("button-withdraw"))
	case v.MemberID != 0:
		first = []chat.Button{refuse("button-withdraw")}
	case c.Open():
		first[1] = refuse("button-withdraw")
	}
	return append([][]chat.Button{first}, c.panel(v.Style).rows(c.opened)...)
}

func (c *card) playingButtons(v view.Viewer) (row []chat.Button) {
	style := v.Style
	if yetToMove := len(c.Moves) < 2 && c.ToMove(v.MemberID); c.AllowsTakeback() && !yetToMove && c.Offer.Kind != game.TakebackOffer {
		row = append(row, undoButton.New(style.Say("button-undo"), c.Subject()))
	}
	if c.AgainstBot() && len(c.Undone) > 0 {
		row = append(row, redoButton.New(style.Say("button-redo"), c.Subject()))
	}
	if c.AgainstBot() && !c.BotToMove() {
		row = append(row, button.Hint.New(style.Say("button-hint"), c.Subject()))
	}
	if !c.BotToMove() && c.Offer.Kind != game.DrawOffer {
		row = append(row, drawButton.New(style.Say("button-draw"), c.Subject()))
	}
	return append(row, button.AskResign.New(style.Say("button-resign"), c.Subject()))
}

func (c *card) closingButtons(style view.Style) []chat.Button {
	var row []chat.Button
	if lesson := c.Lesson(); lesson != "" {
		row = append(row, view.Styled(button.Lesson.New(style.Say("button-rematch"), lesson), chat.Primary), otherLessons(style))
	} else if c.Event != "" {
		row = append(row, view.Styled(button.Tournament.New(style.Say("button-tournament"), c.Subject()), chat.Primary))
	} else {
		row = append(row, view.Styled(rematchButton.New(style.Say("button-rematch"), c.Subject(), ""), chat.Primary))
	}
	if level := c.suggestedLevel(); level != 0 {
		row = append(row, rematchButton.New(style.Say("button-try-level", "Level", level), c.Subject(), strconv.Itoa(level)))
	}
	if len(c.Moves) == 0 {
		return row
	}
	return append(row, button.Review.New(style.Say("button-review"), c.Subject()), button.Replay.New(style.Say("button-replay"), c.Subject(), 0),
		button.Export.New(style.Say("button-export"), c.Subject()))
}

// resignQuestion asks a side whether it means to resign.
func (c *card) resignQuestion(v view.Viewer, side engine.Side) view.Draft {
	words := text.Lines(c.heading(v.Style), v.Say("confirm-resign", "Name", c.Player(v.Style, side)))
	yes := resignButton.New(v.Say("button-really-resign"), c.Subject(), side)
	return v.Illustrate(words, v.BoardAt(c.Course, len(c.Moves), v.Bottom)).Confirming(yes, c.back(v.Style))
}

func (c *card) back(style view.Style) chat.Button {
	return backButton.New(style.Say("button-back"), c.Subject())
}
