package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// How long a frame shows, in hundredths of a second.
const (
	moveDelay = 100
	endDelay  = 400
)

// An Animation describes a moving picture of a game.
type Animation struct {
	Frames []Board // one at least
}

// GIF draws a at the size of a PNG. It shows each frame for a second, rests on
// the last, and starts again.
func GIF(a Animation) ([]byte, error) {
	frames := a.Frames
	if len(frames) == 0 {
		return nil, errors.New("render: an animation needs at least one board")
	}
	for i, b := range frames {
		if err := b.validate(); err != nil {
			return nil, fmt.Errorf("render: frame %d: %w", i+1, err)
		}
	}
	f := newFilm()
	for i, b := range frames {
		delay := moveDelay
		if i == len(frames)-1 {
			delay = endDelay
		}
		if err := f.add(b, delay); err != nil {
			return nil, fmt.Errorf("render: frame %d: %w", i+1, err)
		}
	}
	return append(f.file, gifTrailer), nil
}

// image/gif wants every frame in memory at once, which for a long game is over
// 100 MB. So each frame is encoded as a file of its own, and the files are joined.
const (
	gifHeaderSize  = 13 + 3*256 // signature, screen descriptor and a full colour table
	gifLoopForever = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = 0x3B
	unchanged      = 255 // the transparent colour, through which the frame before shows
)

// A film is a GIF being written.
type film struct {
	file        []byte
	colours     color.Palette
	shown, next *image.Paletted
	frame       bytes.Buffer
}

func newFilm() *film {
	f := &film{colours: slices.Clone(boardPalette().colours), shown: newCanvas(), next: newCanvas()}
	for len(f.colours) < unchanged {
		f.colours = append(f.colours, color.Black)
	}
	f.colours = append(f.colours, color.Transparent)
	for i := range f.shown.Pix {
		f.shown.Pix[i] = unchanged // no board has this colour, so the first is written whole
	}
	return f
}

func (f *film) add(b Board, delay int) error {
	compose(f.next, b)
	patch := f.shown.SubImage(subtract(f.shown, f.next)).(*image.Paletted)
	patch.Palette = f.colours
	f.frame.Reset()
	err := gif.EncodeAll(&f.frame, &gif.GIF{
		Image:    []*image.Paletted{patch},
		Delay:    []int{delay},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{ColorModel: f.colours, Width: boardWidth, Height: boardHeight},
	})
	if err != nil {
		return err
	}
	encoded := f.frame.Bytes()
	if f.file == nil {
		f.file = slices.Concat(encoded[:gifHeaderSize], []byte(gifLoopForever))
	}
	f.file = append(f.file, encoded[gifHeaderSize:len(encoded)-1]...)
	f.shown, f.next = f.next, f.shown
	return nil
}

// subtract overwrites before with the pixels that differ in after, and makes
// the rest transparent. It returns the area that holds the differences.
func subtract(before, after *image.Paletted) image.Rectangle {
	var changed image.Rectangle
	clearRow := bytes.Repeat([]byte{unchanged}, boardWidth)
	for y := range boardHeight {
		was, is := before.Pix[y*boardWidth:][:boardWidth], after.Pix[y*boardWidth:][:boardWidth]
		if bytes.Equal(was, is) {
			copy(was, clearRow)
			continue
		}
		left, right := boardWidth, 0
		for x, colour := range is {
			if was[x] == colour {
				was[x] = unchanged
			} else {
				was[x] = colour
				left, right = min(left, x), x
			}
		}
		changed = changed.Union(image.Rect(left, y, right+1, y+1))
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1) // a frame cannot be empty
	}
	return changed
}
