package command

import (
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// An Answer is a message, a card, or something more to do that will end in one of those.
type Answer struct {
	outbox.Answer
	// Card, if it has a kind, answers in place of a message.
	Card outbox.Card
	// Anew and MayPing are as in [outbox.Want].
	Anew, MayPing bool

	// after is [outbox.Want.After].
	after string
	write Step
	// slow is set where a job has taken the request over.
	slow *slowRequest
}

// Say answers with a new message.
func Say(draft view.Draft) Answer { return Answer{Answer: outbox.Answer{Draft: draft}} }

// Replace answers in place of the pressed message, if there is one.
func Replace(draft view.Draft) Answer {
	return Answer{Answer: outbox.Answer{Draft: draft, Replace: true}}
}

// Show answers with a card: in place of the pressed message, or else anew.
func Show(card outbox.Card) Answer { return Answer{Card: card} }

// ShowGame answers with a game's card.
func (r *Request) ShowGame(g *play.Game) Answer {
	pings := g.BetweenMembers() && g.HasNews()
	return Answer{Card: play.CardOf(g.ID), MayPing: pings || g.CardIn(r.Channel.ID).ChannelID != r.Channel.ID, after: play.SearchJob}
}

// ShowGameAnew is [Request.ShowGame] in a new message, even for a press.
func (r *Request) ShowGameAnew(g *play.Game) Answer {
	answer := r.ShowGame(g)
	answer.Anew = true
	return answer
}

// Started answers with a new card for the game that has just been started, or says why none was.
func (r *Request) Started(g *play.Game, err error) (Answer, error) {
	if playing, ok := errors.AsType[*play.AlreadyPlayingError](err); ok {
		on := playing.Game.Subject()
		return Answer{}, Ask(text.New("already-playing", "Game", on.ID),
			button.Show.New(r.Style.Say("button-show"), on), button.AskResign.New(r.Style.Say("button-resign"), on))
	}
	if err == nil {
		err = r.CheckRoomToSearch(g)
	}
	if err != nil {
		return Answer{}, err
	}
	return r.ShowGameAnew(g), nil
}

// CheckRoomToSearch refuses while the bot is too far behind to take on a move in a game.
func (r *Request) CheckRoomToSearch(g *play.Game) error {
	move := searchpool.Request{Limits: g.BotLimits(), ServerID: g.ServerID, MemberID: g.CreatorID}
	if g.AgainstBot() && r.handler.Pool.Busy(move) {
		return text.Refuse("busy")
	}
	return nil
}

// Write goes on in a step that writes. What was read before it may have changed.
func Write(step Step) Answer { return Answer{write: step} }

// A Question is a refusal with buttons that offer a way on.
type Question struct {
	text.Sayer
	Buttons []chat.Button
	// optional is set where the words will do without the buttons.
	optional bool
}

// Ask returns a question.
func Ask(words text.Sayer, buttons ...chat.Button) *Question {
	return &Question{Sayer: words, Buttons: buttons}
}

// Suggest is [Ask] with buttons that are left out where the answer can then be a
// pop-up, which costs a chat none of its few messages.
func Suggest(words text.Sayer, buttons ...chat.Button) *Question {
	return &Question{Sayer: words, Buttons: buttons, optional: true}
}

func (q *Question) Error() string { return q.Say(text.Printer{Language: chat.English}) }

// send answers a request in the background.
func (h *Handler) send(to *outbox.PendingReply, answer Answer, err error) {
	switch {
	case errors.Is(err, errSilence):
		to.Ignore()
	case err != nil:
		h.Outbox.Send(to, outbox.Answer{Draft: h.explain(to, err)})
	case answer.Card.Kind != "" && to.OnPage:
		h.showCardOnPage(to, answer.Card)
	case answer.Card.Kind != "":
		h.Outbox.ShowCard(answer.Card, outbox.Want{PendingReply: to, Anew: answer.Anew, MayPing: answer.MayPing, After: answer.after})
	case answer.slow == nil:
		h.Outbox.Send(to, answer.Answer)
	}
}

// explain tells a refusal to the member, and a fault to the log.
func (h *Handler) explain(to *outbox.PendingReply, err error) view.Draft {
	if question, ok := errors.AsType[*Question](err); ok {
		draft := view.Note(question.Say(to.Style.Printer))
		if !question.optional || !to.PrefersPopUp() {
			draft.Buttons = view.Rows(question.Buttons[:min(len(question.Buttons), view.MenuSize)], 5, 2)
		}
		return draft
	}
	if refusal, ok := errors.AsType[*text.Refusal](err); ok {
		return view.Note(refusal.Say(to.Style.Printer))
	}
	if damaged, ok := errors.AsType[*play.DamagedError](err); ok {
		h.Log.Warn("a game is damaged; /void removes it", "game", damaged.GameID, "error", damaged.Cause)
		return view.Note(to.Style.Say("game-is-damaged", "Game", damaged.GameID))
	}
	press, _ := button.Parse(to.Payload)
	h.Log.Error("a request failed", "platform", to.Platform, "command", to.Command, "button", press.Action, "error", err)
	switch {
	case errors.Is(err, store.ErrDamaged):
		return view.Note(to.Style.Say("database-is-damaged"))
	case errors.Is(err, store.ErrUnwritable):
		return view.Note(to.Style.Say("cannot-save"))
	}
	return view.Note(to.Style.Say("fault"))
}
