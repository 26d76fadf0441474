package setup_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/setup"
	"xiangqibot/bot/internal/scan"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
	"xiangqibot/render"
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

// screenshot returns a picture of a position, with Black at the bottom.
func screenshot(t *testing.T, position engine.Position) []byte {
	file, err := render.PNG(render.Board{Position: position, Flipped: true})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// offBook is a position that no master has played.
const offBook = "a0a1 i9i8 a1e1 i8d8"

func TestAPictureArrivesByEveryWay(t *testing.T) {
	position := world.PositionAfter(t, strings.Fields(offBook)...)
	data, placing := screenshot(t, position), strings.Fields(position.FEN())[0]
	file := fake.Attach("file", "shot.png", data)
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		card := w.Alice.Types("/board", file.AsPhoto()).HasPicture().Says(placing+" b", "Whose move").Offers("Analyze", "Red to move")
		w.Alice.Types("/analyze", file).Says(placing)
		w.Alice.Types("/board", fake.Attach("file", "wall.png", blank(t))).Says("no xiangqi board")
		card.Want(!bytes.Contains(w.Stored(), data[len(data)/2:][:64]), "no picture stored")
		if w.OnDiscord() {
			w.Bob.AnswerTo(w.OnMessage(w.Bob.Member, world.Club, "Read the board", fake.File{Name: "notes.txt"}, fake.File{Name: "shot.png", Data: data})).Says(placing)
			w.Bob.AnswerTo(w.OnMessage(w.Bob.Member, world.Club, "Read the board")).Refuses("no picture")
			return
		}
		w.Bob.Types("/board", fake.QuoteFile("file", "shot.jpg", data).AsPhoto()).Says(placing)
		w.Bob.AnswerTo(w.Say(w.Bob.Member, world.Club, "", file.AsPhoto(), fake.ReplyTo(card.Message))).Says(placing)
		w.Bob.RepliesTo(card, "/board").Says(placing)
		carol := w.Carol.InPrivate()
		for _, sent := range []fake.Arg{file, file.AsPhoto()} {
			carol.AnswerTo(w.Say(carol.Member, carol.Room, "红先胜？1/2", sent)).Says(placing + " w").Withholds("⚫")
		}
	})
}

func TestAScreenshotOfALiveGameMeetsTheGate(t *testing.T) {
	w := world.New(t, "discord")
	w.StartGame(w.Alice, w.Bob)
	w.Alternate(w.Alice, w.Bob, offBook)
	file := fake.Attach("file", "shot.png", screenshot(t, w.Game(1).Course.Position()))
	w.Alice.Types("/analyze", file).Says("fair play")
	// The board is shown with the wrong side to move, which gets nobody past the gate.
	card := w.Alice.Types("/board", file).Says("Black's")
	w.Alice.PressesOn(card, "Analyze").Refuses("fair play")
	w.Alice.PressesOn(card, "Play the bot").Refuses("fair play")
	w.Alice.PressesOn(card, "Set as problem").Refuses("fair play")
}

func TestPicturesAreChargedToTheMember(t *testing.T) {
	w := world.New(t, "discord", func(o *app.Options) { o.Quota = time.Second })
	file := fake.Attach("file", "wall.png", blank(t))
	w.Alice.Types("/board", file).Says("no xiangqi board")
	w.Alice.Types("/board", file).Refuses("1 hour")
	w.Bob.Types("/board", file).Says("no xiangqi board")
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
