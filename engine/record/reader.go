package record

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"xiangqibot/engine"
)

// ReadOptions adjusts a Reader. The zero value is the usual choice.
type ReadOptions struct {
	// Start is where games begin that give no position of their own; nil is
	// the usual start. With it, an empty input is a game without moves.
	Start *engine.Position
}

func (o ReadOptions) start() engine.Position {
	if o.Start != nil {
		return *o.Start
	}
	return engine.Start()
}

// A parser reads the games of one format. It returns io.EOF after the last.
type parser interface {
	next() (*Record, error)
}

// Reader reads the games of an input one at a time, and holds only one.
type Reader struct {
	input  io.Reader
	opts   ReadOptions
	parser parser
	games  int
	done   bool
}

// NewReader returns a Reader. Nothing is read before the first Next.
func NewReader(r io.Reader, opts ReadOptions) *Reader {
	return &Reader{input: r, opts: opts}
}

// Next returns the next game, and io.EOF after the last. A bad game gives an
// [*Error], and the next call goes on to the game after it. Any other error ends
// the input: the next call gives io.EOF.
func (r *Reader) Next() (*Record, error) {
	if r.done {
		return nil, io.EOF
	}
	record, err := r.parse()
	var badGame *Error
	switch {
	case errors.Is(err, io.EOF) && r.games == 0:
		record, err = nil, ErrNoGame
	case errors.As(err, &badGame):
		r.games++
		badGame.Game = r.games
	case err == nil:
		r.games++
	}
	if r.games > maxGames {
		record, badGame, err = nil, nil, tooLarge(maxGames, "games in one input")
	}
	r.done = err != nil && badGame == nil
	return record, err
}

func (r *Reader) parse() (*Record, error) {
	if r.parser == nil {
		var err error
		if r.parser, err = chooseParser(r.input, r.opts); err != nil {
			return nil, err
		}
	}
	return r.parser.next()
}

// chooseParser tells the format from the start of the input.
func chooseParser(input io.Reader, opts ReadOptions) (parser, error) {
	if file, ok := input.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
			return nil, errInputTooLarge
		}
	}
	head, input, err := peek(&cappedReader{input, maxBytes}, xqfHeaderSize)
	if err != nil {
		return nil, err
	}
	if isXQF(head) {
		return &xqfParser{input: input}, nil
	}
	head, text, err := peek(newDecoder(input, head), maxGameBytes)
	if err != nil {
		return nil, err
	}
	lines := newLineReader(text)
	switch {
	case isJSON(head):
		return &jsonParser{lines: lines, opts: opts}, nil
	case isDhtmlXQ(head):
		return &dhtmlParser{lines: lines, opts: opts}, nil
	}
	return &textParser{lines: lines, opts: opts}, nil
}

// peek returns up to size bytes, and a reader that still starts with them.
func peek(r io.Reader, size int64) (head []byte, whole io.Reader, err error) {
	head, err = io.ReadAll(io.LimitReader(r, size))
	if int64(len(head)) < size {
		// The input has ended, and a terminal would wait if it were asked again.
		return head, bytes.NewReader(head), err
	}
	return head, io.MultiReader(bytes.NewReader(head), r), err
}

var errInputTooLarge = tooLarge(maxBytes>>30, "GiB of input")

// cappedReader fails, where io.LimitReader would end as if all were well.
type cappedReader struct {
	input io.Reader
	left  int
}

func (c *cappedReader) Read(p []byte) (int, error) {
	n, err := c.input.Read(p)
	if c.left -= n; c.left < 0 {
		return 0, errInputTooLarge
	}
	return n, err
}
