package record

import (
	"bytes"
	"encoding/binary"
	"io"

	"golang.org/x/text/encoding/simplifiedchinese"

	"xiangqibot/engine"
)

// The layout of an XQF header.
const (
	xqfHeaderSize = 1024

	xqfVersion    = 2
	xqfKeyMask    = 3
	xqfKeysOr     = 8
	xqfKeysSeed   = 12
	xqfPieces     = 16
	xqfFirstMover = 50
	xqfResult     = 51
)

// xqfTexts are the header's strings, each in a slot that starts with its length.
var xqfTexts = []struct {
	name         string
	offset, size int
}{{"title", 80, 64}, {"event", 208, 64}, {"date", 272, 16}, {"place", 288, 16}, {"red", 304, 16}, {"black", 320, 16}}

// The versions at which the format changes.
const (
	xqfLastPlain    = 10
	xqfFirstRotated = 12
	xqfLastKnown    = 18
)

// isXQF asks for a zero byte too, so that a text may start with "XQ".
func isXQF(head []byte) bool {
	return bytes.HasPrefix(head, []byte("XQ")) && bytes.IndexByte(head, 0) >= 0
}

// xqfParser reads the one game of a 象棋演播室 file.
type xqfParser struct {
	input io.Reader
	done  bool
}

func (p *xqfParser) next() (*Record, error) {
	if p.done {
		return nil, io.EOF
	}
	p.done = true
	data, err := io.ReadAll(io.LimitReader(p.input, maxGameBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxGameBytes:
		return nil, tooLarge(maxGameBytes>>20, "MiB for an XQF file")
	case len(data) < xqfHeaderSize:
		return nil, &Error{Err: damaged("the XQF file ends inside its header, after %d of %d bytes", len(data), xqfHeaderSize)}
	case data[xqfVersion] > xqfLastKnown:
		return nil, &Error{Err: damaged("XQF version %d is not known; the last known is %d", data[xqfVersion], xqfLastKnown)}
	}
	return newXQFFile(data).record()
}

// xqfFile is a file with its records unscrambled, and the keys that remain.
type xqfFile struct {
	header, records          []byte
	scrambled                bool
	pieceKey, fromKey, toKey byte
	commentKey               int64
}

func newXQFFile(data []byte) *xqfFile {
	f := &xqfFile{header: data[:xqfHeaderSize], records: data[xqfHeaderSize:], scrambled: data[xqfVersion] > xqfLastPlain}
	if !f.scrambled {
		return f
	}
	seed, or, mask := data[xqfKeysSeed:], data[xqfKeysOr:], data[xqfKeyMask]
	stir := func(x byte) byte { return 54*x*x + 221 }
	f.pieceKey = stir(seed[1]) * seed[1]
	f.fromKey = stir(seed[2]) * f.pieceKey
	f.toKey = stir(seed[3]) * f.fromKey
	f.commentKey = int64(binary.BigEndian.Uint16(seed))%32000 + 767
	for i := range f.records {
		f.records[i] -= xqfKeyText[i%len(xqfKeyText)] & (seed[i%4]&mask | or[i%4])
	}
	return f
}

// xqfKeyText is the format's key stream, before the file's keys mask it.
const xqfKeyText = "[(C) Copyright Mr. Dong Shiwei.]"

func (f *xqfFile) record() (*Record, error) {
	board, err := f.board()
	if err != nil {
		return nil, err
	}
	moves, whole := f.mainLine()
	named := engine.Red
	if f.header[xqfFirstMover] == 1 {
		named = engine.Black
	}
	start, err := startFor(board, moves, named)
	if err != nil {
		return nil, err
	}
	record := f.texts()
	record.Game = engine.NewGame(start)
	if err := record.playAll(moves); err != nil {
		return nil, err
	}
	if !whole {
		return nil, record.failAtNextPly(0, "", damaged("the XQF file ends inside its moves"))
	}
	return record, nil
}

func (f *xqfFile) texts() *Record {
	var d draft
	for _, text := range xqfTexts {
		slot := f.header[text.offset : text.offset+text.size]
		value, _, _ := bytes.Cut(slot[1:min(1+int(slot[0]), len(slot))], []byte{0})
		// A full slot may end in half a character.
		d.set(text.name, string(bytes.TrimSuffix(decodeAs(simplifiedchinese.GB18030, value), replacement)), 0)
	}
	d.Result = map[byte]string{1: redWins, 2: blackWins, 3: drawn}[f.header[xqfResult]]
	return d.header()
}

func (f *xqfFile) board() (fen string, err error) {
	var pieces setUp
	for n := range len(pieceOrder) {
		file, rank := xqfPoint(f.header[xqfPieces+n] - f.pieceKey)
		if f.header[xqfVersion] >= xqfFirstRotated {
			n = (n + int(f.pieceKey) + 1) % len(pieceOrder)
		}
		if err := pieces.put(n, file, rank); err != nil {
			return "", err
		}
	}
	return pieces.boardFEN(), nil
}

func xqfPoint(b byte) (file, rank int) { return int(b / 10), int(b % 10) }

// mainLine reads records up to the first with no next move: they are stored
// depth first, and the first is no move.
func (f *xqfFile) mainLine() (moves []engine.Move, whole bool) {
	const recordSize, fromOffset, toOffset = 4, 24, 32
	rest := f.records
	for n, more := 0, true; more && n <= maxPlies+1; n++ {
		if len(rest) < recordSize {
			// Some files without moves promise one, and end.
			return moves, len(rest) == 0 && len(moves) == 0
		}
		if n > 0 {
			moves = append(moves, engine.Move{
				From: engine.NewSquare(xqfPoint(rest[0] - fromOffset - f.fromKey)),
				To:   engine.NewSquare(xqfPoint(rest[1] - toOffset - f.toKey)),
			})
		}
		var commented bool
		more, commented = f.flags(rest[2])
		if rest = rest[recordSize:]; commented {
			if rest, whole = f.skipComment(rest); !whole {
				return moves, false
			}
		}
	}
	return moves, true
}

func (f *xqfFile) flags(b byte) (more, commented bool) {
	if f.scrambled {
		return b&0x80 != 0, b&0x20 != 0
	}
	return b&0xf0 != 0, true
}

func (f *xqfFile) skipComment(data []byte) (rest []byte, ok bool) {
	const lengthSize = 4
	if len(data) < lengthSize {
		return nil, false
	}
	length := int64(binary.LittleEndian.Uint32(data)) - f.commentKey
	if length < 0 || length > int64(len(data)-lengthSize) {
		return nil, false
	}
	return data[lengthSize+length:], true
}
