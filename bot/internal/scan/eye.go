package scan

import (
	"bytes"
	_ "embed"
	"image"
	"math"
	"slices"
	"sync"

	"xiangqibot/bot/internal/scan/convnet"
	"xiangqibot/bot/internal/scan/crop"
)

// The networks are written by cmd/train.
var (
	//go:embed finder.net
	finderFile []byte
	//go:embed namer.net
	namerFile []byte

	finder, namer = loadOnce(finderFile), loadOnce(namerFile)
)

func loadOnce(file []byte) func() convnet.Net {
	return sync.OnceValue(func() convnet.Net {
		net, err := convnet.Load(bytes.NewReader(file))
		if err != nil {
			panic(err)
		}
		return net
	})
}

// An eye shows parts of one picture to the networks.
type eye struct {
	picture         crop.Picture
	finding, naming convnet.Values
}

func newEye(picture crop.Picture) *eye {
	return &eye{picture, finder().NewValues(), namer().NewValues()}
}

// show runs a network on each window, and passes on its output.
func (e *eye) show(net convnet.Net, values convnet.Values, windows []crop.Window, use func(w crop.Window, output []float32)) {
	for batch := range slices.Chunk(windows, convnet.Batch) {
		for i, w := range batch {
			e.picture.Cut(w, values.Input(i))
		}
		net.Run(values)
		for i, w := range batch {
			use(w, values.Output(i))
		}
	}
}

// look shows the finder some points of a grid, by column and row. They may lie beyond the board.
func (e *eye) look(g *grid, places [][2]int) (spots []spot) {
	width, height := g.cell()
	windows := make([]crop.Window, len(places))
	for i, place := range places {
		t := termsOf(place[0], place[1])
		windows[i] = crop.Window{X: g.x.dot(t), Y: g.y.dot(t), Width: crop.FinderCells * width, Height: crop.FinderCells * height}
	}
	e.show(finder(), e.finding, windows, func(w crop.Window, output []float32) {
		measure := func(i int) float64 { return float64(output[i]) / crop.FinderScale }
		spots = append(spots, spot{
			convnet.Softmax(output[:crop.FinderClasses]),
			w.X + measure(crop.OffsetX)*w.Width, w.Y + measure(crop.OffsetY)*w.Height, measure(crop.GlyphSize) * w.Width,
		})
	})
	return spots
}

// A sight is what both networks make of a point.
type sight struct {
	occupied float64             // the chance that there is a piece
	kinds    [crop.Kinds]float64 // the chance of each, if there is one
	foreign  float64             // the chance that it is no piece of xiangqi
	hidden   bool                // neither a piece nor lines can be seen
	look     look
}

// name shows the namer every point that may hold a piece.
func (e *eye) name(g *grid) (sights [points]sight) {
	var sizes []float64
	for _, s := range g.spots {
		if s.chances[crop.Piece] > 0.5 {
			sizes = append(sizes, s.glyphSize)
		}
	}
	if len(sizes) == 0 {
		return sights
	}
	slices.Sort(sizes)
	usual := sizes[len(sizes)/2]
	width, height := g.cell()
	for p, s := range g.spots {
		piece := s.chances[crop.Piece]
		outside := !image.Pt(int(math.Floor(s.x)), int(math.Floor(s.y))).In(e.picture[0].Rect)
		if piece+s.chances[crop.Nothing] < 0.02 && !outside {
			continue
		}
		size := crop.NamerGlyphs * (usual + piece*(s.glyphSize-usual)/2)
		sights[p] = e.nameOne(crop.Window{X: s.x, Y: s.y, Width: size, Height: size * math.Sqrt(height/width)})
		// The finder has seen far more empty points than the namer, so it has the larger say.
		// A disc that is much smaller than the pieces is likelier to mark a move.
		small := min(20*max(0.85-s.glyphSize/usual, 0), 4)
		sights[p].occupied = logistic(logit(piece) + min(logit(sights[p].occupied)/2, 1) - small)
		sights[p].hidden = outside || s.chances[crop.Nothing] > 0.6
	}
	return sights
}

// nameOne averages four slightly different looks at a piece.
func (e *eye) nameOne(w crop.Window) (s sight) {
	// The namer is surer of real pieces than it should be, since it has seen only drawn ones.
	const caution = 1.3
	var windows []crop.Window
	for _, nudge := range [convnet.Batch][3]float64{{0.02, 0, 0.93}, {-0.02, 0, 1.07}, {0, 0.02, 1}, {0, -0.02, 1}} {
		windows = append(windows, crop.Window{X: w.X + nudge[0]*w.Width, Y: w.Y + nudge[1]*w.Height, Width: nudge[2] * w.Width, Height: nudge[2] * w.Height})
	}
	var lightFace float64
	var scores [crop.NamerClasses]float32
	e.show(namer(), e.naming, windows, func(_ crop.Window, output []float32) {
		for i := range scores {
			scores[i] += output[i] / convnet.Batch / caution
		}
		lightFace += float64(output[crop.LightFace]) / convnet.Batch
	})
	s.look = lookOf(e.picture, w, lightFace)
	chances := convnet.Softmax(scores[:])
	s.occupied, s.foreign = 1-chances[crop.Empty], chances[crop.Foreign]
	s.kinds = [crop.Kinds]float64(convnet.Softmax(scores[:crop.Kinds]))
	return s
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// logit is the inverse of logistic, but for a limit on how sure anything can be.
func logit(chance float64) float64 {
	const least = 1e-4
	return math.Log(max(chance, least) / max(1-chance, least))
}
