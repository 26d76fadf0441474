package render_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"log"

	"xiangqibot/engine"
	"xiangqibot/render"
)

func Example() {
	move, err := engine.Start().ReadMove("炮二平五")
	if err != nil {
		log.Fatal(err)
	}
	position, err := engine.Start().Play(move)
	if err != nil {
		log.Fatal(err)
	}
	file, err := render.PNG(render.Board{Position: position, LastMove: &move, Flipped: true})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := png.DecodeConfig(bytes.NewReader(file))
	fmt.Println(picture.Width, picture.Height, err)
	// Output: 900 1020 <nil>
}

func ExampleGIF() {
	game := engine.NewGame(engine.Start())
	animation := render.Animation{Frames: []render.Board{{Position: game.Start()}}}
	for ply, text := range []string{"炮二平五", "马8进7"} {
		if err := game.PlayText(text); err != nil {
			log.Fatal(err)
		}
		animation.Frames = append(animation.Frames, render.Board{Position: game.Position(), LastMove: &game.Moves()[ply]})
	}
	file, err := render.GIF(animation)
	if err != nil {
		log.Fatal(err)
	}
	film, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(film.Image), "frames")
	// Output: 3 frames
}

// Red's second move, the third ply, throws the game away.
func ExampleChartPNG() {
	file, err := render.ChartPNG(render.Chart{RedChances: []float64{0.55, 0.54, 0.56, 0.1, 0.08}, Marked: []int{3}})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := png.DecodeConfig(bytes.NewReader(file))
	fmt.Println(picture.Width, picture.Height, err)
	// Output: 900 540 <nil>
}
