package playing

import (
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A step is something shown on the way to a change: a pad, a preview, a question.

// noticeableWait is the shortest wait of a step that is given back to the
// player's clock. The write that does so would take about as long as a shorter one.
const noticeableWait = 50 * time.Millisecond

func (f *feature) pick(r *command.Request, g *play.Game) (command.Answer, error) {
	if err := g.CheckTurn(r.Member.ID); err != nil {
		return command.Answer{}, err
	}
	return f.showStep(r, g, func(c *card, v view.Viewer) (view.Draft, error) {
		if from := pickButton.Of(r.Press); from != nil {
			if pad, movable := c.pad(v, *from); movable {
				return pad, nil
			}
		}
		return view.Draft{}, text.Refuse("unknown-button")
	})
}

func (f *feature) askToResign(r *command.Request, g *play.Game) (command.Answer, error) {
	side, err := g.CheckPlayer(r.Member.ID)
	if err != nil {
		return command.Answer{}, err
	}
	return f.showStep(r, g, func(c *card, v view.Viewer) (view.Draft, error) { return c.resignQuestion(v, side), nil })
}

// back leaves a step for the card, or for a private one where the step was private.
func (f *feature) back(r *command.Request, g *play.Game) (command.Answer, error) {
	if _, plays := g.SideOf(r.Member.ID); !plays {
		return command.Answer{}, text.Refuse("not-your-game", "Game", g.ID)
	}
	if r.Display(false).Audience.Hidden() {
		return f.showStep(r, g, func(c *card, v view.Viewer) (view.Draft, error) { return c.draft(v, false), nil })
	}
	return r.ShowGame(g), nil
}

func (f *feature) showStep(r *command.Request, g *play.Game, draw func(*card, view.Viewer) (view.Draft, error)) (command.Answer, error) {
	c, err := loadCard(r.Tx, g, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	display := r.DisplayTo(stepAudience(r, g))
	draft, err := draw(c, c.viewerOf(display))
	answer := stepAnswer(g, display, draft)
	if err != nil || !g.Clock.Whole() || !g.ToMove(r.Member.ID) {
		return answer, err
	}
	unchanged := func(current *play.Game) bool { return current.Revision == g.Revision }
	answer.HeldBack = func(change *job.Change, wait time.Duration) error {
		return delay(f.Actor(change), g.ID, wait, unchanged)
	}
	if r.Now.Sub(r.Arrived) < noticeableWait {
		return answer, nil
	}
	return command.Write(func(r *command.Request) (command.Answer, error) { return answer, delay(r.Actor(), g.ID, 0, unchanged) }), nil
}

// stepAudience keeps an opponent from watching a piece being picked up. A step for everyone happens on the card.
func stepAudience(r *command.Request, g *play.Game) chat.Audience {
	if g.AgainstBot() && r.Pressed() || r.MayHaveMissedAnswer() {
		return chat.Everyone
	}
	return chat.Asker
}

func (c *card) viewerOf(display command.Display) view.Viewer {
	if display.Alone {
		return display.Viewer(c.Scene)
	}
	return c.Channel()
}

// stepAnswer shows a step, unless the game moves on while it is held back.
func stepAnswer(g *play.Game, display command.Display, draft view.Draft) command.Answer {
	answer := display.Show(draft.Showing(view.GameBoard(g.ID)))
	answer.Overtaken = func(tx *store.Tx) (bool, error) {
		current, err := play.Outline(tx, g.ID)
		return err == nil && current.Revision != g.Revision, err
	}
	return answer
}

// unlessStale guards a button that plays nothing once its game has moved on. An
// onlooker's press is refused by the step itself, stale or not.
func unlessStale(step gameStep) command.Step { return onPressed(fresh(step)) }

func fresh(step gameStep) gameStep {
	return func(r *command.Request, g *play.Game) (command.Answer, error) {
		if _, plays := g.SideOf(r.Member.ID); plays && g.Revision != r.Press.Subject().Revision {
			return stale(r, g)
		}
		return step(r, g)
	}
}

// stale answers an outdated press with the game as it stands. The chat gets no second card with buttons.
func stale(r *command.Request, g *play.Game) (command.Answer, error) {
	if here := g.CardIn(r.Channel.ID); here.Message == string(r.Message) && here.ChannelID == r.Channel.ID {
		return r.ShowGame(g), nil
	}
	c, err := loadCard(r.Tx, g, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	c.traits = r.Traits
	display := r.DisplayTo(chat.Asker)
	viewer := c.viewerOf(display)
	draft := c.draft(viewer, false)
	if draft.Board != nil {
		draft.Text = text.Lines(viewer.Say("stale"), draft.Text)
	}
	if !display.Alone {
		draft.Menu, draft.Buttons = nil, nil
	}
	return stepAnswer(g, display, draft), nil
}
