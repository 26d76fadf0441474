package record

import (
	"bytes"
	"slices"
)

// An aside is the comment or the variations that a textParser is inside.
type aside struct {
	comment    rune // the brace that opened it, as written; 0 outside a comment
	quotesTags bool // the comment is known to close after the tags in it
	variations int
	line       int // where the outermost opened
}

func (a aside) open() bool { return a.comment != 0 || a.variations > 0 }

// skipAside consumes one character of a comment or a variation, or the bracket
// that opens one.
func (p *textParser) skipAside() {
	c, a := &p.line, &p.aside
	if !a.open() {
		a.line = p.lines.number
	}
	r := c.peek(0)
	switch written := c.take(1)[0]; {
	case a.comment != 0:
		// A full-width brace is only text inside an ASCII comment.
		if written == '}' || r == '}' && a.comment != '{' {
			a.comment, a.quotesTags = 0, false
		}
	case written == ';':
		c.skipLine()
	case r == '{':
		a.comment = written
	case r == ')':
		a.variations--
	case r == '(':
		if a.variations++; a.variations == maxNesting+1 {
			p.draft.fail(p.lines.number, "(", tooLarge(maxNesting, "variations inside each other"))
		}
	}
}

// asideOverruns reports whether the line starts the next game, although a
// comment or a variation is open. A comment may quote tags, if it then closes.
func (p *textParser) asideOverruns() bool {
	if p.aside.quotesTags || !p.line.atTag() {
		return false
	}
	if p.aside.comment == 0 {
		return true
	}
	if i := slices.IndexFunc(p.line.rest(), func(r rune) bool { return r == '{' || r == '}' }); i >= 0 {
		p.aside.quotesTags = p.line.peek(i) == '}'
	} else {
		ahead := p.lines.ahead()
		i := bytes.IndexAny(ahead[:min(len(ahead), chunkSize)], "{}")
		p.aside.quotesTags = i >= 0 && ahead[i] == '}'
	}
	return !p.aside.quotesTags
}

// abandonAside gives up on a comment or a variation that never closes. After
// the result that loses no move.
func (p *textParser) abandonAside() {
	if p.aside.open() && !p.draft.closed {
		bracket, what := "(", "variation"
		if p.aside.comment != 0 {
			bracket, what = "{", "comment"
		}
		p.draft.fail(p.aside.line, bracket, damaged("a %s opens with %s and never closes", what, bracket))
	}
	p.aside = aside{}
}
