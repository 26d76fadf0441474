package command

import (
	"context"
	"errors"

	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// An answer is a message, a game's card, or slow work that will end in one of those.
type answer struct {
	outbox.Answer
	card *play.Game
	// anew asks for a new card even in answer to a press.
	anew bool

	// work runs once the transaction has committed. Unless it is quick, the
	// request is acknowledged first.
	work  func(context.Context) (answer, error)
	quick bool
}

// afterwards answers by work that does not belong in a transaction, saying
// whether its answer will be private.
func afterwards(private bool, work func(context.Context) (answer, error)) answer {
	reply := answer{work: work}
	reply.Private = private
	return reply
}

func say(draft view.Draft) answer { return answer{Answer: outbox.Answer{Draft: draft}} }
func replace(draft view.Draft) answer {
	return answer{Answer: outbox.Answer{Draft: draft, Replace: true}}
}
func cardOf(g *play.Game) answer    { return answer{card: g} }
func newCardOf(g *play.Game) answer { return answer{card: g, anew: true} }

// conclude answers the request, and starts the jobs that its transaction left.
func (c *call) conclude(reply answer, err error) {
	switch {
	case errors.Is(err, errSilence):
		c.Ignore()
	case err != nil:
		c.Outbox.Send(c.Asker, outbox.Answer{Draft: view.Note(c.wordFailure(err))})
	case reply.work != nil:
		// Started last, since it reuses the call.
		defer c.Crew.Go(func() { c.carryOut(reply) })
	case reply.card != nil:
		c.Outbox.ShowCard(reply.card, outbox.Want{Asker: c.Asker, Anew: reply.anew})
		c.Opponent.Consider(c.Life, reply.card)
	default:
		c.Outbox.Send(c.Asker, reply.Answer)
	}
	for _, g := range c.Changed {
		if reply.card == nil || reply.card.ID != g.ID {
			c.Outbox.Refresh(g.ID)
			c.Opponent.Consider(c.Life, g)
		}
	}
}

func (c *call) carryOut(slow answer) {
	if !slow.quick {
		c.Outbox.Hold(c.Asker, slow.Private)
	}
	c.Changed = nil
	reply, err := answer{}, errPanic
	c.Crew.Shield(func() { reply, err = slow.work(c.Life) })
	if err != nil && c.Life.Err() != nil {
		err = text.Refuse("restarting")
	}
	c.conclude(reply, err)
}

// wordFailure tells a refusal to the member, and a fault to the log.
func (c *call) wordFailure(err error) string {
	if refusal, ok := errors.AsType[*text.Refusal](err); ok {
		return refusal.Say(c.Style.Printer)
	}
	c.Log.Error("a request failed", "platform", c.Platform, "command", c.Command, "button", c.press.Action, "error", err)
	if errors.Is(err, store.ErrUnwritable) {
		return c.Style.Say("cannot-save")
	}
	return c.Style.Say("fault")
}
