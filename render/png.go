package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"runtime"
	"sync"
)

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
	e.file.Reset()
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: e}
	if err := encoder.Encode(&e.file, e.canvas); err != nil {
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

func (e *easel) Get() *png.EncoderBuffer        { return e.scratch }
func (e *easel) Put(scratch *png.EncoderBuffer) { e.scratch = scratch }
