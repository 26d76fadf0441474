package movetext

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"unicode"

	"xiangqibot/engine/internal/notation"
	"xiangqibot/engine/record/internal/draft"
)

// MoveOf returns the move of a text that is known to be meant as one.
func MoveOf(text string, line int) draft.Move {
	t := token{kind: moveToken, text: []rune(text), readings: notation.Read(text)}
	if text != "" && tenthRank.FindString(text) == text {
		t.form = draft.Coordinates
	}
	return t.move(line)
}

func (t *token) move(line int) draft.Move {
	m := draft.Move{Text: string(t.text), Line: line, Form: cmp.Or(t.form, draft.Named)}
	switch readings := t.readings.All(); {
	case len(readings) == 0:
	case readings[0].Style == notation.ICCS:
		// With a capital before and none after, the letter may be a piece's: C2e2, C4xe2.
		if m.Form = draft.Coordinates; m.Text[0] < 'a' && m.Text[2] >= 'a' && AlgebraicShape.MatchString(m.Text) {
			m.Form |= draft.Algebraic
		}
	case t.readings.Shared():
		if m.Form, m.Spelling = draft.Named|draft.Shared, spellingOf(t.text, notation.WXF); !readings[0].Possible() {
			m.Style = notation.Vietnamese
		}
	default:
		m.Style, m.Spelling = readings[0].Style, spellingOf(t.text, readings[0].Style)
	}
	return m
}

func spellingOf(move []rune, style notation.Style) draft.Spelling {
	if style == notation.WXF {
		move = move[:slices.IndexFunc(move, unicode.IsLetter)+1]
	}
	for _, r := range slices.Backward(move) {
		switch r = notation.Fold(r); {
		case style == notation.Chinese && IsDigit(r), style == notation.WXF && unicode.IsLower(r):
			return draft.AsBlack
		case style == notation.Chinese && r >= '一' && r <= '\u9fff', style == notation.WXF && unicode.IsUpper(r):
			return draft.AsRed
		}
	}
	return draft.Unmarked
}

// marksBySign holds the numbers that PGN gives to marks.
var marksBySign = map[string]uint8{
	"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6,
	"∞": 13, "+=": 14, "=+": 15, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19,
}

// parseMark returns 0 for what is no mark.
func parseMark(text string) uint8 {
	if number, err := strconv.ParseUint(text[1:], 10, 8); text[0] == '$' && err == nil {
		return uint8(number)
	}
	return marksBySign[text]
}

// AlgebraicShape is piece, file left, rank left, file reached, rank reached.
// A pawn has no letter and names no rank left, which keeps h10g8 out.
var AlgebraicShape = regexp.MustCompile(`^(?:([KAEBHNRCP])([a-i])?(10|[0-9])?|([a-i])?)x?([a-i])(10|[0-9])$`)

// tenthRank is coordinates with ranks from 1 to 10 that name the last.
var tenthRank = regexp.MustCompile(`(?i)^(?:[a-i]10[-x]?[a-i](?:10|[1-9])|[a-i][1-9][-x]?[a-i]10)`)

// numericToken tells apart what starts with a digit: a result, a move number
// (12.), and a pawn's move in WXF (17+1, 25.4).
func (c *Cursor) numericToken() token {
	digits := c.Span(IsDigit)
	plain := c.Peek(digits) == '.' && !IsDigit(c.Peek(digits+1)) // the "12. " that nearly every number is
	if digits <= 2 && c.Peek(digits) != ' ' && !plain {
		if t, ok := c.takeResult(); ok {
			return t
		}
		ahead := *c
		if t, ok := ahead.takeMove(); ok && digits == 2 && !IsAlphanumeric(ahead.Peek(0)) {
			*c = ahead
			return t
		}
	}
	ahead := *c
	ahead.At += digits
	if ahead.Peek(0) == ')' && !c.inBrackets {
		ahead.At++
	}
	ahead.skip(func(r rune) bool { return r == '.' || r == '…' || r == '、' || r == ':' })
	marked := ahead.At > c.At+digits
	if digits > 4 || !marked && digits > 3 || !ahead.mayFollowNumber(marked) {
		return c.takeOtherWord()
	}
	return token{kind: numberToken, text: c.Take(ahead.At - c.At)}
}

// roundNumber reads a numberToken, and whether its dots stand for Red's move.
func (t *token) roundNumber() (number int, elided bool) {
	dots := 0
	for _, r := range t.text {
		switch r = notation.Fold(r); {
		case IsDigit(r):
			number = 10*number + int(r-'0')
		case r == '.':
			dots++
		case r == '…':
			dots += 3
		}
	}
	return number, dots > 1
}

// mayFollowNumber keeps the remains of a move, such as 2=5 or 2.5, from
// passing as a number.
func (c Cursor) mayFollowNumber(marked bool) bool {
	return !InWord(c.Peek(0)) || marked && !IsDigit(c.Peek(0)) || c.AtMove()
}

// atSpacedNumber tells the move number in "1 兵七进一" from a pawn's place.
func (c Cursor) atSpacedNumber() bool {
	if !IsDigit(c.Peek(0)) || c.Peek(1) != ' ' {
		return false
	}
	c.At++
	c.SkipSpaces()
	return c.AtMove()
}
