package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// claiming returns a GIF of one pixel whose header gives another size.
func claiming(width, height uint16) []byte {
	var file bytes.Buffer
	must(0, gif.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)), nil))
	binary.LittleEndian.PutUint16(file.Bytes()[6:], width)
	binary.LittleEndian.PutUint16(file.Bytes()[8:], height)
	return file.Bytes()
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	must(0, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture))
	return file.Bytes()
}

func TestLimitsAreCheckedBeforeDecoding(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"the most pixels": {claiming(4000, 4000), nil},
		"one row more":    {claiming(4000, 4001), ErrTooManyPixels},
		"the most bytes":  {append(claiming(1, 1), make([]byte, MaxBytes)...)[:MaxBytes], nil},
		"one byte more":   {make([]byte, MaxBytes+1), ErrTooManyBytes},
	} {
		if _, err := decode(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAFileThatCannotBeDecodedIsNamed(t *testing.T) {
	whole := encodePNG(image.NewGray(image.Rect(0, 0, 300, 300)))
	for data, want := range map[string]FormatError{
		"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic": {Format: "HEIC"},
		"\x00\x00\x00\x18ftypavif\x00\x00\x00\x00mif1avif": {Format: "AVIF"},
		"%PDF-1.7\n":                 {Format: "PDF"},
		"h2e2 h9g7":                  {},
		"":                           {},
		string(whole[:20]):           {Format: "PNG", Damaged: true},
		string(whole[:len(whole)/2]): {Format: "PNG", Damaged: true},
	} {
		_, err := Read([]byte(data))
		got, _ := errors.AsType[*FormatError](err)
		if diff := cmp.Diff(&want, got); diff != "" {
			t.Errorf("%.20q: %s", data, diff)
		}
	}
}

func TestAJPEGOfEndlessScansIsRefused(t *testing.T) {
	// A grey progressive picture of 1,024 by 1,024. Each scan says that all of its blocks are unchanged.
	head := "\xff\xd8\xff\xdb\x00\x43\x00" + strings.Repeat("\x01", 64) + "\xff\xc2\x00\x0b\x08\x04\x00\x04\x00\x01\x01\x11\x00" +
		"\xff\xc4\x00\x14\x10\x01" + strings.Repeat("\x00", 15) + "\xe0"
	const scan = "\xff\xda\x00\x08\x01\x01\x00\x01\x3f\x00\x00\x01"
	for scans, refused := range map[int]bool{10: false, 3000: true} {
		if _, err := decode([]byte(head + strings.Repeat(scan, scans) + "\xff\xd9")); (err != nil) != refused {
			t.Errorf("%d scans: %v", scans, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	small := image.NewGray(image.Rect(0, 0, 150, 160))
	for _, seed := range [][]byte{encodePNG(small), encodeJPEG(small, 50), claiming(1, 1), must(os.ReadFile("testdata/middlegame.webp"))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if picture, err := decode(data); err == nil && picture.Bounds().Dx()*picture.Bounds().Dy() > MaxPixels {
			t.Fatalf("decoded %v", picture.Bounds())
		}
		_, err := Read(data)
		if _, named := errors.AsType[*FormatError](err); !named && !slices.Contains([]error{nil, ErrTooManyPixels, ErrNoBoard, ErrUnreadable}, err) {
			t.Fatal(err)
		}
	})
}
