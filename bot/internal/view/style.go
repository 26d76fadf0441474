// Package view holds what features share of what members see: styles, boards,
// the pad and buttons. It changes nothing.
package view

import (
	"cmp"
	"fmt"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/render"
	"xiangqibot/store"
)

// The values of the piece set and notation settings.
const (
	characterPieces  = "characters"
	letterPieces     = "letters"
	silhouettePieces = "silhouettes"

	WXFNotation  = "wxf"
	ICCSNotation = "iccs"
)

// A Style is the language, piece set and notation that something is shown in.
type Style struct {
	text.Printer
	pieces   string
	notation string
}

// ServerStyle is for what a whole channel reads.
func ServerStyle(server store.Server) Style {
	return Style{Printer: text.For(server.Language, server.Locale), pieces: server.Pieces}
}

// MemberStyle is for what one member reads. A server's choice of language
// comes before the app's locale, which many leave in English.
func MemberStyle(member store.Member, server store.Server, locale string) Style {
	return Style{
		Printer:  text.For(member.Language, server.Language, locale, server.Locale),
		pieces:   cmp.Or(member.Pieces, server.Pieces),
		notation: member.Notation,
	}
}

// SharedStyle is for one member's board where the channel sees it too. It is
// their own style, but in the server's language once an admin has chosen one.
func SharedStyle(member store.Member, server store.Server, locale string) Style {
	style := MemberStyle(member, server, locale)
	if server.OwnerID == 0 && server.Language != "" {
		style.Printer = ServerStyle(server).Printer
	}
	return style
}

// StyleIn returns the [SharedStyle] of a member in a channel away from any request,
// by the language that their app last had. Without a member it is the server's,
// or in a private chat its owner's.
func StyleIn(tx *store.Tx, channelID, memberID int64) (Style, error) {
	here, err := store.One(tx, (*store.Presence).Fields, "SELECT "+store.PresenceColumns+` FROM channels c JOIN servers s ON s.id = c.server_id
		LEFT JOIN members m ON m.id = COALESCE(NULLIF(CAST($2 AS BIGINT), 0), s.owner_id)`+store.JoinServerMembers+"WHERE c.id = $1", channelID, memberID)
	if here.Member.ID == 0 {
		return ServerStyle(here.Server), err
	}
	return SharedStyle(here.Member, here.Server, here.Language), err
}

// A Viewer is whom a board is shown to.
type Viewer struct {
	Style
	Bottom engine.Side
	// MemberID is 0 where a whole channel looks on.
	MemberID int64
}

// squares reports whether points are named a0 to i9. A language whose gloss
// names them does that unless told otherwise.
func (s Style) squares() bool {
	return s.notation == ICCSNotation || s.notation == "" && s.Language.Locale().Gloss == chat.PointsGloss
}

// Board returns a picture of a position, with Red or Black at the bottom.
func (s Style) Board(position engine.Position, bottom engine.Side) *render.Board {
	return &render.Board{
		Position: position, Flipped: bottom == engine.Black, Pieces: s.PieceSet(),
		ICCS: s.squares(), Digits: s.Glossed() && !s.squares(),
	}
}

// PieceSet returns the pieces that the style draws.
func (s Style) PieceSet() render.PieceSet {
	switch {
	case s.pieces == letterPieces:
		return render.Letters
	case s.pieces == silhouettePieces:
		return render.Silhouettes
	case s.Language.Locale().Traditional:
		return render.Traditional
	}
	return render.Simplified
}

// BoardAt returns a picture of a game after some plies, with the last of them marked.
func (s Style) BoardAt(game *engine.Game, plies int, bottom engine.Side) *render.Board {
	board := s.Board(game.PositionAt(plies), bottom)
	if plies > 0 {
		board.LastMove = &game.Moves()[plies-1]
	}
	return board
}

// SideName returns the phrase for Red or Black.
func SideName(side engine.Side) text.Phrase { return text.New("side-" + side.String()) }

// LevelName returns the phrase for a level: its number and its title.
func LevelName(level int) text.Phrase {
	return text.New("level", "Level", level, "Title", text.New(fmt.Sprint("level-title-", level)))
}

// MemberName returns what a member is called, even once they are forgotten.
func (s Style) MemberName(member store.Member) string {
	return cmp.Or(member.Name, s.Say("former-member"))
}
