// Package play is a game's life: challenge, move, offer, clock and result.
//
// Each step is a method of [Desk], and runs inside one transaction. A step that
// is not allowed returns a [text.Refusal]. Nothing here sends or searches: a
// step leaves jobs behind for that.
package play

import (
	"fmt"

	"xiangqibot/engine"
	"xiangqibot/store"
)

// rules is stored with each game, so that a result is known by the rules it was reached under.
const rules = "wxf-2018"

// The results, as PGN writes them.
const (
	RedWins   = "1-0"
	BlackWins = "0-1"
	Drawn     = "1/2-1/2"
	NoResult  = "*"
)

// The reasons for a result, beside the verdicts of [engine.Verdict].
const (
	Resigned  = "resigned"
	Agreed    = "agreed"
	OutOfTime = "time"
	// Abandoned games have no result: a side never moved.
	Abandoned = "abandoned"
	Voided    = "voided"

	// The ways in which a challenge comes to nothing.
	Declined  = "declined"
	Withdrawn = "withdrawn"
	Lapsed    = "lapsed"
)

// The notices: what the latest change was, where the moves do not show it.
const (
	noticeUndone    = "undone"
	noticeRedone    = "redone"
	noticeDeclined  = "declined"
	noticeTimeGiven = "time-given"
	noticeReminder  = "reminder"
)

// A Game is a stored game with its moves played out.
type Game struct {
	store.Game
	Course *engine.Game
}

// Load returns the game with a number.
func Load(tx *store.Tx, id int64) (*Game, error) {
	stored, err := tx.Game(id)
	if err != nil {
		return nil, err
	}
	return Replay(stored)
}

// Replay plays out a stored game's moves.
func Replay(stored store.Game) (*Game, error) {
	start, err := engine.ParseFEN(stored.StartFEN)
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", stored.ID, err)
	}
	g := &Game{Game: stored, Course: engine.NewGame(start)}
	if err := g.advance(stored.Moves); err != nil {
		return nil, err
	}
	return g, nil
}

// advance plays stored moves on the board.
func (g *Game) advance(moves []store.Move) error {
	for _, stored := range moves {
		move, err := engine.ParseICCS(stored.ICCS)
		if err == nil {
			err = g.Course.Play(move)
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", g.ID, err)
		}
	}
	return nil
}

// Turn returns the side to move.
func (g *Game) Turn() engine.Side { return g.Course.Position().Turn() }

// SideOf returns the side that a member plays, if they play.
func (g *Game) SideOf(memberID int64) (engine.Side, bool) {
	switch memberID {
	case 0:
		return engine.Red, false
	case g.Players[engine.Black]:
		return engine.Black, true
	}
	return engine.Red, memberID == g.Players[engine.Red]
}

// CreatorSide returns the side of the challenger, or of the member who plays the bot.
func (g *Game) CreatorSide() engine.Side {
	side, _ := g.SideOf(g.CreatorID)
	return side
}

// ToMove reports whether the game is being played and it is the member's turn.
func (g *Game) ToMove(memberID int64) bool {
	return g.State == store.Playing && g.Players[g.Turn()] == memberID
}

// BotToMove reports whether the bot owes a move.
func (g *Game) BotToMove() bool { return g.Kind == store.AgainstBot && g.ToMove(0) }

// Winner returns the side that won, if one did.
func (g *Game) Winner() (engine.Side, bool) {
	if g.Result == BlackWins {
		return engine.Black, true
	}
	return engine.Red, g.Result == RedWins
}

// Assisted reports whether the member had help against the bot.
func (g *Game) Assisted() bool {
	return g.Kind == store.AgainstBot && (g.Takebacks > 0 || g.Hints > 0 || g.Handicap != "")
}

// In reports whether the game began in a channel or is shown there.
func (g *Game) In(channelID int64) bool {
	return g.ChannelID == channelID || g.Card.ChannelID == channelID
}

// A Wait is what a game between members is waiting for.
type Wait string

// The things waited for.
const (
	ForAcceptance Wait = "acceptance"
	ForMove       Wait = "move"
	ForLateMove   Wait = "late-move"
	ForAnswer     Wait = "answer"
	ForClaim      Wait = "claim"
)

// Awaited returns the side that must act for an unfinished game to go on, and how.
func (g *Game) Awaited() (engine.Side, Wait) {
	asker, offered := g.SideOf(g.OfferByID)
	switch {
	case g.State == store.Challenged:
		return g.CreatorSide().Opponent(), ForAcceptance
	case g.Notice == noticeReminder:
		return g.Turn(), ForLateMove
	case offered:
		return asker.Opponent(), ForAnswer
	case g.Clock == clockOverdue:
		return g.Turn().Opponent(), ForClaim
	}
	return g.Turn(), ForMove
}

func (g *Game) bothHaveMoved() bool { return len(g.Moves) >= 2 }

func victoryOf(side engine.Side) string {
	if side == engine.Red {
		return RedWins
	}
	return BlackWins
}
