package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

func TestScanReadsWhatBoardDraws(t *testing.T) {
	inEmptyFolder(t)
	const fen = "3k5/4a4/9/9/2b6/9/9/3R5/4A4/4K4 b - - 0 1"
	runBot("", "board", "--fen", fen, "--flip", "-o", "board.png")
	if status, said, complaint := runBot("", "scan", "board.png"); status != 0 || said != fen+"\n" || complaint != "" {
		t.Errorf("status %d, with %q and %q", status, said, complaint)
	}
}

func TestScanNamesThePointsInDoubt(t *testing.T) {
	_, file, _ := runBot("", "board", "-o", "-")
	board, err := png.Decode(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	draw.Draw(board.(draw.Image), image.Rect(0, 870, 124, 1020), image.White, image.Point{}, draw.Src)
	var covered bytes.Buffer
	if err := png.Encode(&covered, board); err != nil {
		t.Fatal(err)
	}
	status, said, complaint := runBot(covered.String(), "scan", "-")
	if status != 0 || !strings.Contains(said, "/1NBAKABNR w") || !strings.HasPrefix(complaint, "doubt on a0: read as empty, but may be red chariot or ") {
		t.Errorf("status %d, with %q and %q", status, said, complaint)
	}
}
