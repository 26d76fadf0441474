package record

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"xiangqibot/engine"
)

// algebraicShape is piece, file left, rank left, file reached, rank reached.
// A pawn has no letter and names no rank left, which keeps h10g8 out.
var algebraicShape = regexp.MustCompile(`^(?:([KAEBHNRCP])([a-i])?(10|[0-9])?|([a-i])?)x?([a-i])(10|[0-9])$`)

const longestAlgebraic = len("Ra10xa10")

// algebraicLength returns the length of the algebraic move that starts the
// text, or 0.
func algebraicLength(text []rune) int {
	n := 0
	for n < len(text) && n <= longestAlgebraic && isAlphanumeric(text[n]) {
		n++
	}
	if n < 2 || !isDigit(text[n-1]) || !algebraicShape.MatchString(string(text[:n])) {
		return 0
	}
	return n
}

var algebraicKinds = map[string]engine.Kind{
	"K": engine.General, "A": engine.Advisor, "E": engine.Elephant, "B": engine.Elephant, "H": engine.Horse,
	"N": engine.Horse, "R": engine.Chariot, "C": engine.Cannon, "P": engine.Pawn, "": engine.Pawn,
}

// playAlgebraic plays a move of algebraicShape. firstRank is the number of
// Red's back rank: 0 for WinBoard, 1 for PyChess.
func playAlgebraic(game *engine.Game, text string, firstRank int) error {
	parts := algebraicShape.FindStringSubmatch(fold(text))
	kind, fromFile, fromRank := algebraicKinds[parts[1]], parts[2]+parts[4], parts[3]
	toRank, _ := strconv.Atoi(parts[6]) // the shape admits digits only
	to := engine.NewSquare(int(parts[5][0]-'a'), toRank-firstRank)
	isAt := func(sq engine.Square, file, rank string) bool {
		return strings.HasPrefix(sq.String(), file) && (rank == "" || rank == strconv.Itoa(sq.Rank()+firstRank))
	}
	position := game.Position()
	refusal := &engine.MoveError{Problem: engine.Illegal, Text: text, Reason: engine.NoSuchPiece}
	for from := range engine.NewSquare(8, 9) + 1 {
		piece, ok := position.At(from)
		if !ok || piece != (engine.Piece{Side: position.Turn(), Kind: kind}) || !isAt(from, fromFile, fromRank) {
			continue
		}
		m := engine.Move{From: from, To: to}
		_, err := position.Play(m)
		if why, illegal := errors.AsType[*engine.MoveError](err); !illegal {
			refusal.Candidates = append(refusal.Candidates, m)
		} else if refusal.Reason == engine.NoSuchPiece || refusal.Reason == engine.NotHowItMoves {
			refusal.Reason = why.Reason
		}
	}
	switch len(refusal.Candidates) {
	case 0:
		return refusal
	case 1:
		return game.Play(refusal.Candidates[0])
	}
	refusal.Problem, refusal.Reason = engine.Ambiguous, ""
	return refusal
}
