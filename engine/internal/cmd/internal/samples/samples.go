// Package samples stores the positions that self-play labels for training.
// A file is nothing but fixed-size records, so files can be joined.
package samples

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"xiangqibot/engine/internal/board"
)

// Sample is a position of a game and what became of it.
type Sample struct {
	Places Places
	Score  int16 // the search's, for the mover
	Turn   board.Side
	Points uint8 // the mover's: 2 for a win, 1 for a draw, 0 for a loss, or Unfinished
	Clock  uint8
	Lot    uint8      // drawn once for each game, so that whole games can be held out
	Move   board.Move // the one played
	Quiet  bool       // not in check, and Move takes nothing: Score is fit to learn
	Last   bool       // of its game
}

// Unfinished stands for the points of a game that was left off.
const Unfinished = 3

const recordSize = 42

// Places holds each side's Army.
type Places [2][16]board.Square

// PlacesOn returns the places of a board's pieces.
func PlacesOn(b *board.Board) Places { return Places{*b.Army(board.Red), *b.Army(board.Black)} }

// SetUp puts the pieces on a board.
func (p *Places) SetUp(b *board.Board, turn board.Side) {
	var pieces [board.Squares]board.Piece
	for side := range p {
		for i, sq := range &p[side] {
			if sq != board.Nowhere {
				pieces[sq] = board.NewPiece(board.Side(side), board.ArmyKinds[i])
			}
		}
	}
	b.Setup(&pieces, turn, 0)
}

// Of returns the unlabelled sample of a position.
func Of(b *board.Board) Sample {
	return Sample{Places: PlacesOn(b), Turn: b.Turn(), Clock: uint8(min(b.Clock(), board.MoveLimit))}
}

// Read calls visit with each game of a file, in a slice that it then uses again.
// It ignores an unfinished last game, so a file can be read while self-play adds to it.
func Read(path string, visit func(game []Sample)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var (
		record [recordSize]byte
		game   []Sample
	)
	for records := bufio.NewReaderSize(file, 1<<20); ; {
		switch _, err := io.ReadFull(records, record[:]); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return nil
		case err != nil:
			return err
		}
		s, ok := decode(record[:])
		if !ok {
			return fmt.Errorf("%s is not a file of samples", path)
		}
		if game = append(game, s); s.Last {
			visit(game)
			game = game[:0]
		}
	}
}

// Count returns the number of samples in some files, quiet or not.
func Count(paths []string) (count int, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return 0, err
		}
		count += int(info.Size() / recordSize)
	}
	return count, nil
}

// decode is written out because encoding/binary takes seconds over millions.
func decode(record []byte) (s Sample, ok bool) {
	for i, sq := range record[:32] {
		if s.Places[i/16][i%16] = board.Square(sq); board.Square(sq) > board.Nowhere {
			return s, false
		}
	}
	s.Score = int16(binary.LittleEndian.Uint16(record[32:]))
	s.Turn, s.Points, s.Clock, s.Lot = board.Side(record[34]), record[35], record[36], record[37]
	s.Move, s.Quiet, s.Last = board.Move(binary.LittleEndian.Uint16(record[38:])), record[40] != 0, record[41] != 0
	return s, s.Turn <= board.Black && s.Points <= Unfinished
}
