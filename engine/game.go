package engine

import (
	"slices"

	"xiangqibot/engine/internal/board"
)

const (
	// firstRoom is small, since a busy bot reads thousands of games that have only just begun.
	firstRoom     = 8
	waypointPlies = 128
)

// Game is a starting position and the legal moves played from it. Make one
// with [NewGame], and copy it only with [Game.Truncated]. Any number of
// goroutines may read a Game while none plays in it.
type Game struct {
	start, now Position
	moves      []Move
	board      board.Board
	// waypoints holds the position after every waypointPlies plies, so that going
	// through a long game by PositionAt does not take quadratic time.
	waypoints []Position
}

// NewGame returns a game without moves.
func NewGame(start Position) *Game {
	g := &Game{start: start, now: start}
	start.setUp(&g.board)
	return g
}

// Play adds a move, or refuses an illegal one with a [*MoveError]. It does not
// ask whether the game is over, since records go on past a repetition.
func (g *Game) Play(m Move) error {
	if !isLegal(&g.board, m) {
		return g.now.refusal(m)
	}
	g.add(m)
	return nil
}

// PlayText reads a move as [Position.ReadMove] does and adds it. It is the
// quicker way through a long list of moves.
func (g *Game) PlayText(text string) error {
	m, err := g.now.readMove(&g.board, text, AnyLetters)
	if err == nil {
		g.add(m)
	}
	return err
}

func (g *Game) add(m Move) {
	if len(g.moves) == 0 {
		g.board.Reserve(firstRoom)
	}
	g.moves = append(g.moves, m)
	g.now.advance(m)
	g.board.Make(m.packed())
	if len(g.moves)%waypointPlies == 0 {
		g.waypoints = append(g.waypoints, g.now)
	}
}

// Start returns the position before the first move.
func (g *Game) Start() Position { return g.start }

// Position returns the position after the last move.
func (g *Game) Position() Position { return g.now }

// PositionAt returns the position after that many plies: the start for 0 or
// fewer, and the last position for more than the game has.
func (g *Game) PositionAt(ply int) Position {
	p, moves := g.start, g.first(ply)
	if passed := len(moves) / waypointPlies; passed > 0 {
		p, moves = g.waypoints[passed-1], moves[passed*waypointPlies:]
	}
	for _, m := range moves {
		p.advance(m)
	}
	return p
}

// Moves returns a copy of the moves.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Names returns the name of every move.
func (g *Game) Names(n Notation) []string {
	names := make([]string, len(g.moves))
	p := g.start
	for i, m := range g.moves {
		names[i] = p.name(m, n)
		p.advance(m)
	}
	return names
}

// Plies returns the number of moves by both sides.
func (g *Game) Plies() int { return len(g.moves) }

// Truncated returns an independent copy with at most that many plies, which is
// how to take moves back.
func (g *Game) Truncated(plies int) *Game {
	shorter := NewGame(g.start)
	for _, m := range g.first(plies) {
		shorter.add(m)
	}
	return shorter
}

func (g *Game) first(plies int) []Move { return g.moves[:min(max(plies, 0), len(g.moves))] }
