// Package nnue is the engine's neural network, learnt from its own games.
//
// Each side sees the pieces (own or enemy, kind, point) through one shared
// layer of Width units. The units are clipped to 0-1, squared, and weighed,
// the mover's first, by one of Buckets outputs chosen by the material left.
// The first FactWidth units also hear facts about the position, found afresh
// each time. A linear term, straight from the pieces, carries plain material.
package nnue

import "xiangqibot/engine/internal/board"

// The network's shape.
const (
	Inputs    = 2 * board.Kinds * board.Squares
	Width     = 128
	FactWidth = 128 // how many of the units hear the facts
	Buckets   = 4
)

// What the stored integers are multiples of.
const (
	UnitScale   = 255  // Rows and Bias
	OutputScale = 64   // Output; a weight stays within ±127
	LogitScale  = 1024 // Linear and OutputBias
)

// Network holds the weights.
type Network struct {
	Rows       [Inputs][Width]int16
	FactRows   factRows
	Bias       [Width]int16
	Output     [Buckets][2][Width]int16
	OutputBias [Buckets]int16
	Linear     [Inputs]int16
	Policy     *Policy // may be nil
	// Volatilities has a term for each row of FactRows. A network without a policy has none.
	Volatilities [2 * Facts]Volatility
}

// factRows holds two rows for each fact: as its own side sees it, and as the other does.
type factRows = [2 * Facts][FactWidth]int16

// Input numbers a piece on a point as the viewer sees it.
func Input(viewer board.Side, p board.Piece, sq board.Square) int {
	return int(inputs[p.Index()][sq&127][viewer&1])
}

var inputs = func() (table [16][128][2]uint16) {
	for owner := range board.Side(2) {
		for kind := range board.Kind(board.Kinds) {
			for sq := range board.Square(board.Squares) {
				for viewer := range board.Side(2) {
					plane := int(owner^viewer)*board.Kinds + int(kind)
					table[board.NewPiece(owner, kind).Index()][sq][viewer] = uint16(plane*board.Squares + int(sq.SeenBy(viewer)))
				}
			}
		}
	}
	return table
}()

// Bucket picks the output for the number of chariots, horses and cannons left.
func Bucket(majors int) int { return min(max(majors-2, 0)/3, Buckets-1) }
