package web_test

import (
	"testing"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/store"
)

// Posted buttons stay in chats, so what they carry here must never be edited.

func TestAReleasedButtonStillAsksForALink(t *testing.T) {
	s := newSite(t, "discord")
	card := s.StartGame(s.Alice, s.Bob)
	card.Buttons = []fake.Button{{Label: "👆", Payload: "1:touch:1:0:game/"}}
	if s.open(s.Alice, card).board.Offered("h2e2") == "" {
		t.Error("the page is not Red's in game 1")
	}
}

func TestAReleasedButtonStillOpensTheMiniApp(t *testing.T) {
	s := newSite(t, "telegram")
	s.StartGame(s.Alice, s.Bob)
	s.World.Write(func(tx *store.Tx) error { return tx.Exec("UPDATE signing_keys SET secret = 'released'") })
	s.Restart(0)
	ticket, err := s.enter("Rb-evxBGMyMapfllEu9SeyJiIjp7ImsiOiJnYW1lIiwiaSI6MX0sImMiOjF9", s.initData(s.Alice, s.Now()))
	s.must(err)
	if s.follow(ticket).board.Offered("h2e2") == "" {
		t.Error("the page is not Red's in game 1")
	}
}
