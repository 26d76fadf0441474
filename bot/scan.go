package bot

import (
	"fmt"
	"io"
	"strings"

	"xiangqibot/bot/internal/scan"
)

// Scan writes to out the FEN of the board in a screenshot or a diagram, with Red to move
// unless Black is in check. It writes to log a line for each point that it may have misread.
func Scan(picture io.Reader, out, log io.Writer) error {
	data, err := io.ReadAll(io.LimitReader(picture, scan.MaxBytes+1))
	if err != nil {
		return err
	}
	reading, err := scan.Read(data)
	if err != nil {
		return err
	}
	for _, doubt := range reading.Doubts {
		var others []string
		for _, other := range doubt.Readings[1:] {
			others = append(others, other.String())
		}
		fmt.Fprintf(log, "doubt on %s: read as %s, but may be %s\n", doubt.Square, doubt.Readings[0], strings.Join(others, " or "))
	}
	_, err = fmt.Fprintln(out, reading.FEN())
	return err
}
