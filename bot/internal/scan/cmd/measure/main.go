// Command measure holds the picture reader against a folder of labelled pictures.
//
// The folder's expected.tsv has a header, and then a row for each picture. Its first
// three columns are the file, its kind and its board: a FEN's first field, or
// nothing where the picture has no xiangqi board.
package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xiangqibot/bot/internal/scan"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: measure FOLDER")
	}
	if err := measure(os.Args[1], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// measure lists the pictures that are not read exactly and surely, and then counts the outcomes of each kind.
func measure(folder string, out io.Writer) error {
	labels, err := os.Open(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		return err
	}
	defer labels.Close()
	table := csv.NewReader(labels)
	table.Comma, table.LazyQuotes = '\t', true
	rows, err := table.ReadAll()
	if err != nil {
		return err
	}
	if len(rows) < 2 || len(rows[0]) < 3 {
		return fmt.Errorf("%s needs a header, and rows of a file, a kind and a board", labels.Name())
	}
	counts := map[string]int{}
	for _, row := range rows[1:] {
		file, kind, board := row[0], row[1], row[2]
		data, err := os.ReadFile(filepath.Join(folder, file))
		if err != nil {
			return err
		}
		outcome, detail := judge(data, board)
		if counts[kind+": "+outcome]++; outcome != "exact" {
			fmt.Fprintf(out, "%s (%s): %s: %s\n", file, kind, outcome, detail)
		}
	}
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "%4d %s\n", counts[outcome], outcome)
	}
	return nil
}

func judge(data []byte, board string) (outcome, detail string) {
	reading, err := scan.Read(data)
	if err != nil {
		return "refused", err.Error()
	}
	got, _, _ := strings.Cut(reading.FEN(), " ")
	detail = got
	for _, doubt := range reading.Doubts {
		detail += " " + doubt.Square.String()
	}
	switch {
	case board == "":
		return "imagined", detail
	case got == board && len(reading.Doubts) == 0:
		return "exact", detail
	case got == board:
		return "exact, with a doubt", detail
	case len(reading.Doubts) > 0:
		return "wrong, with a doubt", detail
	}
	return "wrong, with no doubt", detail
}
