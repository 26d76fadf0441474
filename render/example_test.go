package render_test

import (
	"bytes"
	"fmt"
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
