package scan

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/image/webp"
)

// The limits on a picture. Both are checked before it is decoded.
const (
	MaxBytes  = 10 << 20
	MaxPixels = 16_000_000
)

// The refusals of a picture that is past a limit.
var (
	ErrTooManyBytes  = fmt.Errorf("the picture is larger than %d MB", MaxBytes>>20)
	ErrTooManyPixels = fmt.Errorf("the picture has more than %d million pixels", MaxPixels/1_000_000)
)

// A FormatError is the refusal of a file that cannot be decoded.
type FormatError struct {
	Format  string // such as "HEIC" or "PDF"; empty if it is not known
	Damaged bool   // the format is one that is read, but this file is cut short, spoilt or of a rare kind
}

func (e *FormatError) Error() string {
	const wanted = "a PNG, JPEG, GIF or WebP picture"
	switch {
	case e.Damaged:
		return fmt.Sprintf("this %s file is damaged, or of a kind that cannot be decoded", e.Format)
	case e.Format == "":
		return "the file is not " + wanted
	}
	return fmt.Sprintf("the file is %s, not %s", e.Format, wanted)
}

type format struct {
	name   string
	size   func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

// formats are by their usual extension. Of an animation, the first frame is decoded.
var formats = map[string]format{
	".png":  {"PNG", png.DecodeConfig, png.Decode},
	".apng": {"PNG", png.DecodeConfig, png.Decode},
	".jpg":  {"JPEG", jpeg.DecodeConfig, jpeg.Decode},
	".gif":  {"GIF", gif.DecodeConfig, gif.Decode},
	".webp": {"WebP", webp.DecodeConfig, webp.Decode},
}

func decode(data []byte) (image.Image, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooManyBytes
	}
	extension := mimetype.Detect(data).Extension()
	f, known := formats[extension]
	if !known {
		if extension == ".txt" {
			extension = ""
		}
		return nil, &FormatError{Format: strings.ToUpper(strings.TrimPrefix(extension, "."))}
	}
	damaged := &FormatError{Format: f.name, Damaged: true}
	size, err := f.size(bytes.NewReader(data))
	if err != nil {
		return nil, damaged
	}
	pixels := float64(size.Width) * float64(size.Height)
	if pixels > MaxPixels {
		return nil, ErrTooManyPixels
	}
	// A progressive JPEG goes over its pixels once for each scan. It usually has ten, but a scan can be a few bytes.
	const startOfScan, mostScans = "\xff\xda", 150
	if extension == ".jpg" && pixels*float64(bytes.Count(data, []byte(startOfScan))) > mostScans*MaxPixels {
		return nil, damaged
	}
	decoded, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged
	}
	return decoded, nil
}
