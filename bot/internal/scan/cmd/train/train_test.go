package main

import (
	"io"
	"log"
	"slices"
	"testing"

	"xiangqibot/bot/internal/scan/convnet"
	"xiangqibot/bot/internal/scan/crop"
)

// The test needs no font: the figures stand in for every other glyph.
func TestAShortTrainingLearnsSomething(t *testing.T) {
	log.SetOutput(io.Discard)
	all := &glyphs{}
	if err := all.addFigures(1); err != nil {
		t.Fatal(err)
	}
	all.characters, all.letters, all.symbols = all.clerical, all.icons, all.icons
	all.foreign, all.writing, all.odd = all.icons[0], all.clerical[0], all.icons[1]
	own, err := drawOwnBoards(1)
	if err != nil {
		t.Fatal(err)
	}
	a, c := &artist{dice: newDice(), glyphs: all, own: own}, courses[0]
	net := c.train(a, 20)
	values, right := net.NewValues(), 0
	const crops = 200
	for range crops {
		l := c.draw(a, values.Input(0))
		net.Run(values)
		if piece := convnet.Softmax(values.Output(0)[:crop.FinderClasses])[crop.Piece]; piece > 0.5 == (l.chances[crop.Piece] == 1) {
			right++
		}
	}
	// Never seeing a piece is right for about 62%.
	if right < crops*3/4 {
		t.Errorf("the finder tells pieces from the rest in %d of %d crops", right, crops)
	}

	input, seen := make([]float32, 3*courses[1].side*courses[1].side), make([]bool, crop.NamerClasses)
	for range crops {
		if class := slices.Index(a.namerCrop(input).chances, 1); class >= 0 {
			seen[class] = true
		}
	}
	if slices.Contains(seen, false) {
		t.Errorf("the namer's classes that are drawn: %v", seen)
	}
}
