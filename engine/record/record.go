// Package record reads and writes game records.
//
// It reads PGN, WXF files, DhtmlXQ, XQF, pasted move lists and its own JSON,
// in UTF-8, UTF-16, GB18030 or Big5, and tells all of that from the content.
// Only the main line of a game is kept.
package record

import (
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
