package command

import (
	"cmp"
	"encoding/base64"
	"errors"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// A Request is one thing that a member did, within one transaction. Each step
// gets a request of its own, whose Tx and Change are gone when the step ends.
type Request struct {
	chat.Request
	Traits chat.Traits
	// Args are a command's, and Press is a button's.
	Args  Args
	Press button.Payload
	// Replied is the board in the message that the request replies to, if that is known.
	Replied view.BoardID
	// Admin is known only to an action whose [Access] needs it.
	Admin bool

	// Member is the sender, and is zero for one who writes as a group.
	Member  store.Member
	Server  store.Server
	Channel store.Channel
	// Style is for what the sender alone reads.
	Style view.Style

	Tx  *store.Tx
	Now time.Time
	// Arrived is when the request reached the bot, before any queue.
	Arrived time.Time
	// Change is nil in a step that only reads.
	Change *job.Change

	handler  *Handler
	exchange *exchange
	// unstored and always are the action's [Unstored] and [Action.Always].
	unstored, always bool
}

// Actor returns the sender as one who changes games, in a step that writes.
func (r *Request) Actor() *play.Actor {
	return &play.Actor{
		Change: r.Change, Member: r.Member, Server: r.Server, Channel: r.Channel,
		Typed: !r.Pressed() && !r.OnPage, Waited: max(r.Now.Sub(r.Arrived), 0), Listeners: r.handler.listeners,
	}
}

// Share returns the sender's use of the search pool.
func (r *Request) Share() *coach.Share {
	return &coach.Share{Pool: r.handler.Pool, ServerID: r.Server.ID, MemberID: r.Member.ID}
}

// Notebook returns the sender's notebook.
func (r *Request) Notebook() notebook.Notebook {
	return notebook.Notebook{Tx: r.Tx, MemberID: r.Member.ID, Now: r.Now}
}

// Charge takes working time from the sender's quota, in a step that writes.
func (r *Request) Charge(cost time.Duration) error {
	return r.handler.Quota.Charge(r.Tx, r.Member.ID, cost, r.Now)
}

// PublicStyle is for an answer that the whole channel reads.
func (r *Request) PublicStyle() view.Style { return view.SharedStyle(r.Member, r.Server, r.Locale) }

// Note returns a phrase for the sender alone.
func (r *Request) Note(id string, pairs ...any) view.Draft {
	return view.Note(r.Style.Say(id, pairs...))
}

// Alone reports whether all that arrives here is meant for the bot.
func (r *Request) Alone() bool { return r.Place.Private() || r.Traits.OwnsCommands }

// Subject returns whom the command names, or else the sender.
func (r *Request) Subject() (store.Member, error) {
	named := r.Mentioned
	if named == nil {
		return r.Member, nil
	}
	member, err := r.Tx.FindMember(r.Platform, named.ID)
	if named.ID == "" {
		member, err = r.Tx.MemberByHandle(r.Platform, HandleOf(*named))
	}
	if errors.Is(err, store.ErrNotFound) {
		return member, text.Refuse("has-not-played", "Name", text.Quotable(cmp.Or(named.Name, named.Handle)))
	}
	return member, err
}

// Lacks words the permissions that the bot lacks here, with or without the one
// for threads, and is nil if it has them all.
func (r *Request) Lacks(threads bool) *Question {
	var names []string
	for _, permission := range r.Missing {
		if permission == chat.Membership {
			invite := chat.Button{Label: r.Style.Say("button-invite"), URL: r.Traits.InviteLink}
			return Ask(text.New("not-in-server"), invite)
		}
		if threads || permission != chat.CreateThreads {
			names = append(names, r.Style.Say("permission-"+string(permission)))
		}
	}
	if len(names) == 0 {
		return nil
	}
	return Ask(text.New("missing-permissions", "Permissions", r.Style.List(names)))
}

// PrivateLink returns a button that does in the sender's private chat what
// another would do here, if the platform has such links. See [Action.Linked].
func (r *Request) PrivateLink(b chat.Button) (link chat.Button, exists bool) {
	return chat.Button{Label: b.Label, URL: LinkTo(r.Traits, b)}, r.Traits.StartLink != ""
}

// NoteToPrivate is a note that sends its reader to their private chat, with a [Request.PrivateLink] if there is one.
func (r *Request) NoteToPrivate(phrase string, there chat.Button) view.Draft {
	note := r.Note(phrase)
	if link, exists := r.PrivateLink(there); exists {
		note.Buttons = [][]chat.Button{{link}}
	}
	return note
}

// LinkTo returns the address of such a link.
func LinkTo(traits chat.Traits, b chat.Button) string {
	return traits.StartLink + linkEncoding.EncodeToString([]byte(b.Payload))
}

var linkEncoding = base64.RawURLEncoding
