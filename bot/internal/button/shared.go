package button

import (
	"strconv"

	"xiangqibot/engine"
)

// The buttons that several features make. Each feature declares the rest of its own.

// These are on a game.
const (
	Show       Plain           = "show" // a new card
	Move       On[engine.Move] = "move"
	AskResign  Plain           = "resign?"
	Moves      Plain           = "moves"
	Export     Plain           = "export"
	Hint       Plain           = "hint"
	Review     Plain           = "review"
	Animate    Plain           = "gif"
	Replay     On[Ply]         = "replay"
	ReplayStep On[Step]        = "replay>"
	PlayOn     On[Ply]         = "play-on"
	Analyze    On[Look]        = "analyze"
	Tournament Plain           = "t-of" // the one that the game was played in
)

// These are on no game.
const (
	Study   Kind[Record]      = "study"
	Guess   Kind[Record]      = "guess"   // for the side to move at the ply
	Reached Kind[PositionKey] = "reached" // lists the games that reached a position

	Play      Kind[string]   = "play"       // a level as it is typed after /play, or none for the server's
	Propose   Kind[None]     = "challenge?" // shows the terms of a challenge, to choose from
	Challenge Kind[None]     = "challenge"  // posts one at once; it is on the greetings of earlier releases
	Games     Kind[None]     = "my-games"
	Learn     Kind[Exercise] = "learn"

	PuzzleOpen Kind[string] = "puzzle" // a puzzle, or none for the next
	Lesson     Kind[string] = "lesson" // a textbook ending, or none for the list
)

// A Ply counts the moves from the start of a line.
type Ply = int

// A Step leads to a ply. Its Role tells apart two that lead to the same one, since
// no two buttons of a message may be the same.
type Step struct {
	Ply  Ply
	Role *string
}

// A Look is a ply, or nil for the end, and perhaps the side to have at the bottom.
type Look struct {
	Ply    *Ply
	Bottom *engine.Side
}

// A Record is a place in a game that some feature can hand to another.
type Record struct {
	ID int64
	// MainLineOnly is 1 to leave out the comments and variations.
	MainLineOnly int
	Source       string
	Ply          Ply
	Bottom       *engine.Side
}

// An Exercise is one of the course's, or none for the next. MemberID is whose
// message the button is on, or 0 where it is anyone's.
type Exercise struct {
	MemberID, _ int64
	ID          string
}

// A PositionKey is the lesser of the keys of a position and of its mirror image.
type PositionKey uint64

func (k PositionKey) String() string { return strconv.FormatUint(uint64(k), 36) }
