// Package movetext reads what PGN and pasted text write alike: moves with their
// numbers and marks, comments, variations and results. What any other word means
// is left to the format.
package movetext

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"xiangqibot/engine/internal/notation"
	"xiangqibot/engine/record/internal/draft"
	"xiangqibot/engine/record/internal/input"
)

// A Scanner walks through a text, one game at a time.
type Scanner struct {
	Cursor
	*input.Lines
	Game *draft.Game
	// Fresh is set at the start of a line, and after a tag or a result. The format clears it.
	Fresh bool
	// Err is why the text has ended.
	Err error

	mayGoOn bool // the result just read may only have marked a move
	opened  int  // where the line's text began, or -1 once it has had a move or a bracket
}

// NewScanner returns a scanner that needs a Game before it reads.
func NewScanner(text io.Reader) *Scanner { return &Scanner{Lines: input.NewLines(text)} }

// More passes spaces and line ends, and reports whether any text is left.
func (s *Scanner) More() bool {
	for s.SkipSpaces(); s.AtEnd(); s.SkipSpaces() {
		if !s.nextLine() {
			return false
		}
	}
	if s.Fresh {
		s.opened = s.At
	}
	return true
}

func (s *Scanner) nextLine() bool {
	var text string
	if s.Err == nil {
		text, s.Err = s.Next()
	}
	s.Reset(text)
	s.Fresh, s.semicolon, s.inBrackets = true, mayPartMoves, false
	return s.Err == nil
}

// Read takes the next item into the main line. If the item is a word, Read returns it and does not consume it.
func (s *Scanner) Read() (word string) { return s.read(&s.Game.Main, 0) }

// BackToLineStart goes back over the number or the bullet before a word, and
// reports true, if the line has had nothing else.
func (s *Scanner) BackToLineStart() bool {
	if s.opened < 0 {
		return false
	}
	s.At, s.Game.Main.Number, s.Game.Main.Elided = s.opened, 0, false
	return true
}

func (s *Scanner) read(line *draft.Line, depth int) (word string) {
	g, start := s.Game, s.At
	switch s.Peek(0) {
	case '{':
		if text := s.takeComment(); text != "" {
			g.AddComment(line, text)
		}
		s.Fresh, s.opened = !g.Begun(), -1
		return ""
	case '(':
		s.readBracket(line, depth)
		s.Fresh, s.opened, s.inBrackets = !g.Begun(), -1, depth > 0
		return ""
	}
	if g.TagCount > 0 {
		s.semicolon = startsComment
	}
	switch t := s.nextToken(); t.kind {
	case moveToken:
		if depth > 0 {
			if g.VariationMoves++; g.VariationMoves > draft.MaxVariationMoves {
				line.Fail(&draft.Fault{Line: s.Number, Text: string(t.text), Err: draft.ErrTooManyVariations})
			}
		}
		line.Add(t.move(s.Number))
		s.opened = -1
	case numberToken:
		line.Number, line.Elided = t.roundNumber()
	case dotsToken:
		s.SkipSpaces()
		line.Elided = line.Number != 0 || len(line.Moves) == 0 && notation.Fold(t.text[0]) != '-' && s.AtMove()
	case markToken:
		line.AddMark(parseMark(draft.Fold(string(t.text))))
	case commentToken:
		g.AddComment(line, strings.TrimPrefix(string(t.text), " "))
	case resultToken:
		if depth == 0 {
			s.readResult(t)
		}
	case wordToken:
		s.At = start
		return string(t.text)
	}
	return ""
}

// StartLine makes the line start here, after a header or a title.
func (s *Scanner) StartLine() { s.opened = s.At }

// ReadLoneMove reads a line that is one move just as when it is typed, with any spaces inside it.
func (s *Scanner) ReadLoneMove() bool {
	holds := s.Survey()
	if holds.Moves > 1 {
		return false
	}
	line := s.UpTo(holds.End)
	readings := notation.Read(string(line.Rest()))
	// The ranks of an algebraic move are numbered as the rest of the record has them.
	if !readings.Found() || s.atSpacedNumber() || readings.InWords() && AlgebraicShape.MatchString(s.Ahead(s.Span(IsAlphanumeric))) {
		return false
	}
	n := len(line.Rest())
	for strings.ContainsRune("!? ", s.Peek(n-1)) { // its marks are left to be read as tokens
		n--
	}
	t := token{kind: moveToken, text: s.Take(n), readings: readings}
	s.Game.Main.Add(t.move(s.Number))
	s.opened = -1
	return true
}

// Refuse consumes a word as a move that cannot be read.
func (s *Scanner) Refuse(line *draft.Line) {
	if t := s.nextToken(); line.Fault == nil {
		line.Fault = draft.Unreadable(s.Number, string(t.text))
	}
	s.opened = -1
}

func (s *Scanner) readResult(t token) {
	g, result := s.Game, draft.ResultMark(string(t.text))
	switch s.SkipSpaces(); {
	case result == draft.Unfinished && s.AtMove(): // the star is a bullet, or marks a move that has a comment
	case inWords(t) && !g.Begun():
		if s.AtEnd() {
			g.Result = cmp.Or(g.Result, result) // 红先胜 above a composition
		}
	case g.Exists():
		g.Closed, g.Closing, s.Fresh = true, result, true
		s.mayGoOn = result == draft.Unfinished || inWords(t)
	}
}

func inWords(t token) bool { return t.text[0] >= '一' && t.text[0] <= '\u9fff' }

// ReadTrailer passes what follows a result, which is often an advertisement, and
// keeps only its comments. It ends at a tag, or at a line that startsGame. It
// reports false if a later round follows a * or a 红胜, which then only marked a move.
func (s *Scanner) ReadTrailer(startsGame func() bool) (ended bool) {
	for s.More() && !s.AtTag() {
		if s.Peek(0) == '{' {
			s.Read()
			continue
		}
		if s.mayGoOn {
			s.mayGoOn = false
			if line := s.Survey(); line.Number > 1 && line.OnlyMoves() {
				s.Game.Closed, s.Game.Closing = false, ""
				return false
			}
		}
		if s.Fresh && startsGame() {
			break
		}
		s.Fresh, s.At = false, s.At+1
		s.skip(func(r rune) bool { return r != '{' && r != '[' })
	}
	s.mayGoOn = false
	return true
}

// takeComment consumes a comment in braces, over any number of lines.
func (s *Scanner) takeComment() string {
	opened, ascii := s.Number, s.Take(1)[0] == '{'
	var text []rune
	for quotesTags := false; ; text = append(text, '\n') {
		// A full-width brace is only text inside an ASCII comment.
		rest := s.Rest()
		if ascii {
			rest = s.written[s.At:]
		}
		if n := slices.Index(rest, '}'); n >= 0 {
			return strings.TrimSpace(string(append(text, s.Take(n + 1)[:n]...)))
		}
		text = append(text, s.Take(len(rest))...)
		more := s.nextLine()
		if more && !quotesTags && s.startsWithTag() {
			quotesTags = s.closesFirst()
			more = quotesTags
		}
		if !more {
			s.neverCloses(opened, "comment", "{")
			return ""
		}
	}
}

func (c Cursor) startsWithTag() bool {
	c.SkipSpaces()
	return c.AtTag()
}

// closesFirst reports whether the next brace is a closing one. A tag before it
// is then quoted by a comment, and does not start the next game.
func (s *Scanner) closesFirst() bool {
	const reach = 64 << 10
	line, more := string(s.Rest()), true
	for i, seen := 0, 0; more && seen < reach; i++ {
		if at := strings.IndexAny(line, "{}"); at >= 0 {
			return line[at] == '}'
		}
		seen += len(line) + 1
		line, more = s.Coming(i)
	}
	return false
}

// neverCloses fails the game for an open bracket, unless that comes after the result and so hides no move.
func (s *Scanner) neverCloses(line int, what, bracket string) {
	if !s.Game.Closed {
		s.Game.Main.Fail(&draft.Fault{Line: line, Text: bracket, Err: draft.Damaged("a %s opens with %s and never closes", what, bracket)})
	}
}

// readBracket reads a variation, or a remark such as (好棋). Moves that have no
// move before them to replace are a remark too.
func (s *Scanner) readBracket(line *draft.Line, depth int) {
	g, opened := s.Game, s.Number
	s.At++
	isNumber := s.Peek(s.Span(IsDigit)) == ')' // (2)
	holdsMoves := s.startsVariation()
	if holdsMoves && depth < draft.MaxNesting && (len(line.Moves) > 0 || line.Fault != nil) {
		s.readVariation(line, depth+1)
		return
	}
	text := s.takeRemark(opened, depth+1)
	if mark := marksBySign[draft.Fold(text)]; mark != 0 {
		line.AddMark(mark)
	} else if text != "" && !isNumber && (holdsMoves || g.Begun()) { // before that it is part of a title
		g.AddRemark(line, text)
	}
}

// startsVariation reports whether what follows a ( is meant as moves: it starts
// with a round, or it has no words but mistyped moves.
func (c Cursor) startsVariation() bool {
	c.inBrackets, c.semicolon = true, startsComment
	if opening := c.SurveyWithin(len("123... C2=5 ")); opening.Number != 0 && opening.Lead > 0 {
		return true
	}
	inside := c.Survey()
	return inside.Number != 0 && inside.Lead > 0 || inside.Words == 0 && (inside.Lead > 0 || c.Peek(inside.End-c.At) != ')')
}

// takeRemark consumes text up to the bracket that closes at some depth.
func (s *Scanner) takeRemark(opened, depth int) string {
	var text []rune
	for open := 1; ; {
		switch s.Peek(0) {
		case 0:
			if text = append(text, '\n'); s.nextLine() && !s.startsWithTag() {
				continue
			}
			s.neverCloses(opened, "variation", "(")
			return ""
		case '{':
			text = append(text, []rune(s.takeComment())...)
			continue
		case '(':
			open++
		case ')':
			open--
		}
		if depth+open-1 > draft.MaxNesting {
			s.Game.Main.Fail(&draft.Fault{Line: s.Number, Text: "(", Err: draft.ErrTooDeep})
		}
		if text = append(text, s.Take(1)...); open == 0 {
			return strings.TrimSpace(string(text[:len(text)-1]))
		}
	}
}

// readVariation hangs a variation on the last move of a line. Words after its moves are a comment on them.
func (s *Scanner) readVariation(line *draft.Line, depth int) {
	g, opened, variation := s.Game, s.Number, &draft.Line{}
	for closed := false; !closed; {
		if !s.More() || s.AtTag() {
			s.neverCloses(opened, "variation", "(")
			return
		}
		s.inBrackets, s.semicolon = true, startsComment
		if closed = s.Accept(")"); closed {
			break
		}
		switch word := s.read(variation, depth); {
		case word == "":
		case Garbled(word) || variation.Number != 0:
			s.Refuse(variation)
		default:
			g.AddComment(variation, s.takeRemark(opened, depth))
			closed = true
		}
	}
	if variation.End(); len(variation.Moves) == 0 && variation.Fault == nil {
		for _, text := range variation.Intro {
			g.AddComment(line, text)
		}
		return
	}
	// Past the limit a few more are kept, for the notices that they give.
	if last := line.Last(); last != nil && g.VariationMoves <= draft.MaxVariationMoves+draft.MaxNotices {
		last.Variations = append(last.Variations, variation)
	}
	if len(variation.Moves) == 0 {
		g.VariationMoves++
	}
}
