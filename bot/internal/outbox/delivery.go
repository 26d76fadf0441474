package outbox

import (
	"cmp"
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A delivery sends one state of a game to its channel and to those who asked.
type delivery struct {
	*courier
	*view.Scene
	channel store.Channel
	wants   []Want
	// card is drawn if the game's own is stale or anyone wants one.
	card chat.Message
}

// PlaceOf returns where a stored channel is.
func PlaceOf(server store.Server, channel store.Channel) chat.Place {
	place := chat.Place{Channel: channel.OutsideID, Topic: channel.Topic, Parent: channel.Parent}
	if server.OwnerID == 0 {
		place.Server = server.OutsideID
	}
	return place
}

func (d *delivery) place() chat.Place       { return PlaceOf(d.Server, d.channel) }
func (d *delivery) platform() chat.Platform { return d.Platforms[d.Platform] }
func (d *delivery) thinking() bool          { return d.BotToMove() && !d.Paused }
func (d *delivery) stale() bool             { return d.Card.Revision < d.Revision }
func (d *delivery) news() bool              { return d.Card.Revision < d.NewsRevision || d.Card.Message == "" }

func (d *delivery) draft() view.Draft {
	if d.stale() && d.news() {
		return d.Announcement()
	}
	return d.Draw(d.Channel())
}

func (d *delivery) deliver() (err error) {
	if d.moveToThread() {
		if d.card, err = d.finish(d.draft()); err != nil {
			return err
		}
	}
	d.updateWatchers()
	want := d.chooseCarrier()
	if want.Asker == nil && !d.stale() {
		return d.markSent(d.Card.Message)
	}
	id, sent := d.throughRequest(want)
	if !sent {
		d.carrier = nil
		if id, err = d.throughChannel(d.news() || want.Asker != nil && (want.Anew || !want.Pressed())); err != nil {
			return err
		}
	}
	err = d.markSent(string(id))
	if string(id) != d.Card.Message {
		d.retireCard()
	}
	return err
}

// chooseCarrier returns the request that the card can answer, if any, and
// answers the others in their own way.
func (d *delivery) chooseCarrier() (carrier Want) {
	for _, want := range slices.Backward(d.wants) {
		here := want.ChannelID == d.channel.ID
		switch {
		case !here:
			d.showElsewhere(want)
		case want.MessagePrivate && !want.Anew:
			// The private pad has done its work. A follow-up to it can still be the card.
			d.SendNow(want.Asker, Answer{Draft: view.Note(d.receipt(want)), Replace: true})
			if carrier.Asker == nil && d.news() {
				carrier = want
			}
		case carrier.Asker == nil:
			carrier = want
		case want.Pressed():
			d.Crew.Go(func() { d.hold(want.Asker) })
		default:
			d.Send(want.Asker, Answer{Draft: view.Note(d.receipt(want))})
		}
	}
	return carrier
}

func (d *delivery) receipt(want Want) string {
	return text.Facts(done, d.Label(want.Style, want.MemberID), d.playedBy(want))
}

// playedBy names the move that a press has just played, if it played one.
func (d *delivery) playedBy(want Want) string {
	pressed, err := button.Parse(want.Payload)
	if last := len(d.Moves) - 1; err == nil && last >= 0 && pressed.Revision < d.Revision && pressed.Argument == d.Moves[last].ICCS {
		return want.Style.MoveName(d.Course.PositionAt(last), d.Course.Moves()[last])
	}
	return ""
}

// throughRequest sends the card as the answer to a request, which works even
// where the bot may not post.
func (d *delivery) throughRequest(want Want) (id chat.MessageID, sent bool) {
	var send sender
	switch {
	case want.Asker == nil && (d.carrier == nil || d.news()):
		return "", false
	case want.Asker == nil:
		id, send = chat.MessageID(d.Card.Message), d.carrier.replace
	case want.Pressed() && !want.Anew && !d.news():
		d.carrier, id, send = want.Asker, want.Message, want.replace
	default:
		d.carrier, send = want.Asker, want.reply
	}
	newID, err := d.through(send, d.card)
	if err != nil {
		d.Log.Debug("sending a card through its channel instead", "game", d.ID, "error", err)
	}
	return cmp.Or(newID, id), err == nil
}

func (d *delivery) throughChannel(anew bool) (chat.MessageID, error) {
	switch {
	case d.channel.Closed:
		return "", chat.ErrPlaceClosed
	case anew:
		return d.put(d.Platform, d.place(), "", d.card)
	}
	return d.put(d.Platform, d.place(), chat.MessageID(d.Card.Message), d.card)
}

// markSent records the card, and ends its job unless the game has moved on.
func (d *delivery) markSent(messageID string) error {
	return d.DB.Write(d.ctx, func(tx *store.Tx) error {
		current, err := tx.Game(d.ID)
		if err != nil || current.Card.ChannelID != d.channel.ID {
			return err
		}
		if err := tx.SaveCard(d.ID, store.Card{ChannelID: d.channel.ID, Message: messageID, Revision: d.Revision}); err != nil {
			return err
		}
		if current.Revision > d.Revision {
			return nil
		}
		return tx.Unschedule(play.CardJob, d.ID)
	})
}

// retireCard takes the buttons off the card before this one. Should that fail,
// they only show today's board when pressed, so no card waits for a retry.
func (d *delivery) retireCard() {
	if d.Card.Message == "" {
		return
	}
	old, place := d.Card, d.place()
	remove := func() error { return d.platform().RemoveButtons(d.ctx, place, chat.MessageID(old.Message)) }
	err := remove()
	if err == nil {
		return
	}
	d.Crew.Go(func() {
		err := d.retry(err, func() error {
			// A press on the old card meanwhile makes it the game's card again.
			if shown, err := d.shownAt(old); shown || err != nil {
				return err
			}
			return remove()
		})
		if err != nil {
			d.Log.Debug("an old card keeps its buttons", "game", d.gameID, "error", err)
		}
	})
}

func (c *courier) shownAt(card store.Card) (shown bool, err error) {
	err = c.DB.Read(c.ctx, func(tx *store.Tx) error {
		g, err := tx.Game(c.gameID)
		shown = g.Card.ChannelID == card.ChannelID && g.Card.Message == card.Message
		return err
	})
	return shown, err
}

// giveUp ends the tries where no more could help, and otherwise leaves the card
// to the sweep, which comes back less often the longer it has failed.
func (d *delivery) giveUp(cause error) error {
	return d.DB.Write(d.ctx, func(tx *store.Tx) error {
		if !chat.Final(cause) {
			pause := min(max(d.Now().Sub(d.UpdatedAt)/2, soonestRetry), latestRetry)
			return tx.Schedule(store.Job{Kind: play.CardJob, SubjectID: d.ID, Platform: d.Platform, DueAt: d.Now().Add(pause)})
		}
		if !errors.Is(cause, chat.ErrPlaceClosed) {
			return tx.Unschedule(play.CardJob, d.ID)
		}
		closed, err := tx.Channel(d.channel.ID)
		if err != nil {
			return err
		}
		closed.Closed = true
		if err := tx.Save(&closed); err != nil || d.channel.ID == d.ChannelID {
			return errors.Join(err, tx.Unschedule(play.CardJob, d.ID))
		}
		// The game's thread is gone, so the sweep sends the card where the game began.
		return tx.SaveCard(d.ID, store.Card{ChannelID: d.ChannelID, Revision: d.Card.Revision})
	})
}
