package command

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

// A typedMove is a move's text, not yet read on any board.
type typedMove string

// choose ranks boards, the last touched first: those in this channel, then those
// whose side the move is written for, then by turn, then by where it is legal.
// It returns several if the member must say which. It reports doubt if the one
// it found is final, and the move is written for the side of another.
func (m typedMove) choose(boards []Candidate) (meant []Candidate, doubt bool) {
	meant = narrow(boards, isHere, m.writtenFor, onTurn, m.fits)
	first := meant[0]
	switch {
	case !m.fits(first):
		// Every one of them refuses the move, so the first may say why.
		return meant[:1], false
	case len(meant) > 1 && (first.Final || len(filter(meant, isGame)) > 1):
		return meant, false
	}
	rival := func(b Candidate) bool { return b.Side != first.Side && m.writtenFor(b) }
	return meant[:1], first.Final && slices.ContainsFunc(boards, rival)
}

// mayBeRehearsed reports whether the move would be final in a game here, whose
// moves the member is also trying on another board here.
func (m typedMove) mayBeRehearsed(boards []Candidate) bool {
	boards = filter(boards, isHere)
	return slices.ContainsFunc(boards, func(game Candidate) bool {
		return isGame(game) && game.Final && m.fits(game) && slices.ContainsFunc(boards, func(b Candidate) bool { return b.Rehearses == game.GameID })
	})
}

// chineseWays holds the directions, one of which every move in Chinese has.
const chineseWays = "进進退平"

// sideMarks holds, for Red and then Black, the pieces and the numerals that only that side's moves are written with.
var sideMarks = [2]string{"帅帥仕相兵俥伡傌㐷一二三四五六七八九", "将將士象卒123456789"}

// writtenFor reports whether the move has a mark of the side that the member
// plays on a board. Only Chinese notation has any, and 兵7进1 has both sides'.
func (m typedMove) writtenFor(b Candidate) bool {
	written := text.Fold(string(m))
	return strings.ContainsAny(written, chineseWays) && strings.ContainsAny(written, sideMarks[b.Side])
}

// readings returns the moves that the member could mean on a board just now.
func (m typedMove) readings(b Candidate) []engine.Move {
	if !b.Turn {
		return nil
	}
	move, err := b.Position.ReadMove(string(m))
	if refusal, refused := errors.AsType[*engine.MoveError](err); refused {
		return refusal.Candidates
	}
	return []engine.Move{move}
}

func (m typedMove) fits(b Candidate) bool { return len(m.readings(b)) > 0 }

var (
	// endsInPoints finds h3e3 and "horse to c3", but not the likes of C2=5 and p2b5, whose numbers are files.
	endsInPoints = regexp.MustCompile(`(?:[a-i]\d+[^\d]*|^[^\d]+)[a-i]\d+[+#!?]*$`)
	pointPattern = regexp.MustCompile(`[a-i]\d+`)
)

// fromRanksOneToTen rewrites a move's points as the bot names them, from ranks
// that are counted as chess players do. It is empty for a move that names no points.
func fromRanksOneToTen(typed string) string {
	if typed = text.Fold(typed); !endsInPoints.MatchString(typed) {
		return ""
	}
	return pointPattern.ReplaceAllStringFunc(typed, func(point string) string {
		rank, _ := strconv.Atoi(point[1:])
		if rank == 0 {
			return "?"
		}
		return point[:1] + strconv.Itoa(rank-1)
	})
}
