package draft

import (
	"encoding/binary"
	"fmt"
	"strings"

	"xiangqibot/engine"
)

// DepthFirst fills a game as XQF and 象棋桥 store one: a node, all that follows
// from it, then its alternative. The first node is the root, and has no move.
type DepthFirst struct {
	Game
	Comments []*string // all of them, for a format that decodes them last

	line    *Line    // that the next node goes on; nil before the root
	branch  *Notes   // of the move that line replaces
	waiting []*Notes // of the moves that are owed an alternative
	whole   bool     // the main line has ended
}

// Add reports whether another node is due.
func (t *DepthFirst) Add(points engine.Move, comment string, goesOn, hasAlternative bool) (more bool) {
	m := Move{Points: points, Form: Stored}
	if comment != "" {
		m.Annotate().Comment = []string{comment}
		t.Comments = append(t.Comments, &m.Notes.Comment[0])
	}
	if t.line == nil {
		t.line, t.whole, t.Main.Moves = &t.Main, !goesOn, make([]Move, 0, 32)
		t.Opening = *m.Annotate()
		return goesOn
	}
	if t.whole {
		t.VariationMoves++
	}
	if hasAlternative && t.whole && len(t.line.Moves) == 0 {
		t.waiting = append(t.waiting, t.branch)
	} else if hasAlternative {
		t.waiting = append(t.waiting, m.Annotate())
	}
	if t.line.Moves = append(t.line.Moves, m); !goesOn {
		last := len(t.waiting) - 1
		if t.whole = true; last < 0 {
			return false
		}
		t.line, t.branch, t.waiting = &Line{Moves: make([]Move, 0, 8)}, t.waiting[last], t.waiting[:last]
		t.branch.Variations = append(t.branch.Variations, t.line)
	}
	if t.VariationMoves == MaxVariationMoves {
		t.Drop("", ErrTooManyVariations)
	}
	return len(t.Main.Moves) <= MaxPlies && t.VariationMoves < MaxVariationMoves
}

// Finish returns the game. damage is why the nodes ended too soon, if they did:
// that costs the game only if it is the main line that is cut.
func (t *DepthFirst) Finish(boardFEN string, named engine.Side, damage error) (*Game, error) {
	if damage != nil && t.whole {
		t.Drop("", damage)
	} else if damage != nil {
		t.Main.Fault = &Fault{Err: damage}
	}
	return &t.Game, t.SetStart(boardFEN, named)
}

// CutCounted splits off bytes that follow their count, to which a key was added.
func CutCounted(data []byte, key int64) (counted, rest []byte, ok bool) {
	const countSize = 4
	if len(data) < countSize {
		return nil, nil, false
	}
	count := int64(binary.LittleEndian.Uint32(data)) - key
	if count < 0 || count > int64(len(data)-countSize) {
		return nil, nil, false
	}
	return data[countSize:][:count], data[countSize+count:], true
}

// PieceOrder is how DhtmlXQ and XQF list the 32 pieces, in FEN letters.
const PieceOrder = "RNBAKABNRCCPPPPPrnbakabnrccppppp"

// A SetUp holds the FEN letter on each point, by rank and file.
type SetUp [10][9]byte

// Put places the nth piece of PieceOrder. A point off the board means that
// the piece is absent.
func (s *SetUp) Put(n, file, rank int) error {
	if file > 8 || rank < 0 || rank > 9 {
		return nil
	}
	if s[rank][file] != 0 {
		return &Fault{Err: Damaged("two pieces stand on %s", engine.NewSquare(file, rank))}
	}
	s[rank][file] = PieceOrder[n]
	return nil
}

// BoardFEN returns the first field of a FEN.
func (s *SetUp) BoardFEN() string {
	ranks := make([]string, len(s))
	for rank, row := range s {
		ranks[len(s)-1-rank] = strings.ReplaceAll(string(row[:]), "\x00", "1")
	}
	return strings.Join(ranks, "/")
}

// SetStart gives the turn to whoever makes the first move, since files often name
// the wrong side. Without moves the turn goes to the side named, unless the other
// is in check.
func (g *Game) SetStart(boardFEN string, named engine.Side) error {
	var positions [2]engine.Position
	var errs [2]error
	for side, letter := range "wb" {
		positions[side], errs[side] = engine.ParseFEN(fmt.Sprintf("%s %c", boardFEN, letter))
	}
	turn := named
	if errs[turn] != nil {
		turn = turn.Opponent()
	}
	if moves := g.Main.Moves; len(moves) > 0 && errs[turn] == nil {
		if piece, ok := positions[turn].At(moves[0].Points.From); ok {
			turn = piece.Side
		}
	}
	if errs[turn] != nil {
		return &Fault{Text: boardFEN, Err: errs[turn]}
	}
	g.Start = &positions[turn]
	return nil
}

// DigitPoint reads two digits as DhtmlXQ and CBF write them; the second counts from Black's side.
func DigitPoint(digits string) (file, rank int) { return int(digits[0] - '0'), 9 - int(digits[1]-'0') }

// DigitMoves reads moves for as long as there are four digits, up to one more than a game may have.
func DigitMoves(list string) (moves []Move, leftOver string) {
	for ; len(list) >= 4 && strings.Trim(list[:4], "0123456789") == ""; list = list[4:] {
		if len(moves) <= MaxPlies {
			moves = append(moves, Move{Form: Stored, Points: engine.Move{From: engine.NewSquare(DigitPoint(list)), To: engine.NewSquare(DigitPoint(list[2:]))}})
		}
	}
	return moves, list
}
