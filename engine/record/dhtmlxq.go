package record

import (
	"bytes"
	"cmp"
	"errors"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"xiangqibot/engine"
)

var (
	// dhtmlMarker is a wrapper such as [DhtmlXQiFrame], or a field's tag.
	dhtmlMarker = regexp.MustCompile(`(?i)\[(/?)DhtmlXQ[a-z]*(?:_(\w+))?\]`)
	htmlTag     = regexp.MustCompile(`<[^<>]*>`)
	pgnTagStart = regexp.MustCompile(`\[\w+ +"`)
)

// isDhtmlXQ looks for a field anywhere but in a PGN tag, where it could be
// part of a player's name.
func isDhtmlXQ(head []byte) bool {
	for rest := head; ; {
		before, after, found := bytes.Cut(rest, []byte("["))
		if !found {
			return false
		}
		const field = "dhtmlxq_"
		if len(after) >= len(field) && bytes.EqualFold(after[:len(field)], []byte(field)) {
			upToField := head[:len(head)-len(rest)+len(before)]
			return !pgnTagStart.Match(upToField[bytes.LastIndexAny(upToField, "\r\n")+1:])
		}
		rest = after
	}
}

// dhtmlParser reads 东萍's fields out of whatever page or post holds them.
type dhtmlParser struct {
	lines *lineReader
	opts  ReadOptions
	rest  string // of the current line
}

// dhtmlFields holds the fields of one game by their names in lower case.
type dhtmlFields map[string]string

func (p *dhtmlParser) next() (*Record, error) {
	for {
		p.lines.startGame()
		fields, err := p.gather()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if fields.holdGame() {
			return fields.record(p.opts)
		}
		if err != nil {
			return nil, err
		}
	}
}

// gather reads fields up to a wrapper, or up to a field that comes again and
// so starts the next game. A field ends at the next marker of any kind,
// because closing tags are sometimes wrong.
func (p *dhtmlParser) gather() (dhtmlFields, error) {
	fields, open := dhtmlFields{}, ""
	var value strings.Builder
	defer func() { fields[open] = value.String() }()
	for {
		marker := dhtmlMarker.FindStringSubmatchIndex(p.rest)
		if marker == nil {
			value.WriteString(p.rest + " ")
			var err error
			if p.rest, err = p.lines.next(); err != nil {
				return fields, err
			}
			continue
		}
		value.WriteString(p.rest[:marker[0]])
		closes, name := marker[3] > marker[2], ""
		if marker[4] >= 0 {
			name = strings.ToLower(p.rest[marker[4]:marker[5]])
		}
		if _, again := fields[name]; (again || name == open) && !closes && slices.Contains(oncePerGame, name) {
			p.rest = p.rest[marker[0]:]
			return fields, nil
		}
		if p.rest = p.rest[marker[1]:]; name == "" {
			return fields, nil
		}
		fields[open] = value.String()
		value.Reset()
		if open = name; closes {
			open = ""
		}
	}
}

var oncePerGame = []string{"ver", "title", "binit", "fen", "movelist", "move_0_1_0"}

func (f dhtmlFields) holdGame() bool {
	_, hasMoveList := f["movelist"]
	return hasMoveList || f.digits("move_0_1_0")+f.digits("binit")+f.digits("fen") != ""
}

// digits returns a field without the spaces and line breaks that forums add.
func (f dhtmlFields) digits(name string) string {
	return strings.ReplaceAll(fold(html.UnescapeString(htmlTag.ReplaceAllString(f[name], ""))), " ", "")
}

func (f dhtmlFields) record(opts ReadOptions) (*Record, error) {
	var d draft
	// red and black come after redname and blackname, and so outrank them.
	for _, name := range []string{"title", "event", "place", "date", "redname", "blackname", "red", "black", "result"} {
		d.set(strings.TrimSuffix(name, "name"), html.UnescapeString(f[name]), 0)
	}
	moves, leftOver := dhtmlMoves(cmp.Or(f.digits("movelist"), f.digits("move_0_1_0")))
	start, err := f.start(moves, opts)
	if err != nil {
		return nil, err
	}
	record := d.header()
	record.Game = engine.NewGame(start)
	if err := record.playAll(moves); err != nil {
		return nil, err
	}
	if leftOver != "" {
		text := excerpt([]rune(leftOver))
		return nil, record.failAtNextPly(0, text, damaged("%q in the move list is unreadable: a move has four digits", text))
	}
	return record, nil
}

func (f dhtmlFields) start(moves []engine.Move, opts ReadOptions) (engine.Position, error) {
	if binit := f.digits("binit"); binit != "" && f.digits("fen") == "" {
		board, err := dhtmlBoard(binit)
		if err != nil {
			return engine.Position{}, err
		}
		return startFor(board, moves, engine.Red)
	}
	fen := cmp.Or(strings.TrimSpace(fold(f["fen"])), opts.start().FEN())
	given, err := engine.ParseFEN(fen)
	if refusal, ok := errors.AsType[*engine.FENError](err); ok && refusal.Fault != engine.WaitingInCheck {
		return given, &Error{Text: fen, Err: err}
	}
	board, _, _ := strings.Cut(fen, " ")
	start, startErr := startFor(board, moves, given.Turn())
	if err == nil && startErr == nil && start.Turn() == given.Turn() {
		return given, nil // with its counters
	}
	return start, startErr
}

func dhtmlBoard(binit string) (fen string, err error) {
	if len(binit) != 2*len(pieceOrder) || strings.Trim(binit, "0123456789") != "" {
		text := excerpt([]rune(binit))
		return "", &Error{Text: text, Err: damaged("binit needs 64 digits, and is %q", text)}
	}
	var pieces setUp
	for n := range len(pieceOrder) {
		file, rank := dhtmlPoint(binit[2*n:])
		if err := pieces.put(n, file, rank); err != nil {
			return "", err
		}
	}
	return pieces.boardFEN(), nil
}

// dhtmlPoint reads two digits; the second counts from Black's side.
func dhtmlPoint(digits string) (file, rank int) { return int(digits[0] - '0'), 9 - int(digits[1]-'0') }

// dhtmlMoves reads moves for as long as there are four digits.
func dhtmlMoves(list string) (moves []engine.Move, leftOver string) {
	for ; len(list) >= 4 && strings.Trim(list[:4], "0123456789") == ""; list = list[4:] {
		moves = append(moves, engine.Move{From: engine.NewSquare(dhtmlPoint(list)), To: engine.NewSquare(dhtmlPoint(list[2:]))})
	}
	return moves, list
}
