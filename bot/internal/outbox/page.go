package outbox

import (
	"slices"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/view"
)

// A Page is the responder of a request from the touch board. It takes answers as they are, undrawn.
type Page interface {
	chat.Responder
	Show(view.Draft, view.Style)
	// End follows the last answer.
	End()
}

// A Doorway is a message from which a board is to open on the touch board.
type Doorway struct {
	view.Entrance
	Platform  chat.Platform
	Place     chat.Place
	ChannelID int64
	// MemberID is the one member whom the message is for, or 0.
	MemberID int64
}

// withDoor adds the button that opens the touch board: in a row of its own, or else wherever there is room.
func (o *Outbox) withDoor(to target, m message) message {
	const most = 5
	if o.Door == nil || m.entrance.Board.Kind == "" || to.channelID == 0 {
		return m
	}
	way := Doorway{Entrance: m.entrance, Platform: o.Platforms[to.platform], Place: to.place, ChannelID: to.channelID}
	if m.Audience.Hidden() {
		way.MemberID = to.memberID
	}
	door, rows := o.Door(o.ctx, way), slices.Clone(m.Buttons)
	if len(rows) < most-1 || len(rows) < most && m.Menu == nil {
		rows = append(rows, nil)
	}
	for i, row := range slices.Backward(rows) {
		if len(row) < most {
			rows[i] = append(slices.Clip(row), door)
			break
		}
	}
	m.Buttons = rows
	return m
}

// While those who act on a card are on the touch board, the chat hears of one change in many.
const (
	changesPerEdit = 16
	// A card that rests is looked at again this often, since a stop loses the pages without a word.
	restLength = 20 * time.Second
)

func (e *edition) allOnPage() bool {
	absent := func(memberID int64) bool { return !e.Jobs.Watchers.Has(e.card.Kind, e.card.SubjectID, memberID) }
	return len(e.content.Actors) > 0 && !slices.ContainsFunc(e.content.Actors, absent)
}

// resting reports whether the card need not be sent yet at any address.
func (e *edition) resting() bool {
	due := func(d *delivery) bool { return d.at.Message == "" || d.at.wanted-d.at.sent >= changesPerEdit }
	return e.attended && !e.content.Final && len(e.wanted) == 0 &&
		slices.ContainsFunc(e.deliveries, (*delivery).stale) && !slices.ContainsFunc(e.deliveries, due)
}

func (e *edition) rest() error {
	return e.Jobs.Write(e.ctx, e.platform, func(c *job.Change) error { return c.At(Job(e.card.Kind), e.card.SubjectID, c.Now.Add(restLength)) })
}

// Wake sends a card that has been resting, since someone has left the touch board.
func (o *Outbox) Wake(platform string, card Card) {
	if o.kinds[card.Kind] {
		o.Jobs.Start(job.Job{Kind: Job(card.Kind), SubjectID: card.SubjectID, Platform: platform})
	}
}
