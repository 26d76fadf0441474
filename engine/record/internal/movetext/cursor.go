package movetext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xiangqibot/engine/internal/notation"
	"xiangqibot/engine/record/internal/draft"
)

// A Cursor walks along one line. Syntax is matched against the folded
// characters; names and quoted faults are taken from those as written.
type Cursor struct {
	written, folded []rune
	At              int
	semicolon       semicolonUse
	inBrackets      bool // a ) ends a variation, not a move number
}

// A semicolonUse is what an ASCII ; means on a line. In PGN it starts a
// comment, but people also type it between moves.
type semicolonUse uint8

const (
	startsComment semicolonUse = iota
	mayPartMoves
	partsMoves
)

// Reset puts the cursor at the start of a line.
func (c *Cursor) Reset(line string) {
	written, folded := slices.Grow(c.written[:0], max(len(line), 128)), slices.Grow(c.folded[:0], max(len(line), 128))
	for _, r := range line {
		written, folded = append(written, r), append(folded, notation.Fold(r))
	}
	c.written, c.folded, c.At = written, folded, 0
}

// UpTo returns a cursor on the line cut short.
func (c Cursor) UpTo(end int) Cursor {
	c.written, c.folded = c.written[:end], c.folded[:end]
	return c
}

func (c *Cursor) Rest() []rune { return c.folded[c.At:] }
func (c *Cursor) AtEnd() bool  { return c.At == len(c.folded) }
func (c *Cursor) SkipLine()    { c.At = len(c.folded) }

// Peek returns the folded character that far ahead, or 0 past either end.
func (c *Cursor) Peek(offset int) rune {
	if uint(c.At+offset) >= uint(len(c.folded)) {
		return 0
	}
	return c.folded[c.At+offset]
}

// Take consumes n characters and returns them as written.
func (c *Cursor) Take(n int) []rune {
	c.At += n
	return c.written[c.At-n : c.At]
}

// Span counts the characters from here on that fit.
func (c *Cursor) Span(fits func(rune) bool) int {
	n := 0
	for rest := c.Rest(); n < len(rest) && fits(rest[n]); {
		n++
	}
	return n
}

// spanWithin is Span, but counts no further than most.
func (c Cursor) spanWithin(most int, fits func(rune) bool) int {
	c = c.UpTo(min(c.At+most, len(c.folded)))
	return c.Span(fits)
}

func (c *Cursor) skip(fits func(rune) bool) { c.At += c.Span(fits) }

func (c *Cursor) SkipSpaces() { c.skip(func(r rune) bool { return r == ' ' }) }

// Ahead returns at most so many folded characters after the cursor, and Behind those before it.
func (c *Cursor) Ahead(most int) string  { return string(c.folded[c.At:min(c.At+most, len(c.folded))]) }
func (c *Cursor) Behind(most int) string { return string(c.folded[max(c.At-most, 0):c.At]) }

// Excerpt returns what comes next, as a message quotes it.
func (c *Cursor) Excerpt() string {
	return draft.Excerpt(string(c.written[c.At:min(c.At+41, len(c.written))]))
}

// Accept consumes a keyword, given in lower case, if it comes next.
func (c *Cursor) Accept(keyword string) bool {
	n := 0
	for _, r := range keyword {
		if unicode.ToLower(c.Peek(n)) != r {
			return false
		}
		n++
	}
	c.At += n
	return true
}

func IsDigit(r rune) bool { return '0' <= r && r <= '9' }

func IsAlphanumeric(r rune) bool { return IsDigit(r) || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// InWord reports whether a character carries on a word that is no move.
func InWord(r rune) bool {
	return r != 0 && !strings.ContainsRune(" ,;、。{}()[!?", r)
}

// AtTag reports whether a PGN tag starts here: [Name "
func (c Cursor) AtTag() bool { return c.Peek(0) == '[' && c.TakeTagName() != nil }

// TakeTagName consumes a tag from its bracket to its value, and returns its name, or nil if it is no tag.
func (c *Cursor) TakeTagName() []rune {
	c.At++
	c.SkipSpaces()
	name := c.Rest()[:c.Span(draft.InTagName)]
	c.At += len(name)
	spaced := c.Peek(0) == ' '
	// Without its quotes a tag is prose, but for the two that change the game.
	if c.SkipSpaces(); len(name) > 0 && c.Peek(0) == '"' || spaced && slices.Contains([]string{"fen", "result"}, strings.ToLower(string(name))) {
		return name
	}
	return nil
}

// Inside returns the whole line as the quote or brace just taken sees it. What
// opens in ASCII closes in ASCII, so that a full-width ｝ or ”］ is only text inside it.
func (c *Cursor) Inside() []rune {
	if c.written[c.At-1] < utf8.RuneSelf {
		return c.written
	}
	return c.folded
}

// A Survey says what a stretch of a line holds, before a format commits to reading it.
type Survey struct {
	Number   int  // of the "12." that starts it, or 0
	Elided   bool // dots after that number stand for Red's move
	Numbered bool // a move, or what may be one, follows a number such as "12."
	Moves    int
	Near     int // moves that a title may hold, algebraic or in words, and mistyped ones
	Words    int
	// Lead and Rounds count the moves of either kind, and the numbers, before the first word.
	Lead, Rounds int
	Glued        bool // the first word follows a lone move with nothing between
	End          int
}

// Survey looks as far as a bracket, or the result of a list: a line may hold a
// whole collection, and each of its games is surveyed.
func (c Cursor) Survey() (s Survey) {
	afterNumber, moveEnd := false, -1
	for s.End = c.At; !c.AtEnd() && !c.atBracket(); s.End = c.At {
		t := c.nextToken()
		switch {
		case t.kind == resultToken && s.Moves > 0:
			return s
		case t.kind < moveToken, t.kind == resultToken:
			s.Elided = s.Elided || t.kind == dotsToken && s.Number != 0 && s.Moves+s.Near == 0
			continue
		case t.kind == numberToken:
			if afterNumber = !IsDigit(c.folded[c.At-1]); afterNumber && s.Words == 0 {
				if s.Rounds++; s.Rounds+s.Lead == 1 {
					s.Number, s.Elided = t.roundNumber()
				}
			}
			continue
		case t.kind == wordToken && !Garbled(string(t.text)):
			s.Glued = s.Glued || s.Words == 0 && s.Lead == 1 && moveEnd == s.End
			s.Words, afterNumber = s.Words+1, false
			continue
		case t.kind == moveToken && !t.readings.InWords() && t.form != draft.Algebraic:
			s.Moves++
		default:
			s.Near++
		}
		if s.Numbered, afterNumber, moveEnd = s.Numbered || afterNumber, false, c.At; s.Words == 0 {
			s.Lead++
		}
	}
	return s
}

// SurveyWithin is Survey for the next few characters.
func (c Cursor) SurveyWithin(reach int) Survey {
	return c.UpTo(min(c.At+reach, len(c.folded))).Survey()
}

// OnlyMoves reports whether the stretch holds moves and nothing else.
func (s Survey) OnlyMoves() bool { return s.Moves > 0 && s.Words+s.Near == 0 }

// OpensList reports whether the stretch starts with round 1.
func (s Survey) OpensList() bool { return s.Number == 1 && s.Numbered }

// atBracket reports whether a comment, a variation, its end or a tag comes next.
func (c Cursor) atBracket() bool {
	r := c.Peek(0)
	return r == '{' || r == '(' || r == ')' && c.inBrackets || c.AtTag()
}

// Garbled reports whether a word looks like a mistyped move, and so must not be
// passed over. 如兵三进一 does not: it is a word and a sound move.
func Garbled(word string) bool {
	folded := []rune(draft.Fold(word))
	return notation.Resembles(folded) && !notation.Parse(folded).Found() &&
		(word[0] < utf8.RuneSelf || !notation.Parse(folded[max(len(folded)-4, 0):]).Found())
}
