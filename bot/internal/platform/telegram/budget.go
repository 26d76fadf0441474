package telegram

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/go-telegram/bot"
	lru "github.com/hashicorp/golang-lru/v2"

	"xiangqibot/bot/internal/chat"
)

// A group allows about groupCalls sends and edits a minute. The last
// keptForCards of them are not spent on tidying.
const (
	groupCalls   = 20
	keptForCards = 3
)

// budgets know how much each chat has been sent lately, and how long Telegram has
// told the bot to wait there. They delay nothing of their own accord: the limit
// is only roughly known, and keeping under it would stall a quick game.
type budgets struct {
	now func() time.Time

	mu    sync.Mutex
	chats *lru.Cache[string, budget]
}

type budget struct {
	// spent has the times of the latest sends and edits, oldest first.
	spent     []time.Time
	waitUntil time.Time
}

// spend makes a send or an edit, as call does, and counts it.
func (b *budgets) spend(at chat.Place, do func() error) error {
	return b.call(at, func() error {
		err := do()
		if err == nil {
			b.update(at, func(c *budget) { c.spent = append(c.spent[max(len(c.spent)+1-groupCalls, 0):], b.now()) })
		}
		return err
	})
}

// call makes a call to a chat, unless a retry_after still holds there. It
// returns any retry_after, old or new, as a [chat.SlowDownError].
func (b *budgets) call(at chat.Place, do func() error) error {
	if wait := b.of(at).waitUntil.Sub(b.now()); wait > 0 {
		return &chat.SlowDownError{Wait: wait}
	}
	err := do()
	refusal, ok := errors.AsType[*bot.TooManyRequestsError](err)
	if !ok {
		return err
	}
	slow := slowDown(refusal)
	b.update(at, func(c *budget) {
		slow.Wait = max(slow.Wait, c.waitUntil.Sub(b.now()))
		c.waitUntil = b.now().Add(slow.Wait)
	})
	return slow
}

// nearlySpent reports whether what is left of a group's minute is needed for cards.
func (b *budgets) nearlySpent(at chat.Place) bool {
	spent := b.of(at).spent
	first := slices.IndexFunc(spent, func(t time.Time) bool { return b.now().Sub(t) < time.Minute })
	return !at.Private() && first >= 0 && len(spent)-first >= groupCalls-keptForCards
}

func (b *budgets) of(at chat.Place) budget {
	c, _ := b.chats.Get(at.Channel)
	return c
}

func (b *budgets) update(at chat.Place, change func(*budget)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	c := b.of(at)
	change(&c)
	b.chats.Add(at.Channel, c)
}
