// Package record reads and writes game records.
//
// It reads PGN, WXF files, DhtmlXQ, XQF, pasted move lists and its own JSON,
// in UTF-8, UTF-16, GB18030 or Big5, and tells all of that from the content.
// Only the main line of a game is kept.
package record

import (
	"errors"
	"fmt"
	"strings"

	"xiangqibot/engine"
)

// Record is one game and what its file says about it. What the file leaves out
// is empty.
type Record struct {
	_ [0]func() // forbids ==, so that a later release may add tags or comments

	Event, Site, Date string
	Red, Black        string // the players
	// Result is "1-0", "0-1", "1/2-1/2" or, if unknown, "*", however the file
	// spells it. It is the file's word; Game.Outcome has that of the rules.
	Result string
	// Game is never nil from a Reader, and must not be for a Writer.
	Game *engine.Game
}

// The results of a game.
const (
	redWins    = "1-0"
	blackWins  = "0-1"
	drawn      = "1/2-1/2"
	unfinished = "*"
)

var resultWords = map[string]string{
	redWins: redWins, "1:0": redWins, "2-0": redWins,
	blackWins: blackWins, "0:1": blackWins, "0-2": blackWins,
	drawn: drawn, "½-½": drawn, "0.5-0.5": drawn, "1-1": drawn, "1/2": drawn,
	"红胜": redWins, "红方胜": redWins, "红先胜": redWins, "先胜": redWins, "黑负": redWins, "黑先负": redWins,
	"黑胜": blackWins, "黑方胜": blackWins, "黑先胜": blackWins, "先负": blackWins, "红负": blackWins, "红先负": blackWins,
	"和": drawn, "和棋": drawn, "和局": drawn, "先和": drawn, "红先和": drawn, "黑先和": drawn,
	unfinished: unfinished,
}

// simplify covers the traditional characters of results and of labels.
var simplify = strings.NewReplacer(
	"紅", "红", "勝", "胜", "負", "负", "賽", "赛", "點", "点", "結", "结", "標", "标", "題", "题")

// parseResult returns the usual spelling of a result, or "" if it is none.
func parseResult(text string) string {
	return resultWords[simplify.Replace(strings.ReplaceAll(fold(text), " ", ""))]
}

// The limits of a Reader.
const (
	maxBytes     = 1 << 30 // of the whole input
	maxGameBytes = 4 << 20 // of one game with the text before it, and of one line
	maxGames     = 1_000_000
	maxPlies     = 10_000
	maxNesting   = 1_000 // of variations
)

// The causes that Next reports besides *engine.MoveError, *engine.FENError and
// the input's own errors. Test for them with errors.Is.
var (
	// ErrNoGame means that the input holds neither a move nor a position.
	ErrNoGame = errors.New("no game found")
	// ErrTooLarge means that the input, or one game, is past a limit.
	ErrTooLarge = errors.New("too large")
	// ErrDamaged means that a record breaks its format: it is cut short, say,
	// or a comment never closes.
	ErrDamaged = errors.New("damaged record")
)

func tooLarge(limit int, what string) error {
	return fmt.Errorf("%w: the limit is %d %s", ErrTooLarge, limit, what)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// Error is a fault in one game. The games after it can still be read.
type Error struct {
	Game    int     // the game's place in the input, from 1
	Line    int     // from 1; 0 in formats that have no lines
	Ply     int     // the ply that could not be played, from 1; 0 if the fault comes before the moves
	Text    string  // what stands there
	Err     error   // the cause
	Partial *Record // the game up to the fault; nil if it has no valid start
}

func (e *Error) Error() string {
	place := fmt.Sprintf("game %d", e.Game)
	if e.Line > 0 {
		place += fmt.Sprintf(", line %d", e.Line)
	}
	if e.Ply > 0 {
		place += fmt.Sprintf(", ply %d", e.Ply)
	}
	return place + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// failAtNextPly reports a fault in the move that would come next.
func (r *Record) failAtNextPly(line int, text string, cause error) error {
	return &Error{Line: line, Ply: r.Game.Plies() + 1, Text: text, Err: cause, Partial: r}
}

// playAll plays the moves of a format that gives them as pairs of points.
func (r *Record) playAll(moves []engine.Move) error {
	for _, m := range moves {
		if r.Game.Plies() == maxPlies {
			return r.failAtNextPly(0, m.String(), tooLarge(maxPlies, "plies in a game"))
		}
		if err := r.Game.Play(m); err != nil {
			return r.failAtNextPly(0, m.String(), err)
		}
	}
	return nil
}
