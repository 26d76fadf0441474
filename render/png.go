package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"runtime"
	"sync"
)

// largestBoard is the size in bytes past which a board is worth compressing slowly.
const largestBoard = 60_000

// PNG draws b, 900 pixels wide and 1020 high.
func PNG(b Board) ([]byte, error) {
	if err := b.validate(); err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	drawing <- struct{}{}
	defer func() { <-drawing }()
	e := easels.Get().(*easel)
	defer easels.Put(e)

	compose(e.canvas, b)
	err := e.encode(png.BestSpeed)
	if err == nil && e.file.Len() > largestBoard { // a full board with many arrows
		err = e.encode(png.DefaultCompression)
	}
	if err != nil {
		return nil, fmt.Errorf("render: %w", err)
	}
	return bytes.Clone(e.file.Bytes()), nil
}

// drawing admits one picture for each processor. More at once would finish no
// sooner, and a burst would take megabytes for each.
var drawing = make(chan struct{}, runtime.GOMAXPROCS(0))

// An easel is the memory that one board needs, kept for the next. It is the
// encoder's png.EncoderBufferPool, a pool of one.
type easel struct {
	canvas  *image.Paletted
	file    bytes.Buffer
	scratch *png.EncoderBuffer
}

var easels = sync.Pool{New: func() any { return &easel{canvas: newCanvas()} }}

func (e *easel) encode(level png.CompressionLevel) error {
	e.file.Reset()
	encoder := png.Encoder{CompressionLevel: level, BufferPool: e}
	return encoder.Encode(&e.file, e.canvas)
}

func (e *easel) Get() *png.EncoderBuffer        { return e.scratch }
func (e *easel) Put(scratch *png.EncoderBuffer) { e.scratch = scratch }
