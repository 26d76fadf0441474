package record_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"xiangqibot/engine/record"
)

func Example() {
	const file = `[Event "First"]
1. 炮二平五 马8进7 2. 马二进四 *

[Event "Second"]
1. 兵七进一 炮2平3 1/2-1/2`

	reader := record.NewReader(strings.NewReader(file), record.ReadOptions{})
	for {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			fmt.Println(err)
			continue
		}
		if err := record.Write(os.Stdout, game, record.WXF); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// game 1, line 2, ply 3: "马二进四" is illegal: the horse's leg is blocked
	// 1. P7+1 C2=3
	// 1/2-1/2
}
