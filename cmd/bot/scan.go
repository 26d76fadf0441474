package main

import (
	"os"

	"xiangqibot/bot"
)

type scanCommand struct {
	File string `arg:"" help:"A PNG, JPEG, GIF or WebP; - is standard input."`
}

func (c *scanCommand) Run(s *streams) error {
	if c.File == "-" {
		return bot.Scan(s.in, s.out, s.err)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return bot.Scan(file, s.out, s.err)
}
