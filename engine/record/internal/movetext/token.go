package movetext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"xiangqibot/engine/internal/notation"
	"xiangqibot/engine/record/internal/draft"
)

type tokenKind uint8

const (
	noToken      tokenKind = iota // a space or punctuation
	markToken                     // !? or $14
	dotsToken                     // they may stand for Red's move
	commentToken                  // from a semicolon to the end of the line
	moveToken
	numberToken // a move number
	resultToken
	wordToken // anything else
)

// A token is one item of the text between comments and variations.
type token struct {
	kind     tokenKind
	text     []rune // as written
	readings notation.Readings
	form     draft.Form // of a move that has no readings: h10g8, Che2
}

// wordEnd matches what ends a word, as [InWord] has it.
const wordEnd = `(?:[ ,;、。{}()\[!?]|$)`

// signs are the tokens that are neither moves nor numbers. A pattern's group is the token.
var signs = []struct {
	kind    tokenKind
	starts  string // the characters that it may start with, which spare most words the pattern
	pattern *regexp.Regexp
}{
	{markToken, "$!?±∓∞‼⁇⁉⁈", regexp.MustCompile(`^(\$\d+|[!?]+|[^$])`)},
	{markToken, "+-=", regexp.MustCompile(`^(\+=|=\+|\+/?-|-/?\+)` + wordEnd)},
	{dotsToken, ".…⋯。·・", regexp.MustCompile(`^(…+|⋯+|[.。·・]{2,}|\. \.)`)},
	{dotsToken, "-", regexp.MustCompile(`^(-{2,8}) `)},                                          // more are a rule across the page
	{noToken, "*`|~<>→", regexp.MustCompile(`^(\*\*+|[^*])`)},                                   // a chat's markup
	{noToken, "红紅黑第ĐđRrBb", regexp.MustCompile(`(?i)^((?:đỏ|đen|red|black|[\d红紅黑方第回合步着著]+):)`)}, // whose turn it is
	{noToken, "将將c", regexp.MustCompile(`^(将军?|將軍?|check)` + wordEnd)},
	{noToken, "Ss", regexp.MustCompile(`(?i)^(start ?\{)`)}, // a WXF file's braces are no comment
	{resultToken, "}", regexp.MustCompile(`(?i)^(\}end)`)},
}

// nextToken consumes one character at least.
func (c *Cursor) nextToken() token {
	first := c.Peek(0)
	switch {
	case first == ' ', first == ',':
		c.At++
		return token{}
	case c.written[c.At] == ';':
		return c.takeSemicolon()
	case IsDigit(first):
		return c.numericToken()
	}
	if t, ok := c.takeMove(); ok {
		return t
	}
	if t, ok := c.takeRarerMove(); ok {
		return t
	}
	for _, sign := range signs {
		if strings.ContainsRune(sign.starts, first) {
			if match := sign.pattern.FindStringSubmatch(c.Ahead(longestSign)); match != nil {
				return token{kind: sign.kind, text: c.Take(utf8.RuneCountInString(match[1]))}
			}
		}
	}
	if t, ok := c.takeResult(); ok {
		return t
	}
	if c.atDecoration() {
		// A rule across the page is passed at once, but for an end that may be part of a move.
		c.At += max(1, c.Span(func(r rune) bool { return r == first })-1)
		return token{}
	}
	return c.takeOtherWord()
}

const longestSign = 12

// takeRarerMove finds a move that is algebraic, reaches rank 10, has spaces in it or is in words.
func (c *Cursor) takeRarerMove() (token, bool) {
	if !unicode.IsLetter(c.Peek(0)) {
		return token{}, false
	}
	if word := c.Ahead(c.spanWithin(longestSign, IsAlphanumeric)); AlgebraicShape.MatchString(word) {
		return token{kind: moveToken, form: draft.Algebraic, text: c.Take(len(word))}, true
	} else if points := tenthRank.FindString(c.Ahead(len("a10-a10"))); points != "" && !IsDigit(c.Peek(len(points))) {
		return token{kind: moveToken, form: draft.Coordinates, text: c.Take(len(points))}, true
	}
	const reach = 4 * notation.MaxLength
	move := make([]rune, 0, notation.MaxLength)
	for i := 0; i < reach && c.Peek(i) != 0 && len(move) < notation.MaxLength; i++ {
		if c.Peek(i) == ' ' {
			continue
		}
		move = append(move, c.Peek(i))
		if readings := notation.Parse(move); readings.Found() && !IsAlphanumeric(c.Peek(i+1)) && c.Peek(i+1) != '.' {
			return token{kind: moveToken, text: c.Take(i + 1), readings: readings}, true
		}
	}
	n, readings := notation.CutWords(c.Rest())
	return token{kind: moveToken, text: c.Take(n), readings: readings}, n > 0
}

// takeSemicolon takes the rest of the line for a comment, unless that may be
// and is nothing but moves.
func (c *Cursor) takeSemicolon() token {
	if c.At++; c.semicolon == mayPartMoves {
		if c.semicolon = partsMoves; !c.Survey().OnlyMoves() {
			c.semicolon = startsComment
		}
	}
	if c.semicolon == startsComment {
		return token{kind: commentToken, text: c.Take(len(c.Rest()))}
	}
	return token{}
}

func (c *Cursor) takeOtherWord() token {
	return token{kind: wordToken, text: c.Take(max(1, c.Span(InWord)))}
}

// atDecoration reports whether the next character means nothing: a separator,
// a remark, or part of a rule drawn across the page.
func (c *Cursor) atDecoration() bool {
	switch r := c.Peek(0); r {
	case '+', '-', '=', '/':
		ahead := *c
		ahead.At++
		return !IsDigit(c.Peek(1)) || ahead.Peek(ahead.Span(IsDigit)) == '.' // +1 is what is left of a move
	case '(', ')', '{', '}', '[', ']':
		return false
	default:
		return unicode.IsPunct(r) || '─' <= r && r <= '◿'
	}
}

// moveLengths puts the usual length first. The direction is always last but
// one, so no two lengths fit the same text.
var moveLengths = [...]int{4, notation.MaxLength, notation.MinLength}

// takeMove finds a move by its shape, since pasted text may have no spaces.
func (c *Cursor) takeMove() (token, bool) {
	rest := c.Rest()
	for _, n := range moveLengths {
		if readings := notation.Parse(rest[:min(n, len(rest))]); n <= len(rest) && readings.Found() && c.endsMove(n) {
			return token{kind: moveToken, text: c.Take(n), readings: readings}, true
		}
	}
	return token{}, false
}

// endsMove refuses to cut h8h10 or C2=55 short. A digit may follow a move
// only as the number of the next.
func (c *Cursor) endsMove(n int) bool {
	if !IsDigit(c.Peek(n)) || !IsDigit(c.Peek(n-1)) {
		return true
	}
	ahead := *c
	ahead.At += n
	if _, isResult := ahead.takeResult(); isResult {
		return true
	}
	after := ahead.Peek(ahead.Span(IsDigit))
	return ahead.Peek(0) != '0' && (after == '.' || after == '、' || unicode.IsLetter(after))
}

func (c *Cursor) takeResult() (token, bool) {
	if first := c.Peek(0); !IsDigit(first) && !strings.ContainsRune("*½红紅黑先和", first) {
		return token{}, false
	}
	const longest = len(draft.Draw)
	n := c.spanWithin(longest+1, func(r rune) bool { return InWord(r) && r != '`' })
	for n > 0 && c.Peek(n-1) == '.' {
		n--
	}
	if draft.ResultMark(string(c.Rest()[:n])) == "" {
		return token{}, false
	}
	return token{kind: resultToken, text: c.Take(n)}, true
}

// MoveLength returns the length of the move that comes next, if it is in a short form, or 0.
func (c Cursor) MoveLength() int {
	t, _ := c.takeMove()
	return len(t.text)
}

// AtMove reports whether a move in a short form comes next.
func (c Cursor) AtMove() bool { return c.MoveLength() > 0 }

// AtClosingMark reports whether a result such as 1-0 ends the line, or comes before a tag or another list.
func (c Cursor) AtClosingMark() bool {
	t, ok := c.takeResult()
	c.SkipSpaces()
	return ok && !inWords(t) && (c.AtEnd() || c.AtTag() || c.Peek(0) == '1' && c.SurveyWithin(40).OpensList())
}
