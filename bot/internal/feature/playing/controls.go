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
		return [][]chat.Button{c.challengeButtons(style)}
	case game.Cancelled:
		return nil
	case game.Over:
		return [][]chat.Button{c.closingButtons(style)}
	}
	var rows [][]chat.Button
	if c.Overdue() {
		rows = append(rows, []chat.Button{
			view.Styled(claimButton.New(style.Say("button-claim"), c.Subject()), chat.Primary),
			giveTimeButton.New(style.Say("button-give-time"), c.Subject()),
		})
	}
	if c.Offer.Kind != "" {
		refusal := style.Say("button-decline")
		if c.Offer.Kind == game.ResignOffer {
			refusal = style.Say("button-play-to-mate")
		}
		rows = append(rows, []chat.Button{
			view.Styled(acceptButton.New(style.Say("button-accept-"+c.Offer.Kind), c.Subject()), chat.Primary),
			declineButton.New(refusal, c.Subject()),
		})
	}
	row := c.playingButtons(style)
	if c.BetweenMembers() {
		row = append(row, c.flipButton(v))
	}
	rows = append(rows, row)
	if c.Lesson() != "" {
		rows = append(rows, []chat.Button{otherLessons(style)})
	} else if offers := c.newcomerButtons(style); len(offers) > 0 {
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

func (c *card) challengeButtons(style view.Style) []chat.Button {
	refusal := style.Say("button-decline-or-withdraw")
	if c.Open() {
		refusal = style.Say("button-withdraw")
	}
	return []chat.Button{
		view.Styled(acceptButton.New(style.Say("button-accept"), c.Subject()), chat.Primary),
		declineButton.New(refusal, c.Subject()),
	}
}

func (c *card) playingButtons(style view.Style) []chat.Button {
	var row []chat.Button
	if c.AllowsTakeback() {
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
