//go:build linux && browser

package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/browser"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

func TestBrowserABulletGameOutlivesAKill(t *testing.T) {
	t.Parallel()
	// Red mates with two cannons. The bot is killed as each of two moves is on its way.
	moves, killedAt := strings.Fields("h2e2 a6a5 e2e6 a5a4 b2b4 i6i5 b4e4"), map[int]bool{2: true, 5: true}
	s := newSite(t, testdb.New(t), "telegram")
	service, address := s.services[0], s.openWeb().Address
	service.Configure(func(settings *fake.Settings) { settings.SkipUploads = false })
	s.speakEnglish(service, club)
	p, chromium := s.serve(), browser.Start(t)
	players := [2]fake.Member{{Name: "alice"}, {Name: "bob"}}
	challenge := service.Command(players[0], club, "challenge", fake.Option("time", "1+0"), fake.Option("rated", "true")).Await(fake.HasButton("Accept"))
	var phones [2]browser.Phone
	for side, player := range players {
		phones[side] = chromium.Phone().Open(address + "/#" + askForTicket(service, player, challenge)).Fits()
	}
	phones[1].Press("Accept")
	for ply, move := range moves {
		if phones[ply%2].Move(move); killedAt[ply] {
			p.kill()
			phones[0].Says("connection has dropped")
			p = s.serve()
		}
	}
	card := service.Await(fake.HasText("alice wins"), fake.HasButton("Rematch"))
	exported := service.Command(players[1], club, "export").Await(fake.HasFile)
	p.stop()

	var stored *play.Game
	var ratings []play.RatingChange
	s.inDatabase(func(tx *store.Tx) (err error) {
		if stored, err = play.Load(tx, 1); err == nil {
			ratings, err = play.RatingChanges(tx, 1)
		}
		return err
	})
	want := fmt.Sprint(moves)
	if got := fmt.Sprint(stored.Course.Moves()); got != want || stored.Result != game.RedWins || len(ratings) != 2 {
		t.Fatalf("stored are %s, %s and the ratings %v", got, stored.Result, ratings)
	}
	if pgn, err := record.NewReader(bytes.NewReader(exported.File.Data), record.ReadOptions{}).Next(); err != nil || fmt.Sprint(pgn.Game.Moves()) != want || pgn.Result != game.RedWins {
		t.Errorf("the export is %s (%v)", exported.File.Data, err)
	}
	for _, rating := range ratings {
		reached := fmt.Sprintf("%.0f (", rating.Reached)
		if !strings.Contains(card.Text, reached) {
			t.Errorf("the last card lacks %s: %v", reached, card)
		}
		for _, phone := range phones {
			phone.Says("alice wins").Says(reached).Count(".moves button", len(moves))
		}
	}
}
