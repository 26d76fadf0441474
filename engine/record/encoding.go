package record

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

const chunkSize = 64 << 10

var utf8BOM = []byte("\ufeff")

// newDecoder returns the input as UTF-8. head is how the input starts.
func newDecoder(input io.Reader, head []byte) io.Reader {
	if order, ok := utf16Order(head); ok {
		return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(input)
	}
	if bytes.HasPrefix(head, utf8BOM) {
		return unicode.UTF8BOM.NewDecoder().Reader(input)
	}
	return &guessingDecoder{input: bufio.NewReader(input)}
}

// utf16Order recognises UTF-16 by its BOM or, without one, by the zero bytes
// of its digits and spaces, which no other text has.
func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// 一 is U+4E00, so a few zeros fall on the wrong side.
	littleEndian, bigEndian := zeros[1] > 2*zeros[0], zeros[0] > 2*zeros[1]
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	}
	order = unicode.LittleEndian
	if bigEndian {
		order = unicode.BigEndian
	}
	return order, (littleEndian || bigEndian) && zeros[0]+zeros[1] > max(2, len(head)/16)
}

// guessingDecoder decodes a chunk at a time, because the first Chinese
// character of a collection may come long after its start.
type guessingDecoder struct {
	input   *bufio.Reader
	settled encoding.Encoding // the encoding in which moves were last seen
	raw     bytes.Buffer
	decoded []byte // not yet handed out
	err     error
}

func (d *guessingDecoder) Read(p []byte) (int, error) {
	for len(d.decoded) == 0 {
		if d.err != nil {
			return 0, d.err
		}
		d.err = d.readChunk()
		d.decoded = d.decode(d.raw.Bytes())
	}
	n := copy(p, d.decoded)
	d.decoded = d.decoded[n:]
	return n, nil
}

// readChunk ends a chunk on a byte below '0', which is a whole character in
// all three encodings.
func (d *guessingDecoder) readChunk() error {
	d.raw.Reset()
	_, err := io.CopyN(&d.raw, d.input, chunkSize)
	for err == nil && d.raw.Bytes()[d.raw.Len()-1] >= '0' {
		if d.raw.Len() > maxGameBytes {
			return errGameTooLarge
		}
		var b byte
		if b, err = d.input.ReadByte(); err == nil {
			d.raw.WriteByte(b)
		}
	}
	return err
}

func (d *guessingDecoder) decode(raw []byte) (text []byte) {
	valid, movesInUTF8 := utf8.Valid(raw), countAny(raw, directions) > 0
	switch {
	case valid && (movesInUTF8 || d.settled == nil || d.settled == unicode.UTF8):
		return raw
	case !movesInUTF8:
		return d.guess(raw)
	}
	// A stray byte, or the seam of two files joined without a thought for encodings.
	for line := range bytes.Lines(raw) {
		if !utf8.Valid(line) {
			line = d.guess(line)
		}
		text = append(text, line...)
	}
	return text
}

func (d *guessingDecoder) guess(raw []byte) []byte {
	if d.settled != nil {
		if text := decodeAs(d.settled, raw); !bytes.Contains(text, replacement) {
			return text
		}
	}
	var best []byte
	var bestScore []int
	// Ties go to the first. UTF-8 takes part for files with one stray byte.
	for _, candidate := range []encoding.Encoding{d.settled, simplifiedchinese.GB18030, traditionalchinese.Big5, unicode.UTF8} {
		if candidate == nil {
			continue
		}
		text := decodeAs(candidate, raw)
		if score := plausibility(text); slices.Compare(score, bestScore) > 0 {
			best, bestScore = text, score
			if score[0] > 0 {
				d.settled = candidate
			}
		}
	}
	return best
}

const (
	directions = "进進退平"
	// commonInHeaders decides where the moves are not Chinese: words of
	// results and events, and frequent surnames.
	commonInHeaders = "红紅黑胜勝负負和棋象局赛賽杯盃年国國先王李张張刘劉陈陳杨楊黄黃赵趙吴吳许許吕呂胡林"
)

var replacement = []byte(string(utf8.RuneError))

// plausibility scores a decoding, weightiest evidence first. Errors come last
// because Big5 mostly decodes as GB18030 without one, to nonsense.
func plausibility(text []byte) []int {
	return []int{countAny(text, directions), countAny(text, commonInHeaders), -bytes.Count(text, replacement)}
}

func countAny(text []byte, characters string) (count int) {
	for _, r := range characters {
		count += bytes.Count(text, []byte(string(r)))
	}
	return count
}

func decodeAs(e encoding.Encoding, raw []byte) []byte {
	// These decoders never fail: they write U+FFFD for what they cannot read.
	text, _ := e.NewDecoder().Bytes(raw)
	return text
}
