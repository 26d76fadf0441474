package record

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/notation"
)

// textParser reads PGN, WXF files and pasted lists, which shade into each
// other. It passes over prose before a game's moves and after its result.
// Between the two, whatever it cannot read is a fault.
type textParser struct {
	lines *lineReader
	opts  ReadOptions
	line  cursor
	fresh bool // the cursor is where a header or a title may start
	draft draft
	aside aside

	wxfFile    bool   // a FORMAT line has been seen
	firstProse string // quoted if no game turns up
	games      int
}

// An aside is the comment or the variations that the parser is inside.
type aside struct {
	comment    bool
	quotesTags bool // the comment is known to close after the tags in it
	variations int
	line       int // where the outermost opened
}

func (a aside) open() bool { return a.comment || a.variations > 0 }

func (p *textParser) next() (*Record, error) {
	p.draft = draft{moves: p.draft.moves[:0]}
	p.lines.startGame()
	err := p.gather()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if p.games++; !p.draft.exists() {
		switch {
		case p.games > 1:
			return nil, io.EOF
		case p.firstProse != "":
			return nil, fmt.Errorf("%w: %w", ErrNoGame, unreadable(p.firstProse))
		case p.opts.Start == nil:
			return nil, io.EOF
		}
	}
	return p.draft.finish(p.opts)
}

func unreadable(text string) error {
	return &engine.MoveError{Problem: engine.Unreadable, Text: text}
}

// gather fills the draft, up to the start of the next game or the input's end.
func (p *textParser) gather() error {
	for {
		for p.line.atEnd() {
			text, err := p.lines.next()
			if err != nil {
				p.abandonAside()
				return err
			}
			p.line.reset(text)
			p.line.skip(isSpace)
			p.fresh = true
		}
		if p.fresh && p.aside.open() && p.asideOverruns() {
			p.abandonAside()
		}
		if !p.step() {
			return nil
		}
	}
}

// step consumes something, or reports false where the next game starts.
func (p *textParser) step() bool {
	c := &p.line
	switch {
	case p.aside.open():
		p.skipAside()
		// A title may go on after its brackets.
		c.skip(isSpace)
		p.fresh = !p.aside.open() && !p.draft.begun()
		return true
	case c.peek(0) == '[' && c.atTag():
		return p.readTag()
	case p.fresh:
		return p.startLine()
	case p.readBracket():
	case p.draft.closed:
		c.at++
		c.skip(func(r rune) bool { return r != '{' && r != '[' })
	default:
		p.readToken()
	}
	return true
}

func (p *textParser) readTag() bool {
	d, ahead := &p.draft, p.line
	name, _ := ahead.takeTagName()
	if d.begun() || d.tags > 1 && name == d.firstTag || name == "fen" && d.fen != "" {
		return false
	}
	value, ok := ahead.takeTagValue()
	if !ok {
		ahead.skipLine()
		if text := excerpt(p.line.written[p.line.at:]); d.brokenTag == nil {
			d.brokenTag = &Error{Line: p.lines.number, Text: text, Err: damaged(`the tag %q does not end with "]`, text)}
		}
	}
	d.set(name, value, p.lines.number)
	d.firstTag = cmp.Or(d.firstTag, name)
	d.tags++
	ahead.skip(isSpace)
	p.line, p.fresh = ahead, true
	return true
}

// startLine deals with what is known by a whole line, and leaves the rest to
// be read token by token.
func (p *textParser) startLine() bool {
	c, d := &p.line, &p.draft
	ahead := *c
	if fen, ok := ahead.takeSetUp(); ok {
		if d.begun() || d.fen != "" {
			return false
		}
		d.set("fen", cmp.Or(fen, engine.Start().FEN()), p.lines.number)
		*c, p.fresh = ahead, false
		return true
	}
	if unicode.IsLetter(c.peek(0)) && !p.readLabel() {
		return false
	}
	switch {
	case c.peek(0) == '%':
		c.skipLine()
	case d.closed && c.opensList():
		return false
	case !d.begun() && !c.atEnd():
		p.readOpeningLine()
	}
	p.fresh = false
	return true
}

// readLabel consumes a header line such as "RESULT 0-1", if this is one. It
// reports false if the line belongs to the next game.
func (p *textParser) readLabel() bool {
	d, ahead := &p.draft, p.line
	name, ok := ahead.takeLabel(p.wxfFile)
	if !ok {
		return true
	}
	value := ahead.take(len(ahead.rest()))
	isResult, isFEN := name == "result" || name == "结果", name == "fen" || name == "局面"
	switch {
	case d.begun() && isResult:
		d.close(parseResult(string(value)))
	case d.begun() && !d.closed && !isFEN && name != d.firstLabel:
		return true // among the moves it is a fault like any other word
	case d.begun() || isFEN && d.fen != "":
		return false
	case isFEN:
		ahead = p.line
		ahead.takeLabel(p.wxfFile)
		if fen, ok := ahead.takeSetUp(); ok {
			d.set(name, fen, p.lines.number)
			break
		}
		ahead.skipLine()
		fallthrough
	default:
		// WXF files follow a name with ;rating;club;
		text, _, _ := strings.Cut(string(value), ";")
		d.set(name, text, p.lines.number)
	}
	d.firstLabel = cmp.Or(d.firstLabel, name)
	p.wxfFile = p.wxfFile || name == "format"
	p.line = ahead
	return true
}

// readOpeningLine looks at a line before the first move. It may be one typed
// move, a title, or moves after a caption such as 着法：
func (p *textParser) readOpeningLine() {
	c := &p.line
	opening := c.upToBracket()
	if readings := notation.Read(string(opening.rest())); readings.Found() {
		p.draft.addMove(&token{moveToken, trimSpace(c.take(len(opening.rest()))), readings}, p.lines.number)
		return
	}
	if colon := slices.Index(opening.rest(), ':'); colon > 0 && unicode.IsLetter(c.peek(colon-1)) && c.upTo(c.at+colon).isProse() {
		p.noteProse(c.take(colon + 1))
		opening.at = c.at
	}
	if opening.isProse() {
		p.noteProse(c.take(len(opening.rest())))
	}
}

// upToBracket cuts the line at the next comment, variation, tag or START{.
func (c cursor) upToBracket() cursor {
	ahead := c
	for ; !ahead.atEnd(); ahead.at++ {
		if probe := ahead; ahead.peek(0) == '{' || ahead.peek(0) == '(' || ahead.atTag() || probe.acceptStart() || probe.accept("}end") {
			break
		}
	}
	return c.upTo(ahead.at)
}

func (p *textParser) noteProse(text []rune) {
	p.firstProse = cmp.Or(p.firstProse, excerpt(trimSpace(text)))
}

func trimSpace(text []rune) []rune { return []rune(strings.TrimSpace(string(text))) }

// readBracket consumes what opens a comment or a variation, or what opens or
// closes the moves of a WXF file.
func (p *textParser) readBracket() bool {
	c := &p.line
	switch first := c.peek(0); {
	case first == '{':
		p.aside = aside{comment: true, line: p.lines.number}
		c.at++
	case first == '(' && !p.draft.closed:
		p.aside = aside{variations: 1, line: p.lines.number}
		c.at++
	case first == '}':
		if !c.accept("}end") {
			return false
		}
		p.draft.close("")
	default:
		return (first == 'S' || first == 's') && c.acceptStart()
	}
	return true
}

func (c *cursor) acceptStart() bool { return c.accept("start{") || c.accept("start {") }

func (p *textParser) readToken() {
	d := &p.draft
	switch t := p.line.nextToken(); t.kind {
	case moveToken, algebraicToken:
		d.addMove(&t, p.lines.number)
	case numberToken:
		d.numbered = true
	case resultToken:
		// With no game before it, a star is a bullet.
		if d.exists() || p.opts.Start != nil && p.line.atEnd() {
			d.close(parseResult(string(t.text)))
			p.line.skip(isSpace)
			p.fresh = true
		}
	case wordToken:
		text := excerpt(t.text)
		d.fail(p.lines.number, text, unreadable(text))
	}
}

func (p *textParser) skipAside() {
	c, a := &p.line, &p.aside
	if a.comment {
		a.comment = !c.skipPast('}')
		a.quotesTags = a.quotesTags && a.comment
		return
	}
	switch r := c.take(1)[0]; {
	case r == ';':
		c.skipLine()
	case notation.Fold(r) == '{':
		a.comment = true
	case notation.Fold(r) == ')':
		a.variations--
	case notation.Fold(r) == '(':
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
	if !p.aside.comment {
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
		if p.aside.comment {
			bracket, what = "{", "comment"
		}
		p.draft.fail(p.aside.line, bracket, damaged("a %s opens with %s and never closes", what, bracket))
	}
	p.aside = aside{}
}
