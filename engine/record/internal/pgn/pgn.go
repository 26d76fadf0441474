// Package pgn reads a game that starts with tags. A word that breaks into a line of its moves is a fault.
package pgn

import (
	"cmp"
	"strings"

	"xiangqibot/engine/record/internal/draft"
	"xiangqibot/engine/record/internal/movetext"
)

// Read fills the scanner's game from a tag on. It reports false if the rest is
// no PGN after all: the only tag is a FEN, a line starts with words, or words give the result.
func Read(s *movetext.Scanner) (ended bool) {
	g, firstTag := s.Game, ""
	for s.More() {
		switch {
		case s.AtTag():
			name, ok := readTag(s, firstTag)
			if firstTag = cmp.Or(firstTag, name); !ok {
				return true
			}
		case g.TagCount == 1 && firstTag == "fen":
			return false
		case g.Closed:
			// What follows a PGN game is mostly remarks, so the next without tags must be a plain list.
			if s.ReadTrailer(func() bool { line := s.Survey(); return line.OpensList() && line.OnlyMoves() }) {
				return true
			}
		case s.Fresh && s.Peek(0) == '%':
			s.SkipLine()
		default:
			if s.Fresh = false; s.Read() == "" {
				break
			}
			if s.Fresh = s.BackToLineStart(); s.Fresh || g.Main.Fault == nil && draft.Verdict(s.Excerpt()) != "" {
				return false
			}
			s.Refuse(&g.Main)
		}
	}
	return true
}

// readTag consumes a tag, unless it belongs to the next game. A game may have
// no moves, so its first tag or a FEN that comes again starts another too.
func readTag(s *movetext.Scanner, firstTag string) (name string, ok bool) {
	g, ahead := s.Game, s.Cursor
	written := string(ahead.TakeTagName())
	name = strings.ToLower(written)
	if g.Begun() || g.TagCount > 1 && name == firstTag || name == "fen" && g.FEN != "" && !g.Linked {
		return name, false
	}
	value, ok := takeTagValue(&ahead)
	if !ok {
		ahead.SkipLine()
		g.Broken = cmp.Or(g.Broken, &draft.Fault{Line: s.Number, Text: s.Excerpt(), Err: draft.Damaged(`the tag %q does not end with "]`, s.Excerpt())})
	}
	g.Set(written, value, s.Number)
	g.TagCount++
	s.Cursor, s.Fresh = ahead, true
	return name, true
}

// takeTagValue consumes the rest of a tag. Many programs escape nothing, so a
// quote ends the value only before a bracket, and C:\"] is taken as it stands.
func takeTagValue(c *movetext.Cursor) (value string, ok bool) {
	if !c.Accept(`"`) {
		value = string(c.Take(c.Span(func(r rune) bool { return r != ']' })))
		return strings.Trim(value, "' "), c.Accept("]")
	}
	text, start, lastEscaped, lastEnd := c.Inside(), c.At, 0, 0
	unescaped := make([]rune, 0, 64)
	for !c.AtEnd() {
		escapes := text[c.At] == '\\' && c.At+1 < len(text) && (text[c.At+1] == '"' || text[c.At+1] == '\\')
		if escapes {
			c.At++
		}
		if unescaped = append(unescaped, c.Take(1)...); text[c.At-1] != '"' {
			continue
		}
		switch end := c.At + c.Span(func(r rune) bool { return r == ' ' }); {
		case end == len(text) || text[end] != ']':
		case escapes:
			lastEscaped, lastEnd = c.At-1, end+1
		default:
			c.At = end + 1
			return string(unescaped[:len(unescaped)-1]), true
		}
	}
	c.At = lastEnd
	return string(text[start:max(start, lastEscaped)]), lastEnd > 0
}
