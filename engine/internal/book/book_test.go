package book

import (
	"slices"
	"strings"
	"testing"

	"xiangqibot/engine/internal/board"
)

func parse(line string) (moves []board.Move) {
	for word := range strings.FieldsSeq(line) {
		m, _ := board.ParseMove(word)
		moves = append(moves, m)
	}
	return moves
}

func mirror(moves []board.Move) (image []board.Move) {
	for _, m := range moves {
		image = append(image, m.Mirrored())
	}
	return image
}

func after(moves []board.Move) *board.Board {
	b := board.Start()
	for _, m := range moves {
		b.Make(m)
	}
	return b
}

func TestMirrorImagesShareTheirMoves(t *testing.T) {
	line := parse("h2e2 h9g7 h0g2")
	entries, images := Moves(after(line)), Moves(after(mirror(line)))
	for i := range images {
		images[i].Move = images[i].Move.Mirrored()
	}
	if len(entries) < 2 || !slices.Equal(entries, images) {
		t.Errorf("%v, mirrored %v", entries, images)
	}
	if !slices.IsSortedFunc(entries, func(a, b Entry) int { return b.Games - a.Games }) {
		t.Errorf("not most played first: %v", entries)
	}
}

func TestNothingOutsideTheBook(t *testing.T) {
	if entries := Moves(after(parse("e0e1 e9e8 e1e2"))); entries != nil {
		t.Error(entries)
	}
}

func TestChooseFavoursCommonAndSuccessfulMoves(t *testing.T) {
	entries := []Entry{{1, 100, 0.6}, {2, 100, 0.4}, {3, 10, 0.6}}
	var chosen [4]int
	for luck := range 100 {
		chosen[Choose(entries, float64(luck)/100)]++
	}
	if chosen[1] < 3*chosen[2] || chosen[1] < 3*chosen[3] || chosen[2] == 0 || chosen[3] == 0 {
		t.Errorf("chosen %v times", chosen[1:])
	}
}

func TestNames(t *testing.T) {
	for line, want := range map[string]string{
		"":                              "",
		"e0e1":                          "",
		"h2e2":                          "中炮局",
		"h2e2 h7e7":                     "顺炮",
		"h2e2 b7e7":                     "列炮",
		"h2e2 h9g7 h0g2 i9h9 i0h0 b7e7": "半途列炮",
		"h2e2 h9g7 h0g2 i9h9 i0h0 b9c7": "中炮对屏风马",
		"h2e2 b9c7 h0g2 h7f7 i0h0 h9g7": "中炮对反宫马",
		"h2e2 b9c7 h0g2 h9i7":           "中炮对单提马",
		"h2e2 h9g7 h0g2 i9h9 g3g4 h7i7": "中炮对左三步虎",
		"h2e2 b9c7 h0g2 i9i7 i0h0 h9g7": "中炮局",
		"g0e2 h7e7":                     "飞相局",
		"c3c4 h9g7":                     "仙人指路",
		"c3c4 b7c7":                     "仙人指路对卒底炮",
		"c3c4 g6g5":                     "对兵局",
	} {
		if got, image := Name(parse(line)), Name(mirror(parse(line))); got != want || image != want {
			t.Errorf("%s is %q, mirrored %q; want %q", line, got, image, want)
		}
	}
}
