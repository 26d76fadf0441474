// Package board is the fast, mutable board under the rules and the search.
//
// It keeps a piece for each point, a point for each piece, and an occupancy
// word for each rank and file, which indexes a table of what a chariot or a
// cannon sees. Generating, making and unmaking moves allocates nothing once
// the history has room. The package trusts its input: package engine validates.
package board

import "slices"

// MoveLimit is the number of counted plies without a capture that draws.
const MoveLimit = 120

// countedChecks is how many of a side's checks count towards MoveLimit.
const countedChecks = 10

// ID names one of the 32 pieces for as long as the board is not set up anew.
// Red's are 0-15 and Black's 16-31, grouped by kind.
type ID uint8

// The first ID of each kind within a side's sixteen.
const (
	generalID  = 0
	advisorID  = 1
	elephantID = 3
	horseID    = 5
	chariotID  = 7
	cannonID   = 9
	pawnID     = 11
	armySize   = 16
)

var firstID = [Kinds + 1]ID{generalID, advisorID, elephantID, horseID, chariotID, cannonID, pawnID, armySize}

// ArmyKinds holds the kind of each piece of an Army.
var ArmyKinds = [armySize]Kind{
	General, Advisor, Advisor, Elephant, Elephant, Horse, Horse, Chariot, Chariot, Cannon, Cannon,
	Pawn, Pawn, Pawn, Pawn, Pawn,
}

// Step is one position of a board's history, with the move that led to it.
type Step struct {
	Key      uint64
	Move     Move  // NoMove for the set-up and for a pass
	Moved    Piece // Empty likewise
	Captured Piece
	InCheck  bool // the side to move is in check: Move gave check

	capturedID ID
	uncounted  bool // Move was a check beyond the side's first ten
	checks     [2]uint8
	clock      uint16
	reversible uint16 // plies since a capture, a pawn's advance or a pass

	// delicate holds the points that a move must leave or reach to put its
	// own general in check. Other moves are legal without a test.
	delicate Set
	// held holds each side's points. A move that is merely tried leaves it alone.
	held [2]Set
}

// Board is a position and its history. Call Setup before anything else, and
// copy it only with CopyFrom.
type Board struct {
	position
	history []Step // every Step before now
}

type position struct {
	pieces [256]Piece
	ids    [256]ID
	places [2][armySize]Square
	ranks  [16]uint16
	files  [16]uint16
	counts [16]uint8
	majors [2]uint8
	turn   Side
	now    Step
}

// Setup starts the board afresh, with clock plies counted towards MoveLimit.
// Each side needs its general, and no more of a kind than a game starts with.
func (b *Board) Setup(pieces *[Squares]Piece, turn Side, clock int) {
	b.position = position{turn: turn}
	b.history = b.history[:0]
	for side := range b.places {
		for i := range b.places[side] {
			b.places[side][i] = Nowhere
		}
	}
	for sq, p := range pieces {
		if p != Empty {
			id := ID(p.Side())*armySize + firstID[p.Kind()] + ID(b.counts[p.Index()])
			b.tally(p, 1)
			b.put(p, Square(sq))
			b.place(id, Square(sq))
			b.now.held[p.Side()].add(Square(sq))
		}
	}
	b.now.Key = KeyOf(pieces, turn)
	b.now.clock = uint16(min(max(clock, 0), 1<<15))
	b.surveyGeneral()
}

// CopyFrom makes b an independent copy of other, history included.
func (b *Board) CopyFrom(other *Board) {
	b.position = other.position
	b.history = append(b.history[:0], other.history...)
}

// Reserve makes room for that many more plies, so that Make will not allocate.
func (b *Board) Reserve(plies int) { b.history = slices.Grow(b.history, plies) }

// At returns the piece on a point.
func (b *Board) At(sq Square) Piece { return b.pieces[sq] }

// Pieces returns the piece on every point. The caller must not change them.
func (b *Board) Pieces() *[Squares]Piece { return (*[Squares]Piece)(b.pieces[:Squares]) }

// Place returns where a piece stands, or Nowhere.
func (b *Board) Place(id ID) Square { return b.places[id>>4&1][id&15] }

// Army returns the places of a side's sixteen pieces; some may be Nowhere.
func (b *Board) Army(s Side) *[armySize]Square { return &b.places[s&1] }

// Places returns the places of a side's pieces of one kind; some may be Nowhere.
func (b *Board) Places(s Side, k Kind) []Square { return b.places[s&1][firstID[k]:firstID[k+1]] }

// General returns where a side's general stands.
func (b *Board) General(s Side) Square { return b.places[s&1][generalID] }

// Count returns how many pieces of a kind a side has.
func (b *Board) Count(s Side, k Kind) int { return int(b.counts[NewPiece(s, k).Index()]) }

// Majors counts a side's chariots, horses and cannons.
func (b *Board) Majors(s Side) int { return int(b.majors[s&1]) }

// Attackers counts a side's pieces that can cross the river.
func (b *Board) Attackers(s Side) int { return b.Majors(s) + b.Count(s, Pawn) }

// Turn returns the side to move.
func (b *Board) Turn() Side { return b.turn & 1 }

// Key returns the Zobrist hash of the pieces and the side to move.
func (b *Board) Key() uint64 { return b.now.Key }

// InCheck reports whether the side to move is in check.
func (b *Board) InCheck() bool { return b.now.InCheck }

// Clock returns the plies counted towards MoveLimit.
func (b *Board) Clock() int { return int(b.now.clock) }

// Plies returns the number of moves made since Setup.
func (b *Board) Plies() int { return len(b.history) }

// Ago returns the Step of that many plies ago, from 0 (now) to Plies. It is
// good until the next move is made or unmade.
func (b *Board) Ago(plies int) *Step {
	if plies == 0 {
		return &b.now
	}
	return &b.history[len(b.history)-plies]
}

// Recurrence returns how many plies ago the position last stood, looking
// only further back than beyond, an even number; or 0 if it never did.
func (b *Board) Recurrence(beyond int) int {
	for ago := beyond + 4; ago <= int(b.now.reversible); ago += 2 {
		if b.history[len(b.history)-ago].Key == b.now.Key {
			return ago
		}
	}
	return 0
}

// HasRepeated reports whether a position that could still recur has stood twice.
func (b *Board) HasRepeated() bool {
	for later := 0; later+4 <= int(b.now.reversible); later++ {
		for earlier := later + 4; earlier <= int(b.now.reversible); earlier += 2 {
			if b.Ago(earlier).Key == b.Ago(later).Key {
				return true
			}
		}
	}
	return false
}
