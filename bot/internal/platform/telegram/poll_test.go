package telegram

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/testkit/fake"
)

func TestAnUpdateIsConfirmedOnlyOnceItIsHandled(t *testing.T) {
	s := prepare(t)
	interrupted := make(chan chat.Request, 1)
	s.bot.OnRequest = func(ctx context.Context, r chat.Request) error {
		if r.Text == "first" {
			return nil
		}
		interrupted <- r
		<-ctx.Done()
		return ctx.Err()
	}
	s.run().Together(func() {
		for _, text := range []string{"first", "second", "third"} {
			s.Say(alice, fake.Private(alice), text)
		}
	})
	second := <-interrupted
	s.bot.OK(s.bot.Stop())

	s.restart().run()
	if again, third := s.bot.Next(), s.bot.Next(); again.Text != "second" || again.Event != second.Event || third.Text != "third" {
		t.Errorf("after a restart: %+v, then %+v", again, third)
	}
}

func TestAFailedUpdateComesAgainAndItsNeighboursDoNot(t *testing.T) {
	s := prepare(t)
	var mu sync.Mutex
	handled := map[string]int{}
	s.bot.OnRequest = func(_ context.Context, r chat.Request) error {
		mu.Lock()
		defer mu.Unlock()
		if handled[r.From.Name]++; r.From.Name == "alice" && handled["alice"] == 1 {
			return errors.New("not now")
		}
		return nil
	}
	s.run().Together(func() {
		s.Say(alice, fake.Private(alice), "a")
		s.Say(bob, fake.Private(bob), "b")
	})
	s.Until("both to be confirmed", func() bool { return s.Unconfirmed() == 0 })
	s.bot.OK(s.bot.Stop())
	if got := fmt.Sprint(handled); got != "map[alice:2 bob:1]" {
		t.Errorf("handled %s", got)
	}
}

func TestChatsAreHandledSideBySideAndEachInOrder(t *testing.T) {
	const chats, each = 5, 10
	s := prepare(t)
	var started sync.WaitGroup
	started.Add(chats)
	var mu sync.Mutex
	order := map[string]string{}
	s.bot.OnRequest = func(_ context.Context, r chat.Request) error {
		if r.Text == "0" { // No chat goes on until all have begun.
			started.Done()
			started.Wait()
		}
		mu.Lock()
		defer mu.Unlock()
		order[r.Place.Channel] += r.Text
		return nil
	}
	s.run().Together(func() {
		for i := range chats * each {
			s.Say(alice, fake.Room{Server: fmt.Sprint(i % chats)}, fmt.Sprint("/play ", i/chats))
		}
	})
	s.Until("all to be confirmed", func() bool { return s.Unconfirmed() == 0 })
	s.bot.OK(s.bot.Stop())
	for i := range chats {
		if got := order[s.Place(fake.Room{Server: fmt.Sprint(i)}).Channel]; got != "0123456789" {
			t.Errorf("chat %d: %s", i, got)
		}
	}
}

func TestABurstInOneChatDoesNotAskTelegramAboutAdminsEachTime(t *testing.T) {
	s, mod := prepare(t), fake.Member{Name: "mod", Admin: true}
	answers := make(chan string, 4)
	s.bot.OnRequest = func(ctx context.Context, r chat.Request) error {
		admin, err := r.IsAdmin(ctx)
		answers <- fmt.Sprint(admin, err == nil)
		return nil
	}
	burst := func(want string, calls int) {
		t.Helper()
		s.Together(func() {
			for _, who := range []fake.Member{mod, alice, mod, alice} {
				s.Command(who, club, "play")
			}
		})
		got := strings.Join([]string{<-answers, <-answers, <-answers, <-answers}, ", ")
		if made := len(s.Calls("getChatMember")); got != want || made != calls {
			t.Errorf("%s after %d calls, want %s after %d", got, made, want, calls)
		}
	}
	s.run()
	burst("true true, false true, true true, false true", 2)
	// The next batch asks afresh, and gives up at its first failure.
	s.Fail(fake.Fault{Route: "getChat", Status: 502, Times: 100})
	burst("false false, false false, false false, false false", 3)
}

func TestUpdateIDsMayStartAgainLower(t *testing.T) {
	s := prepare(t)
	s.p.timing.poll = 0 // A quiet week is a great many empty polls.
	s.bot.Run(s.p)
	s.Command(alice, club, "play")
	s.bot.Next()
	s.Until("it to be confirmed", func() bool { return s.Unconfirmed() == 0 })
	s.RestartUpdateIDs()
	s.Command(alice, club, "help")
	if r := s.bot.Next(); r.Command != "help" {
		t.Errorf("got %+v", r)
	}
}

func TestAConflictIsExplainedAndWaitedOut(t *testing.T) {
	for words, conflict := range map[string]func(*fake.Settings){
		"a webhook takes":            func(c *fake.Settings) { c.Webhook = true },
		"another program is polling": func(c *fake.Settings) { c.SecondPoller = true },
	} {
		s := prepare(t)
		s.Configure(conflict)
		s.bot.Run(s.p)
		s.AwaitLog(s.bot, words)
		if s.p.Online() {
			t.Errorf("online while %s", words)
		}
		s.Configure(func(c *fake.Settings) { c.Webhook, c.SecondPoller = false, false })
		s.Until("the bot to be online", s.p.Online)
	}
}

func TestAStalledPollIsGivenUp(t *testing.T) {
	s := prepare(t)
	s.p.timing.stall = 200 * time.Millisecond
	s.Stall()
	s.bot.Run(s.p)
	s.Command(alice, club, "play")
	s.AwaitLog(s.bot, "deadline exceeded")
	s.Heal()
	s.bot.Next()
	silent := func(c fake.Call) bool {
		return !strings.Contains(c.Params["payload_json"], `"allowed_updates":["message","callback_query","my_chat_member"]`)
	}
	if slices.ContainsFunc(s.Calls("getUpdates"), silent) {
		t.Errorf("a poll without allowed_updates among %v", s.Calls("getUpdates"))
	}
}

func TestPollsThatAreCutWhenIdleAreRenewedAtOnce(t *testing.T) {
	s := prepare(t)
	s.p.timing.retry = chat.Backoff{Step: time.Nanosecond, Max: time.Hour}
	s.run()
	for i := range 60 { // Were the wait to double each time, it would reach the hour.
		s.Drop()
		s.Until("the next poll", func() bool {
			return strings.Count(s.bot.Logged(), "cannot take updates") > i && s.p.Online() && s.Ready()
		})
	}
}
