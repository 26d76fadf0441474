package setup_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"testing"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/setup"
	"xiangqibot/bot/internal/scan"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
)

func blank(t *testing.T) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 400, 400))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// vast returns a small file whose header claims a hundred million pixels.
func vast(t *testing.T) []byte {
	const header, size, checksum = 12, 16, 29
	file := blank(t)
	binary.BigEndian.PutUint64(file[size:], 10_000<<32|10_000)
	binary.BigEndian.PutUint32(file[checksum:], crc32.ChecksumIEEE(file[header:checksum]))
	return file
}

func TestEachFileThatCannotBeReadHasItsOwnAnswer(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		for why, file := range map[string][]byte{
			"cannot open HEIC files": []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"),
			"PNG file is damaged":    blank(t)[:60],
			"use /import":            []byte("1. 炮二平五 马8进7"),
			"16 million pixels":      vast(t),
			"the most is 10 MB":      make([]byte, scan.MaxBytes+1),
		} {
			w.Alice.Types("/board", fake.Attach("file", "shot.png", file)).Says(why)
		}
	})
}

func TestDoubtsAndTheTurnAreAskedAbout(t *testing.T) {
	piece := func(side engine.Side, kind engine.Kind) scan.Point {
		return scan.Point{Piece: engine.Piece{Side: side, Kind: kind}, Occupied: true}
	}
	a0, e0, e7, d9 := engine.NewSquare(0, 0), engine.NewSquare(4, 0), engine.NewSquare(4, 7), engine.NewSquare(3, 9)
	reading := scan.Reading{Flipped: true, Doubts: []scan.Doubt{
		{Square: e7, Readings: []scan.Point{piece(engine.Black, engine.Pawn), piece(engine.Black, engine.Horse), {}}},
		{Square: a0, Readings: []scan.Point{piece(engine.Red, engine.Chariot), {}}},
	}}
	for at, point := range map[engine.Square]scan.Point{
		a0: reading.Doubts[1].Readings[0], e7: reading.Doubts[0].Readings[0], e0: piece(engine.Red, engine.General), d9: piece(engine.Black, engine.General),
	} {
		reading.Board[at] = point
	}
	show := func(r *command.Request) (command.Answer, error) { return setup.ShowReading(r, reading) }
	w := world.New(t, "telegram", func(o *app.Options) {
		o.More = append(o.More, func(*command.Services) command.Feature {
			return command.Feature{Commands: []command.Command{{Name: "read", Unlisted: true, Action: command.Reads(show)}}}
		})
	})
	w.Alice.Types("/read").Says("can never go (e7)", "not sure of e7, a0").Offers("e7 ⚫pawn", "e7 empty").Withholds("Analyze")
	taps(w.Alice, "Clear", "Undo").Says("not sure of e7, a0")
	card := w.Alice.Presses("e7 ⚫horse").Says("Whose move is it? For now, Black's", "not sure of a0.").Offers("Analyze", "Red to move")
	w.Alice.RepliesTo(card, "a0 red chariot").Omits("not sure").Says("Whose move")
	w.Alice.Presses("Red to move").Says("Red to move\n3k5/9/4n4/9/9/9/9/9/9/R3K4 w").Withholds("to move")
}
