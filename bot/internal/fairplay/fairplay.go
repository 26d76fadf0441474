// Package fairplay is the gate that keeps the engine out of live games between
// members, games that a channel is voting on, and problems that members have set. It
// deters; it cannot prevent, since any other engine is a tap away.
package fairplay

import (
	"errors"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// Check refuses positions of which any is guarded, whoever asks. The refusal
// names no game, which may be another server's.
func Check(tx *store.Tx, positions ...engine.Position) error {
	switch by, err := guardOf(tx, outOfBook(positions), 0); {
	case err != nil || by == noGuard:
		return err
	case by == membersGame:
		return text.Refuse("fair-play")
	}
	return text.Refuse("fair-play-board")
}

// Guarded reports whether [Check] would refuse.
func Guarded(tx *store.Tx, positions ...engine.Position) (bool, error) {
	err := Check(tx, positions...)
	if errors.As(err, new(*text.Refusal)) {
		return true, nil
	}
	return false, err
}

// Cut ends a line of the engine's where it reaches a guarded position. Otherwise
// the position a move earlier would give a live game's best move away.
func Cut(tx *store.Tx, position engine.Position, line search.Line) (_ search.Line, err error) {
	reached := make([]engine.Position, len(line.Moves))
	for ply, move := range line.Moves {
		if position, err = position.Play(move); err != nil {
			return line, err
		}
		reached[ply] = position
	}
	// Nearly every line is clear, and one statement shows that.
	guarded, err := Guarded(tx, reached...)
	for ply := 0; guarded && err == nil && ply < len(reached); ply++ {
		var here bool
		if here, err = Guarded(tx, reached[ply]); here {
			line.Moves = line.Moves[:ply+1]
			break
		}
	}
	return line, err
}

// MustWait reports whether the bot may not yet answer a position for a member,
// because one of the member's own games guards it. With the id 0, any member's game counts.
func MustWait(tx *store.Tx, memberID int64, position engine.Position) (bool, error) {
	by, err := guardOf(tx, outOfBook([]engine.Position{position}), memberID)
	return by == membersGame, err
}

// A Pause is why the bot may not yet answer a position.
type Pause uint8

// The pauses.
const (
	NoPause Pause = iota
	OwnGame
	OthersGame
)

// A BotGame is a member's game against the bot, with the bot to move.
type BotGame struct {
	ID, MemberID int64
	Position     engine.Position
	// InOpening is set early in a game from the usual start, when strangers' games often meet by chance.
	InOpening bool
}

// Pause returns what keeps the bot from answering. The bot waits in a position that
// another game guards, since anyone could set up an earlier position and play into it.
// Other members' games count only if they are older, or copying this game would freeze it.
func (g BotGame) Pause(tx *store.Tx) (Pause, error) {
	if own, err := MustWait(tx, g.MemberID, g.Position); own || err != nil {
		return OwnGame, err
	}
	keys := outOfBook([]engine.Position{g.Position})
	if g.InOpening || len(keys) == 0 {
		return NoPause, nil
	}
	guarded, err := store.Value[bool](tx, `SELECT EXISTS (SELECT 1 FROM guarded_positions JOIN games ON games.id = game_id
		WHERE position = $1 AND (game_id < $2 OR kind = 'vote'))`, int64(keys[0]), g.ID)
	if guarded {
		return OthersGame, err
	}
	return NoPause, err
}

// outOfBook leaves out book openings, which many games pass through at once.
func outOfBook(positions []engine.Position) []uint64 {
	var keys []uint64
	for _, position := range positions {
		if len(search.BookMoves(position)) == 0 {
			keys = append(keys, likeness(position))
		}
	}
	return keys
}

// likeness is one key for a position, its mirror image, and both with the
// colours swapped.
func likeness(position engine.Position) uint64 {
	swapped := position.ColoursSwapped()
	return min(position.Key(), position.Mirrored().Key(), swapped.Key(), swapped.Mirrored().Key())
}
