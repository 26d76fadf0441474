package scan

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"xiangqibot/engine"
	"xiangqibot/render"
)

const middlegame = "2bak1b2/4a4/2n1c1n2/p1Cr4p/4P1p2/2P2R3/P4r2P/2N1B1N1C/4A4/1R1AK1B2 w - - 0 1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func drawn(b render.Board) *image.RGBA {
	board := must(decode(must(render.PNG(b))))
	picture := image.NewRGBA(board.Bounds())
	draw.Draw(picture, picture.Rect, board, image.Point{}, draw.Src)
	return picture
}

func drawnFEN(fen string) *image.RGBA {
	return drawn(render.Board{Position: must(engine.ParseFEN(fen))})
}

// cellOf returns where a point is in one of those pictures.
func cellOf(point string) image.Rectangle {
	sq := must(engine.ParseSquare(point))
	return image.Rect(27, 40, 121, 134).Add(image.Pt(sq.File(), 9-sq.Rank()).Mul(94))
}

// screenshot puts a board into part of a larger picture, among rules and panels.
func screenshot(board image.Image, width, height int, part image.Rectangle) *image.RGBA {
	dc, random := gg.NewContext(width, height), rand.New(rand.NewPCG(1, 1))
	dc.SetRGB(0.2, 0.25, 0.3)
	dc.Clear()
	for y := 0.0; y < float64(height); y += 37 {
		dc.SetRGB(random.Float64(), random.Float64(), random.Float64())
		dc.DrawRectangle(random.Float64()*200, y, random.Float64()*float64(width), 20)
		dc.Stroke()
	}
	picture := dc.Image().(*image.RGBA)
	draw.BiLinear.Scale(picture, part, board, board.Bounds(), draw.Src, nil)
	return picture
}

func encodeJPEG(picture image.Image, quality int) []byte {
	var file bytes.Buffer
	must(0, jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}))
	return file.Bytes()
}

func wantSure(t *testing.T, data []byte, fen string) Reading {
	t.Helper()
	r, err := Read(data)
	if err != nil || r.FEN() != fen || len(r.Doubts) > 0 {
		t.Errorf("read %s with doubts %v and error %v, want %s", r.FEN(), r.Doubts, err, fen)
	}
	return r
}

func TestOurOwnBoardsAreReadInEveryPieceSet(t *testing.T) {
	last, selected := must(engine.ParseICCS("f9f3")), must(engine.ParseSquare("f4"))
	for _, set := range []render.PieceSet{render.Simplified, render.Traditional, render.Letters, render.Silhouettes} {
		for _, flipped := range []bool{false, true} {
			r := wantSure(t, must(render.PNG(render.Board{
				Position: must(engine.ParseFEN(middlegame)), Pieces: set, Flipped: flipped, LastMove: &last,
				Selected: &selected, Marks: []engine.Square{selected + 1, selected + 9, selected - 9},
				Arrows: []render.Arrow{{Move: must(engine.ParseICCS("b0b7"))}, {Move: must(engine.ParseICCS("c6c9")), Style: render.Mistake}},
			})), middlegame)
			if r.Flipped != flipped || r.TurnKnown {
				t.Errorf("set %d, flipped %v: Flipped is %v and TurnKnown %v", set, flipped, r.Flipped, r.TurnKnown)
			}
		}
	}
}

func TestPicturesAreReadAsTheyArrive(t *testing.T) {
	board := drawnFEN(middlegame)
	turned := func(size image.Point, by f64.Aff3) []byte {
		picture := image.NewRGBA(image.Rectangle{Max: size})
		draw.ApproxBiLinear.Transform(picture, by, board, board.Rect, draw.Src, nil)
		return encodePNG(picture)
	}
	grey := image.NewGray(board.Rect)
	draw.Draw(grey, grey.Rect, board, image.Point{}, draw.Src)
	wide := image.NewRGBA(image.Rect(0, 0, 900, 1070))
	draw.Draw(wide, wide.Rect, board, image.Point{}, draw.Src)
	draw.Draw(wide, image.Rect(0, 560, 900, 1070), board, image.Pt(0, 510), draw.Src)
	draw.NearestNeighbor.Scale(wide, image.Rect(0, 510, 900, 560), board, image.Rect(0, 510, 900, 511), draw.Src, nil)
	var asGIF bytes.Buffer
	must(0, gif.Encode(&asGIF, must(decode(must(render.PNG(render.Board{Position: must(engine.ParseFEN(middlegame))})))), nil))
	for name, data := range map[string][]byte{
		"a phone's screenshot": encodeJPEG(screenshot(board, 590, 1280, image.Rect(0, 300, 590, 969)), 60),
		"small on a desktop":   encodeJPEG(screenshot(board, 1280, 720, image.Rect(900, 380, 1170, 686)), 80),
		"stretched":            encodeJPEG(screenshot(board, 600, 600, image.Rect(0, 20, 600, 580)), 80),
		"a wider river":        encodePNG(wide),
		"cut off at the edges": encodePNG(board.SubImage(image.Rect(44, 57, 856, 963))),
		"without colour":       encodePNG(grey),
		"askew":                turned(image.Pt(500, 560), f64.Aff3{0.5, -0.01, 30, 0.01, 0.5, 20}),
		"on its side":          turned(image.Pt(510, 450), f64.Aff3{0, -0.5, 510, 0.5, 0, 0}),
		"upside down":          turned(image.Pt(450, 510), f64.Aff3{-0.5, 0, 450, 0, -0.5, 510}),
		"a GIF":                asGIF.Bytes(),
		"a WebP":               must(os.ReadFile("testdata/middlegame.webp")),
	} {
		t.Run(name, func(t *testing.T) { wantSure(t, data, middlegame) })
	}
}

func TestACheckSettlesTheTurn(t *testing.T) {
	for _, fen := range []string{"3k5/9/9/9/9/9/9/3R5/9/4K4 b - - 0 1", "3k5/9/9/4r4/9/9/9/9/9/4K4 w - - 0 1"} {
		if r := wantSure(t, encodePNG(drawnFEN(fen)), fen); !r.TurnKnown {
			t.Errorf("%s: the turn is not known", fen)
		}
	}
}

func TestWhatCannotBeSeenOrCannotBeIsDoubted(t *testing.T) {
	paste := func(from, to string) func(*image.RGBA) {
		return func(p *image.RGBA) { draw.Draw(p, cellOf(to), p, cellOf(from).Min, draw.Src) }
	}
	red := func(kind engine.Kind) Point { return Point{engine.Piece{Side: engine.Red, Kind: kind}, true} }
	for name, c := range map[string]struct {
		spoil   func(*image.RGBA)
		point   string
		offered Point
	}{
		"a covered piece": {func(p *image.RGBA) {
			draw.Draw(p, cellOf("c4").Inset(-20), image.White, image.Point{}, draw.Src)
		}, "c4", Point{}},
		"a ghost": {func(p *image.RGBA) {
			draw.DrawMask(p, cellOf("e3"), p, cellOf("a6").Min, image.NewUniform(color.Alpha{A: 120}), image.Point{}, draw.Over)
		}, "e3", Point{}},
		"a third chariot":              {paste("f4", "h4"), "h4", red(engine.Chariot)},
		"a pawn behind where it began": {paste("c4", "h1"), "h1", red(engine.Pawn)},
	} {
		picture := drawnFEN(middlegame)
		c.spoil(picture)
		r, err := Read(encodePNG(picture))
		at := slices.IndexFunc(r.Doubts, func(d Doubt) bool { return d.Square.String() == c.point })
		if err != nil || at < 0 || len(r.Doubts) > 3 {
			t.Errorf("%s: doubts %v, error %v", name, r.Doubts, err)
		} else if d := r.Doubts[at]; d.Readings[0] != r.Board[d.Square] || !slices.Contains(d.Readings, c.offered) {
			t.Errorf("%s: %v is on the board, and the readings are %v", name, r.Board[d.Square], d.Readings)
		}
	}
}

func TestAPieceThatIsPlainlyOutOfItsPlaceIsShownThere(t *testing.T) {
	picture := drawnFEN("3k5/9/9/9/9/9/9/4B4/9/4K4 w")
	draw.Draw(picture, cellOf("c8"), picture, cellOf("e2").Min, draw.Src)
	r, err := Read(encodePNG(picture))
	if err != nil || r.FEN() != "3k5/2B6/9/9/9/9/9/4B4/9/4K4 w - - 0 1" || len(r.Doubts) != 1 {
		t.Errorf("read %s with doubts %v and error %v", r.FEN(), r.Doubts, err)
	}
}

func TestARankThatIsCutOffIsNeverPassedAsEmpty(t *testing.T) {
	picture := drawnFEN("2b3b2/4k4/9/9/9/9/9/9/9/3K5 w")
	if r, err := Read(encodePNG(picture.SubImage(image.Rect(0, 135, 900, 1020)))); err == nil && len(r.Doubts) == 0 {
		t.Errorf("sure of %s", r.FEN())
	}
}

func TestPicturesWithoutAPositionAreRefused(t *testing.T) {
	chequers := image.NewGray(image.Rect(0, 0, 500, 500))
	for i := range chequers.Pix {
		chequers.Pix[i] = uint8(100 + (i%500/50+i/500/50)%2*120)
	}
	faceDown := drawnFEN(engine.Start().FEN())
	dc := gg.NewContextForRGBA(faceDown)
	for sq := range engine.Square(points) {
		if piece, occupied := engine.Start().At(sq); occupied && piece.Kind != engine.General {
			corner := cellOf(sq.String()).Min
			dc.DrawCircle(float64(corner.X+47), float64(corner.Y+47), 39)
		}
	}
	dc.SetColor(color.White)
	dc.Fill()
	halfCovered := drawnFEN(middlegame)
	draw.Draw(halfCovered, cellOf("b7").Union(cellOf("h4")), image.White, image.Point{}, draw.Src)
	noGeneral := drawnFEN(middlegame)
	draw.Draw(noGeneral, cellOf("e0"), noGeneral, cellOf("h0").Min, draw.Src)
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"one pixel":         {claiming(1, 1), ErrNoBoard},
		"a blank page":      {encodePNG(image.NewGray(image.Rect(0, 0, 400, 400))), ErrNoBoard},
		"a chart":           {must(render.ChartPNG(render.Chart{RedChances: []float64{0.5, 0.7, 0.2}})), ErrNoBoard},
		"chequers":          {encodePNG(chequers), ErrNoBoard},
		"face-down pieces":  {encodePNG(faceDown), ErrNoBoard},
		"a covered board":   {encodePNG(halfCovered), ErrUnreadable},
		"a missing general": {encodePNG(noGeneral), ErrUnreadable},
	} {
		if r, err := Read(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: read %s with error %v, want %v", name, r.FEN(), err, c.want)
		}
	}
}

func TestTheNetworksStayUnderAMegabyte(t *testing.T) {
	if size := len(finderFile) + len(namerFile); size >= 1_000_000 {
		t.Errorf("they take %d bytes", size)
	}
}

// All that a reading allocates is an upper bound on the memory that it takes.
func BenchmarkRead(b *testing.B) {
	board := drawnFEN(engine.Start().FEN())
	for _, c := range []struct {
		name string
		data []byte
		want error
	}{
		{"JPEG", encodeJPEG(screenshot(board, 1280, 1280, image.Rect(75, 0, 1205, 1280)), 85), nil},
		{"PNG", encodePNG(screenshot(board, 1280, 1280, image.Rect(75, 0, 1205, 1280))), nil},
		{"no board", encodeJPEG(screenshot(board, 1280, 1280, image.Rectangle{}), 85), ErrNoBoard},
		{"the most pixels", encodePNG(screenshot(board, 4000, 4000, image.Rect(0, 0, 2700, 3060))), nil},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(c.data); !errors.Is(err, c.want) {
					b.Fatal(err)
				}
			}
		})
	}
}
