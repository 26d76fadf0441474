package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"image/png"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// claiming returns a GIF of one pixel whose header gives another size.
func claiming(t testing.TB, width, height uint16) []byte {
	var file bytes.Buffer
	if err := gif.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)), nil); err != nil {
		t.Fatal(err)
	}
	binary.LittleEndian.PutUint16(file.Bytes()[6:], width)
	binary.LittleEndian.PutUint16(file.Bytes()[8:], height)
	return file.Bytes()
}

func encodePNG(t testing.TB, picture image.Image) []byte {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestLimitsAreCheckedBeforeDecoding(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"the most pixels": {claiming(t, 4000, 4000), nil},
		"one row more":    {claiming(t, 4000, 4001), ErrTooManyPixels},
		"the most bytes":  {append(claiming(t, 1, 1), make([]byte, MaxBytes)...)[:MaxBytes], nil},
		"one byte more":   {make([]byte, MaxBytes+1), ErrTooManyBytes},
	} {
		if _, err := decode(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAFileThatCannotBeDecodedIsNamed(t *testing.T) {
	whole := encodePNG(t, image.NewGray(image.Rect(0, 0, 300, 300)))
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
