// Package chat says what a request and a reply are, on no platform in
// particular. An adapter implements [Platform] and [Responder], and hands what
// members do to a [Handler]. It holds no game logic and words no message.
package chat

import (
	"context"
	"time"
)

// A Platform is a connection to one chat service.
//
// Its sending methods make one attempt. They report a failure as one of this
// package's errors, and the caller decides whether to try again.
type Platform interface {
	// Name is stored beside every outside id, so it never changes.
	Name() string
	Traits() Traits

	// Run delivers events to h until ctx ends, reconnecting as needed. It
	// returns an error only for what an operator must mend, such as a wrong
	// token, in one line that says what to do.
	Run(ctx context.Context, h Handler) error
	// Online reports whether members' moves can reach the bot now. Clocks
	// stand still while they cannot.
	Online() bool

	Post(ctx context.Context, at Place, m Message) (MessageID, error)
	// Edit replaces a message's text, picture and buttons. It pings nobody.
	Edit(ctx context.Context, at Place, id MessageID, m Message) error
	RemoveButtons(ctx context.Context, at Place, id MessageID) error
}

// A Threader is a platform that can give a game a thread of its own.
type Threader interface {
	OpenThread(ctx context.Context, in Place, title string) (Place, error)
}

// A Deleter is a platform on which the bot can take a message of its own away.
type Deleter interface {
	// Delete reports [ErrMessageGone] for a message that is too old for it.
	Delete(ctx context.Context, at Place, id MessageID) error
}

// A Host is a platform whose app can open the touch board inside itself.
type Host interface {
	Platform
	// Launcher checks what the app has handed to the page, and returns who opened it.
	Launcher(data string, now time.Time) (who User, locale string, err error)
	// Belongs reports whether a user is in a chat.
	Belongs(ctx context.Context, at Place, userID string) (bool, error)
}

// A Sharded platform can be online for some of its servers and not for others.
// It is [Platform.Online] while any of them can reach the bot.
type Sharded interface {
	// Whole reports whether every server can reach the bot.
	Whole() bool
	// Reaches reports whether one server can. Private chats are the server "".
	Reaches(server string) bool
}

// A Lagging platform has a queue of its own, in which requests wait for the handler.
type Lagging interface {
	// Lag returns how long the oldest request that is not yet handled may have waited.
	Lag() time.Duration
}

// Traits are the differences between platforms that change what the bot says.
type Traits struct {
	// PrivateReplies is set where a reply in a channel, picture and buttons
	// included, can be shown to one member alone.
	PrivateReplies bool
	// OwnsCommands is set where no command can be meant for another bot.
	OwnsCommands bool
	// BareMoves is set where a move needs no command before it.
	BareMoves bool
	// Replies is set where a member can reply to one of the bot's messages.
	Replies bool
	// CountsEdits is set where a group allows few sends and edits a minute,
	// while deleting is free.
	CountsEdits bool
	// StartLink, with up to 64 letters, digits, hyphens and underscores after
	// it, opens the private chat and sends /start with those as its text. It is
	// empty where there is no such link, or until the bot knows its own name.
	StartLink string
	// ShareLink, with an escaped address, "&text=" and escaped words after it, asks whom to send those to.
	ShareLink string
	// AppLink, with up to 512 such characters after it, opens the touch board inside
	// the app of a [Host] and hands those to it. It is empty unless the operator has set that up.
	AppLink string
	// Reader is the id of the one user who sees all that is sent, where there is only one.
	Reader string
	// InviteLink adds the bot to a server, with the permissions that it needs.
	InviteLink string
}

// A Handler is the bot, as an adapter sees it. Its methods may be called
// concurrently, and do not panic.
type Handler interface {
	Commands() []Command

	// Handle returns once whatever r changes is stored, or r is refused; the
	// answer may follow later, through r.Responder. An error means that ctx
	// ended first, so the event should be delivered again if it can be.
	Handle(ctx context.Context, r Request) error
	// Complete suggests at most 25 values for the option being typed.
	Complete(ctx context.Context, r Request, option string) []Choice

	// Joined greets a server or group that has just added the bot, or reopens
	// one that was closed. Only the platform, event, place, locales and
	// missing permissions of r are read.
	Joined(ctx context.Context, r Request) error
	// Closed notes that the bot can no longer write at a place, or anywhere
	// in a server when the place names no channel.
	Closed(ctx context.Context, platform string, at Place) error
	// Renumbered moves everything stored for a group to the group's new id.
	Renumbered(ctx context.Context, platform, oldID, newID string) error
}

// A Responder answers one request. Its methods are called one at a time, each
// makes one attempt, and a failed one may be called again.
type Responder interface {
	// Hold acknowledges the request, whose answer needs a moment. For a
	// command, private says whether that answer will be; a press shows
	// nothing. Hold does nothing once the request has been acknowledged.
	Hold(ctx context.Context, private bool) error
	// Reply sends a new message, acknowledging the request if need be. After a
	// public Hold of a command, the first reply is public and cannot ping.
	Reply(ctx context.Context, m Message) (MessageID, error)
	// Replace rewrites the latest reply or, before any, the pressed message,
	// acknowledging the request if need be.
	Replace(ctx context.Context, m Message) (MessageID, error)
}
