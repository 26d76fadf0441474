package search

import (
	"testing"
	"time"
)

func TestClockIsNeverOverspent(t *testing.T) {
	for _, remaining := range []time.Duration{5 * time.Millisecond, time.Second, time.Hour} {
		for _, c := range []Clock{{remaining, 0, 0}, {remaining, time.Minute, 0}, {remaining, 0, 1}, {remaining, 0, 40}} {
			if usual, most := c.allot(); usual <= 0 || usual > most || most >= remaining {
				t.Errorf("%+v: usually %v, at most %v", c, usual, most)
			}
		}
	}
}
