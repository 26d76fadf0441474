// Package crop cuts the networks' inputs out of a picture, and says what their
// outputs mean. The reader and the trainer share it, so that both see alike.
package crop

import (
	"image"
	"image/draw"
	"math"
)

// mostPixels is the size that a larger picture is reduced to.
const mostPixels = 2_700_000

// A Picture is an opaque picture, and then the same at half the size, and so on.
type Picture []*image.RGBA

// NewPicture lays a picture on white, and reduces it.
func NewPicture(source image.Image) Picture {
	size := source.Bounds().Size()
	p := Picture{shrink(source, int(math.Ceil(math.Sqrt(float64(size.X*size.Y)/mostPixels))))}
	for last := p[0]; min(last.Rect.Dx(), last.Rect.Dy()) >= 64; last = p[len(p)-1] {
		p = append(p, shrink(last, 2))
	}
	return p
}

// Turned returns the picture a quarter of a turn round.
func (p Picture) Turned() (turned Picture) {
	for _, from := range p {
		to := image.NewRGBA(image.Rect(0, 0, from.Rect.Dy(), from.Rect.Dx()))
		for y := range to.Rect.Dy() {
			for x := range to.Rect.Dx() {
				*(*[4]uint8)(to.Pix[to.PixOffset(x, y):]) = [4]uint8(from.Pix[from.PixOffset(y, from.Rect.Dy()-1-x):])
			}
		}
		turned = append(turned, to)
	}
	return turned
}

// shrink averages squares of pixels. It converts a strip at a time, to save memory.
func shrink(source image.Image, by int) *image.RGBA {
	bounds := source.Bounds()
	small := image.NewRGBA(image.Rectangle{Max: bounds.Size().Div(by)})
	strip := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), by))
	for y := range small.Rect.Dy() {
		draw.Draw(strip, strip.Rect, source, bounds.Min.Add(image.Pt(0, y*by)), draw.Src)
		for x := range small.Rect.Dx() {
			var r, g, b int
			for row := range by {
				for at, end := row*strip.Stride+4*x*by, row*strip.Stride+4*(x+1)*by; at < end; at += 4 {
					pixel := strip.Pix[at : at+4]
					white := 255 - int(pixel[3])
					r, g, b = r+int(pixel[0])+white, g+int(pixel[1])+white, b+int(pixel[2])+white
				}
			}
			pixel, area := small.Pix[y*small.Stride+4*x:][:4], by*by
			pixel[0], pixel[1], pixel[2], pixel[3] = uint8(r/area), uint8(g/area), uint8(b/area), 255
		}
	}
	return small
}

// A Window is a part of a picture: its centre and its size, in pixels.
type Window struct{ X, Y, Width, Height float64 }

// Cut fills a square input with a window, each channel about its mean and at a standard contrast.
func (p Picture) Cut(w Window, input []float32) {
	p.Sample(w, input)
	var means [3]float32
	var squares float32
	area := float32(len(input) / 3)
	for i := 0; i < len(input); i += 3 {
		means[0], means[1], means[2] = means[0]+input[i], means[1]+input[i+1], means[2]+input[i+2]
	}
	for c, sum := range means {
		for i, mean := c, sum/area; i < len(input); i += 3 {
			input[i] -= mean
			squares += input[i] * input[i]
		}
	}
	gain := float32(1 / (math.Sqrt(float64(squares/area/3)) + 0.015))
	for i := range input {
		input[i] *= gain
	}
}

// Sample fills a square with a window's red, green and blue, from 0 to 1. The picture's edge is repeated beyond it.
func (p Picture) Sample(w Window, square []float32) {
	side := int(math.Sqrt(float64(len(square) / 3)))
	level := 0
	for ; level < len(p)-1 && w.Width > 2*float64(side); level++ {
		w = Window{w.X / 2, w.Y / 2, w.Width / 2, w.Height / 2}
	}
	source := p[level]
	columns, rows := spans(w.X, w.Width, side, source.Rect.Dx()), spans(w.Y, w.Height, side, source.Rect.Dy())
	for _, row := range rows {
		for _, column := range columns {
			var r, g, b float32
			for _, down := range row {
				for _, across := range column {
					pixel, weight := source.Pix[down.at*source.Stride+4*across.at:][:3], down.weight*across.weight
					r, g, b = r+weight*float32(pixel[0]), g+weight*float32(pixel[1]), b+weight*float32(pixel[2])
				}
			}
			square[0], square[1], square[2], square = r/255, g/255, b/255, square[3:]
		}
	}
}

type share struct {
	at     int
	weight float32
}

// spans returns, along one axis, the pixels that each of a crop's pixels covers, and by how much.
func spans(centre, length float64, count, limit int) [][]share {
	step := length / float64(count)
	reach := max(step, 1) / 2
	all, shares := make([][]share, count), make([]share, 0, 3*count)
	for i := range all {
		middle, first := centre-length/2+(float64(i)+0.5)*step, len(shares)
		for at := math.Floor(middle - reach); at < middle+reach; at++ {
			covered := min(at+1, middle+reach) - max(at, middle-reach)
			shares = append(shares, share{min(max(int(at), 0), limit-1), float32(covered / (2 * reach))})
		}
		all[i] = shares[first:]
	}
	return all
}
