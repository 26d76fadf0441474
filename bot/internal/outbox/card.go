package outbox

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A Card shows something, such as a game, in one message at each of its addresses.
type Card struct {
	Kind      string
	SubjectID int64
}

// Job returns the kind of job that sends the cards of a kind.
func Job(kind string) string { return kind + "-card" }

// A Source reads what one kind of card shows, as it stands. For a subject that
// is gone it returns [store.ErrNotFound], or a refusal to tell whoever asks.
type Source func(tx *store.Tx, subjectID int64, now time.Time) (Content, error)

// Content is what a card shows, and how it is to be sent. Only Draft must be
// set. Its functions are called after the transaction has ended.
type Content struct {
	// Draft is told whether the card goes out for news, and so may ping.
	Draft func(news bool) view.Draft
	// Own is for one member alone: at an address in their private chat, or when
	// they ask from another chat. By default they see what everyone does.
	Own func(memberID int64, style view.Style, news bool) view.Draft
	// Receipt follows a tick in the answer to a request that the card itself does not answer.
	Receipt func(*PendingReply) string

	// Pending is set while a change is expected any moment, which the card waits a little for.
	Pending bool
	// Crowd counts the changes that members have been making to the card, such as
	// votes. An edit that nobody has asked for then waits a little for more.
	Crowd int
	// ChangedAt spaces out the retries of a card that has failed for long.
	ChangedAt time.Time
	// Actors are the members who act on the card. While all of them are on the touch
	// board it is only edited, and seldom, until it is Final.
	Actors []int64
	Final  bool
	// KeepsOld leaves earlier messages as they are, buttons and all.
	KeepsOld bool

	// Thread, if set, is the title of a thread to move to, where the server asks for threads.
	Thread string
	// HomeID is the channel to go back to if that of the first address is closed.
	HomeID int64
	// Sent, if set, is part of the change that records a card as sent to an
	// address. viewerID is the member whose private chat that is, or 0.
	Sent func(change *job.Change, viewerID int64) error
}

const thisCard = "kind = $1 AND subject_id = $2"

// Open gives a subject a card in a channel, or moves its first address there, and has it sent anew.
func (c Card) Open(change *job.Change, channelID int64) error {
	err := change.Tx.Exec(`INSERT INTO cards VALUES ($1, $2, $3, '', 0, 1, 1, 0) ON CONFLICT (kind, subject_id, address)
		DO UPDATE SET wanted = cards.wanted + 1, news = cards.wanted + 1, channel_id = $3,
		message = CASE WHEN cards.channel_id = $3 THEN cards.message ELSE '' END`, c.Kind, c.SubjectID, channelID)
	if err != nil {
		return err
	}
	return c.changed(change)
}

func (c Card) changed(change *job.Change) error {
	change.Tell(c.Kind, c.SubjectID)
	return change.Soon(Job(c.Kind), c.SubjectID)
}

// Reserve gives a subject a card in a channel that is not sent until it changes or is asked for.
func (c Card) Reserve(tx *store.Tx, channelID int64) error {
	return tx.Exec("INSERT INTO cards VALUES ($1, $2, $3, '', 0, 0, 0, 0)", c.Kind, c.SubjectID, channelID)
}

// Refresh has the card edited, once the change is committed.
func (c Card) Refresh(change *job.Change) error { return c.want(change, "wanted = wanted + 1") }

// Announce has the card sent as a new message, which alone can ping.
func (c Card) Announce(change *job.Change) error {
	return c.want(change, "wanted = wanted + 1, news = wanted + 1")
}

// AnnounceIn has the card sent as a new message in one channel, and edited in any other.
func (c Card) AnnounceIn(change *job.Change, channelID int64) error {
	return c.want(change, "wanted = wanted + 1, news = CASE WHEN channel_id = $3 THEN wanted + 1 ELSE news END", channelID)
}

func (c Card) want(change *job.Change, assignments string, more ...any) error {
	if err := change.Tx.Exec("UPDATE cards SET "+assignments+" WHERE "+thisCard, append([]any{c.Kind, c.SubjectID}, more...)...); err != nil {
		return err
	}
	return c.changed(change)
}

// Remove forgets a card whose subject is gone. Its messages stay as they are.
func (c Card) Remove(tx *store.Tx) error {
	return errors.Join(tx.Exec("DELETE FROM cards WHERE "+thisCard, c.Kind, c.SubjectID), job.Unschedule(tx, Job(c.Kind), c.SubjectID))
}
