package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"xiangqibot/engine"
	"xiangqibot/engine/record"
)

type convertCommand struct {
	File string        `arg:"" help:"A game file or a list of moves; - is standard input."`
	To   record.Format `enum:"json,pgn,chinese,wxf,iccs,fen" default:"pgn" help:"What to write: ${enum}."`
	FEN  string        `name:"fen" placeholder:"FEN" help:"The start of games that give none of their own."`
	GBK  bool          `name:"gbk" help:"Write GBK, for older Windows programs, instead of UTF-8."`
}

func (c *convertCommand) Run(s *streams) error {
	var opts record.ReadOptions
	if c.FEN != "" {
		start, err := engine.ParseFEN(c.FEN)
		if err != nil {
			return fmt.Errorf("--fen: %w", err)
		}
		opts.Start = &start
	}
	input := s.in
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	output := bufio.NewWriterSize(s.out, 64<<10)
	games := record.NewWriter(output, record.WriteOptions{Format: c.To, GBK: c.GBK})
	err := copyGames(games, record.NewReader(input, opts), s.err)
	if flushErr := output.Flush(); flushErr != nil {
		return flushErr
	}
	return err
}

// copyGames writes every good game and reports every bad one. The last fault
// is returned instead of printed, so that it sets the exit status.
func copyGames(to *record.Writer, from *record.Reader, faults io.Writer) (lastFault error) {
	for {
		game, err := from.Next()
		switch {
		case errors.Is(err, io.EOF):
			return lastFault
		case err != nil:
			if lastFault != nil {
				fmt.Fprintln(faults, lastFault)
			}
			lastFault = err
		default:
			if err := to.Write(game); err != nil {
				return err
			}
		}
	}
}
