package store

import (
	"database/sql/driver"
	"strings"
)

// moveLists is one [moveList] a line.
type moveLists struct{ field *[][]Move }

func (l moveLists) Scan(column any) error {
	var encoded string
	if err := orNull(&encoded).Scan(column); err != nil {
		return err
	}
	*l.field = nil
	for line := range strings.Lines(encoded) {
		var moves []Move
		if err := (moveList{&moves}).Scan(line); err != nil {
			return err
		}
		*l.field = append(*l.field, moves)
	}
	return nil
}

func (l moveLists) Value() (driver.Value, error) {
	var encoded strings.Builder
	for _, moves := range *l.field {
		line, err := moveList{&moves}.Value()
		if err != nil {
			return nil, err
		}
		encoded.WriteString(line.(string) + "\n")
	}
	return encoded.String(), nil
}
