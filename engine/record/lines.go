package record

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"xiangqibot/engine/internal/notation"
)

var errGameTooLarge = tooLarge(maxGameBytes>>20, "MiB of text for one game, or on one line")

// lineReader splits text at LF, CRLF or CR, and limits what one game may take.
type lineReader struct {
	input  io.Reader
	buffer []byte
	unread []byte // the end of buffer
	err    error  // what follows unread
	number int    // of the last line returned
	spent  int    // bytes since startGame
}

func newLineReader(input io.Reader) *lineReader { return &lineReader{input: input} }

func (l *lineReader) startGame() { l.spent = 0 }

// next returns a line without its ending, or io.EOF.
func (l *lineReader) next() (string, error) {
	end := 0
	for {
		for end < len(l.unread) && l.unread[end] != '\n' && l.unread[end] != '\r' {
			end++
		}
		if l.spent+end > maxGameBytes {
			return "", errGameTooLarge
		}
		// A CR is not known to end the line until the byte after it has come.
		if end+1 < len(l.unread) || l.err != nil {
			break
		}
		l.fill()
	}
	if len(l.unread) == 0 || end == len(l.unread) && !errors.Is(l.err, io.EOF) {
		return "", l.err
	}
	line, taken := string(l.unread[:end]), min(end+1, len(l.unread))
	if bytes.HasPrefix(l.unread[end:], []byte("\r\n")) {
		taken++
	}
	l.unread = l.unread[taken:]
	l.spent += taken
	l.number++
	return line, nil
}

// ahead returns the text after the last line: a chunk of it at least, unless
// the input ends sooner.
func (l *lineReader) ahead() []byte {
	for len(l.unread) < chunkSize && l.err == nil {
		l.fill()
	}
	return l.unread
}

func (l *lineReader) fill() {
	if len(l.unread) == cap(l.unread) {
		// Growing with the line keeps a long one from being copied over and over.
		l.buffer = slices.Grow(append(l.buffer[:0], l.unread...), max(len(l.unread), 4<<10))
		l.unread = l.buffer
	}
	var n int
	n, l.err = l.input.Read(l.unread[len(l.unread):cap(l.unread)])
	l.unread = l.unread[:len(l.unread)+n]
}

// fold gives text its plain forms, one character for each.
func fold(text string) string { return strings.Map(notation.Fold, text) }

// excerpt keeps a piece of the input to a length that suits a message.
func excerpt(text []rune) string {
	const longest = 40
	if len(text) > longest {
		return string(text[:longest]) + "…"
	}
	return string(text)
}
