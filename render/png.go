package render

import (
	"encoding/binary"
	"fmt"
	"hash/adler32"
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/flate"
)

// largestBoard is the size in bytes past which a board is worth compressing slowly.
const largestBoard = 60_000

// PNG draws b, 900 pixels wide and 1020 high. Each call under way takes about two megabytes.
func PNG(b Board) ([]byte, error) {
	if err := b.validate(); err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	layers := b.layers()
	file := frame(stripsOf(layers, flate.BestSpeed))
	if len(file) > largestBoard { // a full board with many arrows
		const thorough = 7
		file = frame(stripsOf(layers, thorough))
	}
	return file, nil
}

// head is all of a PNG that comes before its pixels.
var head = sync.OnceValue(func() []byte {
	const bitsPerPixel, indexedColour = 8, 3
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, boardWidth), boardHeight)
	var palette []byte
	for _, colour := range boardPalette().inks {
		palette = append(palette, colour.R, colour.G, colour.B)
	}
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, bitsPerPixel, indexedColour, 0, 0, 0))
	return appendChunk(file, "PLTE", palette)
})

// frame joins strips into a PNG itself, since image/png would compress every row
// afresh, and that is the largest cost of a busy bot.
func frame(strips [stripCount]strip) []byte {
	zlibHeader, lastBlock := []byte{0x78, 0x01}, []byte{0x03, 0x00}
	parts, size, checksum := [][]byte{zlibHeader}, len(head())+64, adler32.Checksum(nil)
	for _, s := range strips {
		parts, size, checksum = append(parts, s.packed), size+len(s.packed), s.after(checksum)
	}
	file := append(make([]byte, 0, size), head()...)
	file = appendChunk(file, "IDAT", append(parts, binary.BigEndian.AppendUint32(lastBlock, checksum))...)
	return appendChunk(file, "IEND")
}

func appendChunk(file []byte, kind string, parts ...[]byte) []byte {
	const lengthSize = 4
	start := len(file)
	file = append(append(file, make([]byte, lengthSize)...), kind...)
	for _, part := range parts {
		file = append(file, part...)
	}
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-lengthSize-len(kind)))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+lengthSize:]))
}
