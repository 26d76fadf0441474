package outbox

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"xiangqibot/bot/internal/job"
)

// A Telegram group takes about twenty sends and edits a minute. This file shares
// them out, on any platform that [chat.Traits.CountsEdits]. Discord's adapter
// keeps to its limits by itself.
const (
	// cardsAMinute of one batch leave a quarter for moves and other answers.
	cardsAMinute = 15

	// A chat gets a few dispensable answers at once, and then one now and again.
	dispensableBurst = 4
	dispensableEvery = 20 * time.Second

	// The larger a card's crowd, the longer an edit waits for more changes. So the
	// first shows at once, and a hundred take ten edits a minute.
	gatherPerChange = 500 * time.Millisecond
	longestGather   = 6 * time.Second
)

func (c Content) gathersFor() time.Duration {
	return min(time.Duration(c.Crowd)*gatherPerChange, longestGather)
}

// A Batch spreads over time the many cards that one change owes to one chat.
type Batch struct {
	change *job.Change
	paced  bool
	cards  int
}

// Batch returns an empty batch within a change.
func (o *Outbox) Batch(change *job.Change) *Batch {
	platform, connected := o.Platforms[change.Platform]
	return &Batch{change: change, paced: connected && platform.Traits().CountsEdits}
}

// Add puts off until its turn a card that the change owes. A member who asks for the card gets it at once.
func (b *Batch) Add(card Card) error {
	wait := time.Duration(b.cards/cardsAMinute) * time.Minute
	if b.cards++; !b.paced || wait == 0 {
		return nil
	}
	kind := Job(card.Kind)
	return errors.Join(b.change.Cancel(kind, card.SubjectID), b.change.At(kind, card.SubjectID, b.change.Now.Add(wait)))
}

// affords reports whether a dispensable answer can be sent without holding up the chat's cards.
func (o *Outbox) affords(to *PendingReply) bool {
	if to.Pressed() || to.Ephemeral || !to.Traits.CountsEdits {
		return true
	}
	fresh := rate.NewLimiter(rate.Every(dispensableEvery), dispensableBurst)
	ration, known, _ := o.rations.PeekOrAdd(to.ChannelID, fresh)
	if !known {
		ration = fresh
	}
	return ration.AllowN(o.Jobs.Now(), 1)
}

// PrefersPopUp reports whether an answer of a few words and no buttons would spare the chat a message.
func (p *PendingReply) PrefersPopUp() bool { return p.Pressed() && p.Traits.CountsEdits }
