// Command train makes the picture reader's two networks, from crops that it draws.
// docs/pictures.md lists the fonts that it needs.
package main

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/fogleman/gg"

	"xiangqibot/bot/internal/scan/convnet"
)

const (
	cropsPerStep = 192
	topRate      = 0.0016
)

// A course is a network and what it learns from.
type course struct {
	name   string
	side   int
	shapes []convnet.Shape
	crops  int
	draw   func(a *artist, input []float32) lesson
}

// A lesson is what a network should say of a crop: the chance of each class, and then as many measures as apply.
type lesson struct{ chances, measures []float64 }

func layer(window, stride, channels int) convnet.Shape {
	return convnet.Shape{Window: window, Stride: stride, Channels: channels}
}

var courses = []course{
	{"finder", 24, []convnet.Shape{
		layer(4, 2, 32), layer(3, 2, 64), layer(3, 1, 64), layer(3, 1, 128), layer(1, 1, 32),
	}, 900_000, (*artist).finderCrop},
	{"namer", 36, []convnet.Shape{
		layer(4, 2, 32), layer(3, 1, 32), layer(3, 2, 64), layer(3, 1, 96), layer(3, 1, 128), layer(3, 1, 128), layer(1, 1, 32),
	}, 1_500_000, (*artist).namerCrop},
}

func main() {
	fonts := flag.String("fonts", "/usr/share/fonts", "the `folder` of Debian's fonts")
	out := flag.String("o", "bot/internal/scan", "the `folder` to write to")
	only := flag.String("only", "", "finder or namer; both by default")
	share := flag.Float64("share", 1, "train on this share of the usual number of crops")
	sheet := flag.Bool("sheet", false, "write a PNG of each network's crops, and do not train")
	flag.Parse()
	glyphs, err := loadGlyphs(*fonts)
	if err != nil {
		log.Fatal(err)
	}
	own, err := drawOwnBoards(96)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range courses {
		a, path := &artist{dice: newDice(), glyphs: glyphs, own: own}, filepath.Join(*out, c.name)
		switch {
		case *only != "" && *only != c.name:
		case *sheet:
			err = gg.SavePNG(path+".png", c.sheet(a))
		default:
			err = save(path+".net", c.train(a, int(*share*float64(c.crops))/cropsPerStep))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func save(path string, net convnet.Net) error {
	var file bytes.Buffer
	if err := net.Save(&file); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

// train shows the network each crop once, so the loss that it logs is that of unseen crops.
func (c course) train(a *artist, steps int) convnet.Net {
	net := convnet.New(c.side, c.shapes)
	trainer, values := convnet.NewTrainer(net, rand.New(rand.NewPCG(1, 2))), net.NewValues()
	var lessons [convnet.Batch]lesson
	var loss, crops float64
	for step := range steps {
		for range cropsPerStep / convnet.Batch {
			for i := range lessons {
				lessons[i] = c.draw(a, values.Input(i))
			}
			net.Run(values)
			for i, l := range lessons {
				loss += l.mark(values.Output(i), trainer.Slopes.Output(i))
				crops++
			}
			trainer.Learn(values)
		}
		done := float64(step+1) / float64(steps)
		trainer.Step(float32(topRate * min(done/0.02, 1, (1-done)/0.7)))
		if (step+1)%max(steps/10, 1) == 0 {
			log.Printf("%s: %.0f%%, loss %.4f", c.name, 100*done, loss/crops)
			loss, crops = 0, 0
		}
	}
	return net
}

// mark sets the slopes of the outputs, by cross-entropy for the classes and Huber's
// loss for the measures. It returns the classes' loss above the least possible.
func (l lesson) mark(output, slopes []float32) (loss float64) {
	clear(slopes)
	for i, chance := range convnet.Softmax(output[:len(l.chances)]) {
		slopes[i] = float32(chance - l.chances[i])
		if l.chances[i] > 0 {
			loss += l.chances[i] * math.Log(l.chances[i]/chance)
		}
	}
	for i, measure := range l.measures {
		at := len(l.chances) + i
		slopes[at] = min(max(output[at]-float32(measure), -0.5), 0.5) / float32(len(l.measures))
	}
	return loss
}

// sheet shows crops as the network gets them, with a row or two for each class.
func (c course) sheet(a *artist) image.Image {
	const across, rowsPerClass = 30, 2
	input := make([]float32, 3*c.side*c.side)
	counts := make([]int, len(c.draw(a, input).chances))
	sheet := image.NewRGBA(image.Rect(0, 0, across*(c.side+1), len(counts)*rowsPerClass*(c.side+1)))
	for range 3000 {
		chances := c.draw(a, input).chances
		class := slices.Index(chances, slices.Max(chances))
		place := class*across*rowsPerClass + counts[class]%(across*rowsPerClass)
		counts[class]++
		for i := range c.side * c.side {
			level := func(channel int) uint8 { return uint8(min(max(128+50*input[3*i+channel], 0), 255)) }
			sheet.SetRGBA(place%across*(c.side+1)+i%c.side, place/across*(c.side+1)+i/c.side, color.RGBA{level(0), level(1), level(2), 255})
		}
	}
	return sheet
}
