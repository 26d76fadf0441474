// Package play keeps games: it loads one, applies an action of package game to
// it, and stores the outcome with the jobs and the card that follow from it.
//
// Each change is a method of [Actor], and runs inside one write. One that is not
// allowed returns a [text.Refusal]. Nothing here sends or searches.
package play

import (
	"errors"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// A Game is a [game.Game] with where and how it is kept. Its id is the number that players see.
type Game struct {
	game.Game
	ID        int64
	Platform  string
	ServerID  int64
	ChannelID int64
	CreatorID int64
	// Revision rises with every change that a player can see.
	Revision             int64
	CreatedAt, UpdatedAt time.Time

	// Level is the bot's, if it plays. Strength is that of an adaptive opponent,
	// with its tenths, and NextStrength is where the result has moved it.
	Level                  int
	Strength, NextStrength float64
	// ClosesAt is when the game's event ends it, on the clock of package uptime.
	ClosesAt time.Time
	// Tags holds what an imported record says of itself.
	Tags      map[string]string
	RematchID int64

	// NotifyID is the member whom the card's next new message pings, if any.
	NotifyID int64
	// Card is as it was when the game was loaded. A game without one has only its channel.
	Card Placement
	// GuestCard is the card in the guest's own chat, in a [Game.Private] one. Card is then the host's.
	GuestCard Placement
	// Invitation is the secret by which a challenge made in a private chat is passed on.
	Invitation string
}

// A Placement is where a game's card is.
type Placement struct {
	ChannelID int64
	// Message is empty until the card has been sent.
	Message string
	// Owed is set while the card is behind the game, and HasNews if it is owed as a new message.
	Owed, HasNews bool
}

// Reserved reports whether the card is waiting to be asked for. See [outbox.Card.Reserve].
func (p Placement) Reserved() bool { return p.Message == "" && !p.Owed }

// CardKind names a game's card to the outbox. It equals view.GameKind, by which pages watch the card.
const CardKind = "game"

// CardOf returns the card of a game with a member in a seat.
func CardOf(gameID int64) outbox.Card { return outbox.Card{Kind: CardKind, SubjectID: gameID} }

// In reports whether the game began in a channel or is shown there.
func (g *Game) In(channelID int64) bool {
	return g.ChannelID == channelID || g.CardIn(channelID).ChannelID == channelID
}

// Private reports whether the game is between members who each play in their own chat with the bot.
func (g *Game) Private() bool { return g.Invitation != "" || g.GuestCard.ChannelID != 0 }

// CardIn returns the game's card in a channel, or else its first.
func (g *Game) CardIn(channelID int64) *Placement {
	if g.GuestCard.ChannelID == channelID && channelID != 0 {
		return &g.GuestCard
	}
	return &g.Card
}

// cardFor returns the card that one side sees.
func (g *Game) cardFor(side engine.Side) *Placement {
	if g.GuestCard.ChannelID != 0 && side != g.Host {
		return &g.GuestCard
	}
	return &g.Card
}

// HasNews reports whether a card is owed as a new message.
func (g *Game) HasNews() bool { return g.Card.HasNews || g.GuestCard.HasNews }

// SeatOf returns a member as one who acts on a game.
func SeatOf(member store.Member) game.Seat {
	if member.ID == 0 {
		return game.Seat{}
	}
	return game.Seat{Holder: game.Member, MemberID: member.ID, Name: member.Handle}
}

// CheckPlayer returns a member's side, and refuses unless they are playing the game.
func (g *Game) CheckPlayer(memberID int64) (engine.Side, error) {
	side, err := g.SideToAct(SeatOf(store.Member{ID: memberID}))
	return side, g.worded(err)
}

// CheckTurn refuses unless a member may move now.
func (g *Game) CheckTurn(memberID int64) error {
	return g.worded(g.MayMove(SeatOf(store.Member{ID: memberID})))
}

// worded turns a [game.Refusal] into one that a member can read, and passes on any other error.
func (g *Game) worded(err error) error {
	if refusal, refused := errors.AsType[game.Refusal](err); refused {
		return text.Refuse(string(refusal), "Game", g.ID, "Count", game.MaxTakebacks)
	}
	return err
}

// TimeLeft returns the time to a game's deadline, below zero once it has passed.
func TimeLeft(tx *store.Tx, g *Game, now time.Time) (time.Duration, error) {
	now, err := uptime.At(tx, g.ServerID, now)
	return g.TimeLeft(now), err
}

// Subject names the game, as it stands, on a button.
func (g *Game) Subject() button.Subject { return button.Subject{ID: g.ID, Revision: g.Revision} }
