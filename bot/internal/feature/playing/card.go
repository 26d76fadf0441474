package playing

import (
	"cmp"
	"fmt"
	"math"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// streakToSuggest is the run of wins or losses after which another level is suggested.
const streakToSuggest = 3

// keyedFor is the number of plies for which a card says what the letters on its pieces mean.
const keyedFor = 6

// board returns the game as it stands. To announce it is to add the ping that its latest news calls for.
func (c *card) board(v view.Viewer, announce bool) view.Board {
	b := view.Board{ID: c.BoardID(), Viewer: v, Moves: c.moves(v), Buttons: c.controls(v)}
	switch c.State {
	case game.Cancelled:
		b.Text = text.Lines(c.Title(v.Style), v.Say("cancelled-"+c.Reason))
	case game.Challenged:
		if b.Text = c.challenge(v.Style); c.FromSetUp() {
			b.Picture = v.Board(c.Course.Start(), v.Bottom)
		}
	default:
		b.Text = text.Lines(c.heading(v.Style), c.lastMoves(v.Style), c.status(v.Style), c.howToMove(v))
		b.Picture, b.Clocks = v.BoardAt(c.Course, len(c.Moves), v.Bottom), c.clocks()
	}
	if c.State == game.Playing && len(c.Moves) < keyedFor {
		b.Footer = v.PieceKey()
	}
	if c.BetweenMembers() {
		c.address(&b, v, announce)
	} else if c.HasDeadline() {
		b.Footer = text.Lines(b.Footer, text.Facts(play.TimeName(c.Clock.TimeControl).Say(v.Printer), v.Say("due", "When", b.Countdown(c.now, c.timeLeft))))
	}
	return b
}

func (c *card) draft(v view.Viewer, announce bool) view.Draft { return c.board(v, announce).Draft() }

// watched returns the game for one who may only look on.
func (c *card) watched(v view.Viewer) view.Board {
	if c.Imported() {
		return c.Replay(v, len(c.Moves))
	}
	b := c.board(v, false)
	b.Moves, b.Buttons = nil, c.onlookerButtons(v)
	return b
}

func (c *card) heading(style view.Style) string {
	plies := len(c.Moves)
	// A game that a move ended is headed by that move, and any other by the move that was due.
	if c.State == game.Over && c.Course.Outcome().Over() {
		plies = max(plies-1, 0)
	}
	return text.Facts(c.Title(style), c.Event, c.terms(style), style.Say("round", "Round", view.Round(c.Course, plies)), c.opening(style))
}

func (c *card) terms(style view.Style) string {
	switch {
	case c.Rated:
		return style.Say("rated")
	case c.BetweenMembers() && c.FromSetUp():
		return style.Say("from-set-up")
	case c.Handicap != "":
		return style.Say("handicap-given", "Side", view.SideName(c.Course.Start().Turn()), "Handicap", text.New("handicap-"+string(c.Handicap)))
	}
	return style.LessonName(c.Lesson())
}

func (c *card) opening(style view.Style) string {
	// Past the opening, its name would only crowd the card.
	const namedFor = 30
	if c.State == game.Playing && len(c.Moves) > namedFor {
		return ""
	}
	return style.OpeningName(c.Course)
}

func (c *card) challengeTerms(style view.Style) string {
	return text.Facts(c.Title(style), c.terms(style), play.TimeName(c.Clock.TimeControl).Say(style.Printer))
}

func (c *card) challenge(style view.Style) string {
	return text.Lines(c.challengeTerms(style),
		style.Say("challenge", "Name", c.Player(style, c.Host), "Time", text.Duration(c.timeLeft)))
}

// lastMoves names the latest move, and against the bot the whole latest round.
func (c *card) lastMoves(style view.Style) string {
	last := len(c.Moves) - 1
	switch {
	case last < 0:
		return ""
	case last > 0 && c.AgainstBot() && c.Turn() == c.Host,
		// A conditional move is made in the same instant as the one that it answers.
		last > 0 && c.BetweenMembers() && c.Moves[last].At.Equal(c.Moves[last-1].At):
		return text.Lines(c.Narrate(style, last-1), c.Narrate(style, last))
	}
	return c.Narrate(style, last)
}

func (c *card) status(style view.Style) string {
	if c.State == game.Over {
		return text.Lines(c.Verdict(style), c.ratings(style), c.suggestion(style), c.adaptation(style))
	}
	return text.Lines(c.notice(style), c.repetitionWarning(style), c.botStatus(style))
}

func (c *card) notice(style view.Style) string {
	if c.Notice == "" {
		return ""
	}
	return style.Say("notice-" + c.Notice)
}

func (c *card) clocks() *view.Clocks {
	if c.State != game.Playing || !c.Clock.Whole() {
		return nil
	}
	clocks := view.Clocks{c.Clock.Allowance(engine.Red), c.Clock.Allowance(engine.Black)}
	clocks[c.Turn()] = max(c.timeLeft, 0)
	return &clocks
}

func (c *card) botStatus(style view.Style) string {
	switch {
	case c.pause == fairplay.OwnGame:
		return style.Say("bot-paused")
	case c.pause == fairplay.OthersGame:
		return style.Say("bot-paused-for-others")
	case c.BotToMove():
		return style.Say("bot-thinking", "Time", text.Duration(search.ThinkingTime(c.Level)))
	case c.Offer.Kind == game.ResignOffer:
		return style.Say("bot-offers-to-resign")
	case c.Lesson() != "":
		return text.Lines(style.Say("method-"+c.Lesson()), c.lessonStatus(style))
	}
	return ""
}

func (c *card) repetitionWarning(style view.Style) string {
	switch warning := c.Course.RepetitionWarning(); {
	case warning.Decisive:
		return style.Say("warning-loss", "Name", c.Player(style, warning.Loser), "Reason", text.New("foul-"+string(warning.Verdict)))
	case warning.Over():
		return style.Say("warning-draw")
	}
	return ""
}

func (c *card) ratings(style view.Style) string {
	var changes []string
	for side, member := range c.Members {
		for _, change := range c.ratingChanges {
			if change.MemberID == member.ID {
				changes = append(changes, fmt.Sprintf("%s %.0f (%+d)",
					c.Player(style, engine.Side(side)), change.Reached, int(math.Round(change.Rating))))
			}
		}
	}
	if len(changes) == 0 {
		return ""
	}
	return style.Say("new-ratings", "Ratings", style.List(changes))
}

// suggestedLevel returns the level to try after a run of wins or losses, or 0.
func (c *card) suggestedLevel() int {
	level := c.Level
	if c.streak >= streakToSuggest {
		level++
	} else if c.streak <= -streakToSuggest {
		level--
	}
	if level == c.Level || c.Strength != 0 || !play.LevelAllowed(c.Server, level) {
		return 0
	}
	return level
}

func (c *card) suggestion(style view.Style) string {
	switch level := c.suggestedLevel(); {
	case level > c.Level:
		return style.Say("suggest-harder", "Count", c.streak, "Level", view.LevelName(level))
	case level > 0:
		return style.Say("suggest-easier", "Count", -c.streak, "Level", view.LevelName(level))
	}
	return ""
}

// adaptation says which way the result has moved an adaptive opponent.
func (c *card) adaptation(style view.Style) string {
	played, next := c.Strength, c.NextStrength
	switch level := fmt.Sprintf("%.1f", cmp.Or(next, played)); {
	case played == 0 || c.Result == game.NoResult:
		return ""
	case level == fmt.Sprintf("%.1f", played):
		return style.Say("adapts-not", "Level", level)
	case next > played:
		return style.Say("adapts-up", "Level", level)
	default:
		return style.Say("adapts-down", "Level", level)
	}
}
