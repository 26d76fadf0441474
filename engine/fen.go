package engine

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/notation"
)

// FENFault names why a FEN is refused.
type FENFault string

// The faults of a FEN.
const (
	WrongRankCount  FENFault = "rank-count"       // not ten ranks
	WrongRankLength FENFault = "rank-length"      // a rank without nine points
	UnknownLetter   FENFault = "unknown-letter"   // no piece has that letter
	UnknownSide     FENFault = "unknown-side"     // the side to move is not w, r or b
	BadCounter      FENFault = "bad-counter"      // the fifth or sixth field is not a count
	MovesFollow     FENFault = "moves-follow"     // an engine's "moves h2e2" comes after the fields
	WrongGenerals   FENFault = "general-count"    // not one general each
	TooManyPieces   FENFault = "too-many-pieces"  // more of a kind than a game starts with
	MisplacedPiece  FENFault = "misplaced-piece"  // on a point that it can never reach
	GeneralsFacing  FENFault = "generals-facing"  // on one file, with nothing between
	WaitingInCheck  FENFault = "waiting-in-check" // the side not to move is in check
)

// FENError is the refusal of a FEN.
type FENError struct {
	Fault  FENFault
	Detail string // the cause and its place, in English
	// Points hold the pieces at fault, where the FEN could be read and some are.
	Points []Square
}

func (e *FENError) Error() string { return "bad FEN: " + e.Detail }

func fenError(fault FENFault, format string, args ...any) *FENError {
	return &FENError{Fault: fault, Detail: fmt.Sprintf(format, args...)}
}

func (e *FENError) at(points ...Square) *FENError {
	e.Points = points
	return e
}

// fenSynonyms turns WXF's letters for the horse and the elephant into FEN's.
var fenSynonyms = strings.NewReplacer("H", "N", "h", "n", "E", "B", "e", "b")

// ParseFEN reads a position. It accepts H and E for N and B, r for w, and a
// FEN that lacks its dashes or stops after any field.
// The error is a [*FENError].
func ParseFEN(fen string) (Position, error) {
	setup, err := ParseSetup(fen)
	if err != nil {
		return Position{}, err
	}
	return setup.Position()
}

// ParseSetup is [ParseFEN] for any placing of pieces, whether or not it can be played from.
func ParseSetup(fen string) (Setup, error) {
	fen, moves, _ := strings.Cut(strings.Map(notation.Fold, fen), " moves")
	if moves = strings.TrimSpace(moves); moves != "" {
		return Setup{}, fenError(MovesFollow, "it must be a position alone, and the moves %q follow it", clip(moves))
	}
	// The board, the side, two fields that only Western chess uses, and the counters.
	fields := [...]string{"", "w", "-", "-", "0", "1"}
	given := strings.Fields(fen)
	for i := 2; i < min(len(given), 4); i++ {
		if len(given) < len(fields) && strings.Trim(given[i], "0123456789") == "" {
			given = slices.Insert(given, i, "-") // the dashes were left out
		}
	}
	copy(fields[:], given)
	var p Position
	if err := p.readRanks(fenSynonyms.Replace(strings.TrimSuffix(fields[0], "[]"))); err != nil {
		return Setup{}, err
	}
	switch strings.ToLower(fields[1]) {
	case "w", "r":
	case "b":
		p.turn = Black
	default:
		return Setup{}, fenError(UnknownSide, "the side to move is %q, not w, r or b", clip(fields[1]))
	}
	if err := p.readCounters(fields[4], fields[5]); err != nil {
		return Setup{}, err
	}
	return Setup{p}, nil
}

func (p *Position) readRanks(text string) error {
	if count := strings.Count(text, "/") + 1; count != board.Ranks {
		return fenError(WrongRankCount, "the board needs 10 ranks separated by /, and has %d", count)
	}
	for i, row := range strings.Split(text, "/") {
		if err := p.readRank(row, board.Ranks-1-i); err != nil {
			return err
		}
	}
	return nil
}

func (p *Position) readRank(row string, rank int) error {
	file := 0
	for _, letter := range row {
		if '1' <= letter && letter <= '9' {
			file += int(letter - '0')
			continue
		}
		piece, ok := pieceOfLetter(letter)
		if !ok {
			return fenError(UnknownLetter, "%q in rank %d is no piece", letter, rank)
		}
		if sq := NewSquare(file, rank); sq.onBoard() {
			p.pieces[sq] = piece.packed()
		}
		file++
	}
	if file != board.Files {
		return fenError(WrongRankLength, "rank %d (%q) needs 9 points, and has %d", rank, clip(row), file)
	}
	return nil
}

func pieceOfLetter(letter rune) (Piece, bool) {
	for side, letters := range board.FENLetters {
		if kind := strings.IndexRune(letters, letter); kind >= 0 {
			return Piece{Side(side), Kind(kind)}, true
		}
	}
	return Piece{}, false
}

func (p *Position) readCounters(quiet, round string) error {
	var counts [2]uint16
	for i, field := range [...]string{quiet, round} {
		if field == "-" {
			continue
		}
		count, err := strconv.ParseUint(field, 10, 64)
		if err != nil {
			return fenError(BadCounter, "the counter %q is not a whole number", clip(field))
		}
		counts[i] = uint16(min(count, math.MaxUint16))
	}
	p.quiet, p.round = counts[0], max(counts[1], 1)
	return nil
}

// FEN returns the position with all six fields.
func (p Position) FEN() string {
	return fmt.Sprintf("%s - - %d %d", board.FEN(&p.pieces, board.Side(p.turn)), p.quiet, p.round)
}
