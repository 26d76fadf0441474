package telegram

import (
	"errors"
	"strings"
	"testing"

	"github.com/go-telegram/bot"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/testkit/fake"
)

func TestAPictureReplacedByTextIsSentAnewWithoutAPing(t *testing.T) {
	for _, deletable := range []bool{true, false} {
		s := prepare(t)
		old := s.post(games, card)
		s.restart().run()
		if !deletable {
			s.Fail(fake.Fault{Route: "deleteMessage", Status: 400})
		}
		s.PressOn(alice, old, "认输")
		id := s.bot.Sent(s.bot.Next().Responder.Replace(s.ctx, chat.Message{Text: "over", Ping: &chat.Ping{User: s.User(bob), Line: " won"}}))
		standing := s.Messages(games)
		last := standing[len(standing)-1]
		if last.ID != id || last.Text != "over\n@bob won" || last.Pinged != nil || len(s.Calls("editMessageText")) > 0 {
			t.Errorf("the new message: %v", last)
		}
		if deletable != (len(standing) == 1) || standing[0].Buttons != nil {
			t.Errorf("deletable %v: %v", deletable, standing)
		}
	}
}

func TestEditingAPictureToTextKeepsThePicture(t *testing.T) {
	s := prepare(t)
	m := s.post(club, card)
	s.restart()
	s.bot.OK(s.p.Edit(s.ctx, s.Place(club), m.ID, note))
	if now := s.Messages(club)[0]; now.Text != "note" || now.Picture == nil || len(now.Buttons) != 1 {
		t.Error(now)
	}
	if err := s.p.Edit(s.ctx, s.Place(club), m.ID, chat.Message{Text: strings.Repeat("x", chat.MaxText)}); !errors.Is(err, chat.ErrMessageGone) {
		t.Errorf("too long for a caption: %v", err)
	}
}

// A member can see an edit, and press Back, before the bot has heard that it was made.
func TestAnEditThatOvertakesAnothersAnswerIsMade(t *testing.T) {
	s := prepare(t)
	list, page := chat.Message{Text: "list"}, chat.Message{Text: "page"}
	at, id := s.Place(club), s.post(club, list).ID
	s.bot.OK(s.p.change(s.ctx, at, keyOf(at, id), summaryOf(page), func() error {
		_, err := s.p.api.EditMessageText(s.ctx, &bot.EditMessageTextParams{
			ChatID: wireID(at.Channel), MessageID: keyOf(at, id).id, Text: page.Text, ParseMode: "HTML",
		})
		return errors.Join(err, s.p.Edit(s.ctx, at, id, list))
	}))
	first := s.Messages(club)[0].Text
	s.bot.OK(s.p.Edit(s.ctx, at, id, page))
	if second := s.Messages(club)[0].Text; first != "list" || second != "page" {
		t.Errorf("the message was %q, and then %q", first, second)
	}
}

func TestAnEditThatChangesNothingIsASuccessAndMadeOnlyIfInDoubt(t *testing.T) {
	s := prepare(t)
	plain := chat.Message{Text: "plain"}
	id := s.post(club, plain).ID
	for _, wantCalls := range []int{0, 2} {
		s.bot.OK(s.p.RemoveButtons(s.ctx, s.Place(club), id))
		s.bot.OK(s.p.Edit(s.ctx, s.Place(club), id, plain))
		if n := len(s.Calls("edit")); n != wantCalls {
			t.Errorf("%d calls, want %d", n, wantCalls)
		}
		s.restart()
	}
	s.bot.OK(s.p.Edit(s.ctx, s.Place(club), id, plain))
	s.Fail(fake.Fault{Status: 502, Late: true})
	if err := s.p.Edit(s.ctx, s.Place(club), id, note); err == nil {
		t.Fatal("no error")
	}
	s.bot.OK(s.p.Edit(s.ctx, s.Place(club), id, plain))
	if m := s.Messages(club)[0]; m.Text != "plain" {
		t.Errorf("after an edit whose answer was lost: %v", m)
	}
}

func TestAnEditThatOvertakesTheAnswerToItsSendCanBeUndone(t *testing.T) {
	s := prepare(t)
	plain := chat.Message{Text: "plain"}
	id := s.post(club, plain).ID
	s.bot.OK(s.p.Edit(s.ctx, s.Place(club), id, note))
	s.p.noteSent(keyOf(s.Place(club), id), plain)
	s.bot.OK(s.p.Edit(s.ctx, s.Place(club), id, plain))
	if m := s.Messages(club)[0]; m.Text != "plain" {
		t.Errorf("the message is %v", m)
	}
}
