package record

import (
	"slices"
	"strings"
	"unicode"
)

// atTag reports whether a PGN tag starts here: [Name "
func (c cursor) atTag() bool {
	_, ok := c.takeTagName()
	return ok
}

// takeTagName consumes a tag up to its value, and returns its name in lower case.
func (c *cursor) takeTagName() (name string, ok bool) {
	if !c.accept("[") {
		return "", false
	}
	c.skip(isSpace)
	written := c.take(c.span(func(r rune) bool { return unicode.IsLetter(r) || isDigit(r) || r == '_' || r == '-' }))
	spaced := c.peek(0) == ' '
	c.skip(isSpace)
	name = strings.ToLower(fold(string(written)))
	// Without its quotes a tag is prose, but for the two that change the game.
	return name, name != "" && c.peek(0) == '"' || spaced && (name == "fen" || name == "result")
}

// takeTagValue consumes the rest of a tag. Many programs escape nothing, so a
// quote ends the value only before a bracket, and C:\"] is taken as it stands.
func (c *cursor) takeTagValue() (value string, ok bool) {
	if !c.accept(`"`) {
		value = string(c.take(c.span(func(r rune) bool { return r != ']' })))
		return strings.Trim(value, "' "), c.accept("]")
	}
	// A tag opened in ASCII is closed in ASCII, so ”］ can be part of a name.
	text := c.folded
	if c.written[c.at-1] == '"' {
		text = c.written
	}
	var unescaped []rune
	lastEscaped := -1
	for i := c.at; i < len(text); i++ {
		escapes := text[i] == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\')
		if escapes {
			i++
		}
		if end := tagEnd(text, i); end > 0 && escapes {
			lastEscaped = i
		} else if end > 0 {
			c.at = end
			return string(unescaped), true
		}
		unescaped = append(unescaped, c.written[i])
	}
	if lastEscaped < 0 {
		return "", false
	}
	value = string(c.written[c.at:lastEscaped])
	c.at = tagEnd(text, lastEscaped)
	return value, true
}

// tagEnd returns the index after the "] that starts at i, or 0.
func tagEnd(text []rune, i int) int {
	if text[i] != '"' {
		return 0
	}
	for i++; i < len(text) && text[i] == ' '; {
		i++
	}
	if i == len(text) || text[i] != ']' {
		return 0
	}
	return i + 1
}

// labels are the headers that stand on a line of their own: those of WXF files
// and those that apps put above a copied game. Each maps to its PGN name.
var labels = map[string]string{
	"format": "format", "game": "game", "author": "author",
	"title": "title", "标题": "title",
	"event": "event", "赛事": "event", "比赛": "event",
	"site": "site", "地点": "site",
	"date": "date", "日期": "date",
	"red": "red", "红方": "red",
	"black": "black", "黑方": "black",
	"result": "result", "结果": "result",
	"fen": "fen", "局面": "fen",
}

// takeLabel consumes the "RED " or "红方：" that starts a header line. Without a
// colon it takes capitals only, unless anyCase, so that Red Cliff Cup is a title.
func (c *cursor) takeLabel(anyCase bool) (name string, ok bool) {
	ahead := *c
	written := fold(string(ahead.take(ahead.span(unicode.IsLetter))))
	if name, ok = labels[simplify.Replace(strings.ToLower(written))]; !ok {
		return "", false
	}
	spaced := ahead.atEnd() || ahead.peek(0) == ' '
	ahead.skip(isSpace)
	capitals := written == strings.ToUpper(name)
	bare := spaced && (anyCase || capitals || name == "format" || name == "fen")
	if !ahead.accept(":") && !bare {
		return "", false
	}
	*c = ahead
	return name, true
}

// takeLabelValue consumes the rest of a header line, but leaves the moves
// that may follow a FEN.
func (c *cursor) takeLabelValue(name string) string {
	if name == "fen" {
		if fen, ok := c.takeSetUp(); ok {
			return fen
		}
	}
	// WXF files follow a name with ;rating;club;
	value, _, _ := strings.Cut(string(c.take(len(c.rest()))), ";")
	return value
}

// takeFEN consumes a board, valid or not, and the fields that belong to it.
func (c *cursor) takeFEN() (fen string, ok bool) {
	const fewestSlashes = 5 // more than a date or a result has
	ahead := *c
	ahead.skip(isSpace)
	board := ahead.rest()[:ahead.span(func(r rune) bool { return r == '/' || isAlphanumeric(r) })]
	if !slices.Contains(board, '/') || strings.Count(string(board), "/") < fewestSlashes {
		return "", false
	}
	fields := []string{ahead.takeWord()}
	for *c = ahead; len(fields) < 6; *c = ahead {
		field := ahead.takeWord()
		if !fitsFEN(len(fields), field) {
			break
		}
		fields = append(fields, field)
	}
	return strings.Join(fields, " "), true
}

func fitsFEN(index int, field string) bool {
	switch index {
	case 1:
		return len(field) == 1 && isLetter(rune(field[0]))
	case 2, 3:
		return field == "-"
	}
	return field != "" && strings.Trim(field, "0123456789") == ""
}

// takeSetUp consumes a bare FEN, or an engine's "position fen … moves". The
// FEN is empty for "position startpos".
func (c *cursor) takeSetUp() (fen string, ok bool) {
	ahead := *c
	ahead.acceptWord("position")
	if !ahead.acceptWord("startpos") {
		ahead.acceptWord("fen")
		if fen, ok = ahead.takeFEN(); !ok {
			return "", false
		}
	}
	ahead.acceptWord("moves")
	*c = ahead
	return fen, true
}
