// Package nnue is the engine's neural network, learnt from its own games.
//
// Each side sees the pieces (own or enemy, kind, point) through one shared
// layer of Width units. The units are clipped to 0-1, squared, and weighed,
// the mover's first, by one of Buckets outputs chosen by the material left.
// A linear term, straight from the pieces, carries plain material.
package nnue

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"os"
	"sync"

	"xiangqibot/engine/internal/board"
)

// The network's shape.
const (
	Inputs  = 2 * board.Kinds * board.Squares
	Width   = 128
	Buckets = 4
)

// What the stored integers are multiples of.
const (
	UnitScale   = 255  // Rows and Bias
	OutputScale = 64   // Output; a weight stays within ±127
	LogitScale  = 1024 // Linear and OutputBias
)

// Network holds the weights. Its file is these fields, little-endian.
type Network struct {
	Rows       [Inputs][Width]int16
	Bias       [Width]int16
	Output     [Buckets][2][Width]int16
	OutputBias [Buckets]int16
	Linear     [Inputs]int16
}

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

//go:embed network.bin
var embedded []byte

// Default returns the network that the program carries.
var Default = sync.OnceValue(func() *Network {
	n, err := decode(embedded)
	if err != nil {
		panic("nnue: network.bin: " + err.Error())
	}
	return n
})

// Load reads a network from a file.
func Load(path string) (*Network, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if size := binary.Size(&Network{}); info.Size() != int64(size) {
		return nil, fmt.Errorf("%s is not a network: it has %d bytes, not %d", path, info.Size(), size)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return decode(data)
}

func decode(data []byte) (*Network, error) {
	n := new(Network)
	_, err := binary.Decode(data, binary.LittleEndian, n)
	return n, err
}

// Save writes the network to a file.
func (n *Network) Save(path string) error {
	data, err := binary.Append(nil, binary.LittleEndian, n)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
