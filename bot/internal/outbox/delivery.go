package outbox

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	soonestRetry = 5 * time.Second
	latestRetry  = 10 * time.Minute
)

// A delivery takes an edition of a card to one address, and to those who asked for it there.
type delivery struct {
	*edition
	destination
	*trail
	asked []Want
	// message is drawn if the delivery is due.
	message message
	failure error
}

func (d *delivery) due() bool { return d.stale() || len(d.asked) > 0 }

func (d *delivery) target(old chat.MessageID) target {
	return target{platform: d.platform, place: d.place(), channelID: d.Channel.ID, old: old}
}

func (d *delivery) send() (err error) {
	if d.moveToThread() {
		if d.message, err = d.finish(d.draftOf(d.content)); err != nil {
			return err
		}
	}
	d.updateWatchers()
	want := d.answerAllButOne()
	if want.PendingReply == nil && !d.stale() {
		return d.markSent(d.at.Message)
	}
	id, sent := d.throughRequest(want)
	if !sent {
		d.through = nil
		if id, err = d.throughChannel(d.news() || want.PendingReply != nil && (want.Anew || !want.Pressed())); err != nil {
			return err
		}
	}
	err = d.markSent(id)
	if id != d.at.Message {
		d.retire()
	}
	return err
}

// answerAllButOne returns the request that the card can answer, if any, and
// answers the others in their own way.
func (d *delivery) answerAllButOne() (chosen Want) {
	for _, want := range slices.Backward(d.asked) {
		switch {
		case want.ChannelID != d.Channel.ID:
			d.showElsewhere(want)
		case want.MessagePrivate && !want.Anew:
			// The private pad has done its work. A follow-up to it can still be the card.
			d.SendNow(want.PendingReply, Answer{Draft: d.receipt(want), Replace: true})
			if chosen.PendingReply == nil && d.news() {
				chosen = want
			}
		case chosen.PendingReply == nil:
			chosen = want
		case want.Pressed():
			d.Jobs.Tasks.Go(func() { d.hold(want.PendingReply) })
		default:
			d.Send(want.PendingReply, Answer{Draft: d.receipt(want)})
		}
	}
	return chosen
}

func (d *delivery) receipt(want Want) view.Draft {
	if d.content.Receipt == nil {
		return view.Note(done)
	}
	return view.Note(text.Facts(done, d.content.Receipt(want.PendingReply)))
}

// throughRequest sends the card as the answer to a request, which works even
// where the bot may not post.
func (d *delivery) throughRequest(want Want) (id chat.MessageID, sent bool) {
	var send sender
	switch {
	case want.PendingReply == nil && (d.through == nil || d.news()):
		return "", false
	case want.PendingReply == nil:
		id, send = d.at.Message, d.through.replace
	case want.Pressed() && !want.Anew && !d.news():
		d.through, id, send = want.PendingReply, want.Message, want.replace
	default:
		d.through, send = want.PendingReply, want.reply
	}
	newID, err := d.deliver(d.target(id), send, d.message)
	if err != nil {
		d.Log.Debug("sending a card through its channel instead", "card", d.card, "error", err)
	}
	return cmp.Or(newID, id), err == nil
}

func (d *delivery) throughChannel(anew bool) (chat.MessageID, error) {
	if d.Channel.Closed && !d.Channel.Muted() {
		return "", chat.ErrPlaceClosed
	}
	id := d.at.Message
	if anew {
		id = ""
	}
	id, err := d.put(d.target(id), d.message)
	if err == nil && d.Channel.Closed {
		err = d.reopen()
	}
	return id, err
}

// markSent records the card, and ends its job unless it is still owed.
func (d *delivery) markSent(id chat.MessageID) error {
	return d.Jobs.Write(d.ctx, d.platform, func(c *job.Change) error {
		owed, err := d.at.markSent(c.Tx, id)
		if err != nil {
			return store.UnlessMissing(err)
		}
		if !owed {
			err = job.Unschedule(c.Tx, Job(d.card.Kind), d.card.SubjectID)
		}
		if err != nil || d.content.Sent == nil || id == "" {
			return err
		}
		return d.content.Sent(c, d.Member.ID)
	})
}

// retire takes away the message before this one, or its buttons. An old button
// only shows the card as it now stands, so no card waits for this to be retried.
func (d *delivery) retire() {
	if d.at.Message == "" || d.content.KeepsOld {
		return
	}
	// The retries hold on to s and not d, which has the picture and the game.
	s, old, place := d.cardSender, d.at, d.place()
	remove := func() error { return s.takeAway(s.Platforms[s.platform], place, old.Message) }
	err := remove()
	if err == nil {
		return
	}
	s.Jobs.Tasks.Go(func() {
		tried := false
		err := s.persist(func() error {
			if !tried {
				// The attempt above counts as the first, so that the next waits its turn.
				tried = true
				return err
			}
			// A press on the old message meanwhile makes it the card again.
			if shown, err := s.shownAt(old); shown || err != nil {
				return err
			}
			return remove()
		})
		if err != nil {
			s.Log.Debug("an old card keeps its buttons", "card", s.card, "error", err)
		}
	})
}

// takeAway deletes a message where an edit would spend one of a group's few calls.
func (o *Outbox) takeAway(platform chat.Platform, at chat.Place, id chat.MessageID) error {
	if deleter, able := platform.(chat.Deleter); able && platform.Traits().CountsEdits && !at.Private() {
		if err := deleter.Delete(o.ctx, at, id); !chat.Final(err) {
			return err
		}
	}
	return platform.RemoveButtons(o.ctx, at, id)
}

func (s *cardSender) shownAt(old Address) (shown bool, err error) {
	err = s.DB.Read(s.ctx, func(tx *store.Tx) error {
		current, err := old.current(tx)
		shown = current.ChannelID == old.ChannelID && current.Message == old.Message
		return err
	})
	return shown, err
}

// nextTry returns when a delivery that failed is tried again, which is less
// often the longer it has failed. It is zero where no more tries could help.
func (d *delivery) nextTry(c *job.Change) (time.Time, error) {
	// Members block the bot and delete channels, and then an operator has nothing to mend.
	if errors.Is(d.failure, chat.ErrPlaceClosed) {
		return d.shutOut(c)
	}
	if d.ctx.Err() == nil {
		d.Log.Warn("a card was not delivered", "card", d.card, "error", d.failure)
	}
	if chat.Final(d.failure) {
		return time.Time{}, nil
	}
	if slowDown, ok := errors.AsType[*chat.SlowDownError](d.failure); ok {
		return c.Now.Add(slowDown.Wait), nil
	}
	return c.Now.Add(min(max(c.Now.Sub(cmp.Or(d.content.ChangedAt, c.Now))/2, soonestRetry), latestRetry)), nil
}
