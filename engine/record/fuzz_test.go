package record_test

import (
	"errors"
	"strings"
	"testing"

	"xiangqibot/engine/record"
)

// checkAnyInput holds for every input: it yields a game or a fault, a fault
// brings the moves before it, and the games can be written and read back.
func checkAnyInput(t *testing.T, input string) {
	games, faults := readAll(strings.NewReader(input))
	if len(games)+len(faults) == 0 {
		t.Fatal("neither a game nor a fault")
	}
	for _, err := range faults {
		if fault, ok := errors.AsType[*record.Error](err); ok && fault.Ply > 0 && fault.Partial.Game.Plies() != fault.Ply-1 {
			t.Fatalf("%v comes with %d plies", err, fault.Partial.Game.Plies())
		}
	}
	if len(games) > 0 {
		for _, format := range movesFormats {
			checkReadsBack(t, record.WriteOptions{Format: format}, games)
		}
	}
}

func FuzzPGN(f *testing.F) {
	for _, text := range openingAsPeopleHaveIt {
		f.Add(text)
	}
	for _, c := range faultyTexts {
		f.Add(c.text)
	}
	for _, e := range encodings {
		f.Add(encode(f, e, traditionalPGN))
	}
	f.Add(`{"fen":"` + startBoard + `","iccs":["h2e2"],"result":"1-0"}`)
	f.Fuzz(checkAnyInput)
}

func FuzzDhtmlXQ(f *testing.F) {
	f.Add(dhtmlPage)
	f.Add(field("binit", dhtmlEnding) + field("movelist", "30310807"))
	f.Add(field("fen", startBoard+" b") + field("move_0_1_0", "7062") + field("fen", "9/9"))
	f.Fuzz(checkAnyInput)
}

func FuzzXQF(f *testing.F) {
	for _, version := range []byte{10, 11, 12, 18} {
		file := makeXQF(f, version, opening)
		f.Add(file[2:52], file[1024:])
	}
	// Most of a header is padding, on which mutations would be wasted.
	f.Fuzz(func(t *testing.T, header, records string) {
		padded := make([]byte, 1024)
		copy(padded, "XQ"+header)
		checkAnyInput(t, string(padded)+records)
	})
}
