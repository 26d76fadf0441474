package main

import (
	"context"
	"errors"
	"fmt"

	"xiangqibot/bot"
)

type workerCommand struct {
	configFlag
}

func (c *workerCommand) Run(s *streams) error {
	return c.with(func(ctx context.Context, config bot.Config) error {
		return bot.Work(ctx, config, bot.ServeOptions{Log: s.err})
	})
}

type backupCommand struct {
	configFlag
	File string `arg:"" help:"The file to make."`
}

func (c *backupCommand) Run() error {
	return c.with(func(ctx context.Context, config bot.Config) error { return bot.Backup(ctx, config, c.File) })
}

type transferCommand struct {
	configFlag
	File string `arg:"" help:"The SQLite file, or a backup."`
}

func (c *transferCommand) Run() error {
	return c.with(func(ctx context.Context, config bot.Config) error { return bot.Transfer(ctx, config, c.File) })
}

type doctorCommand struct {
	configFlag
}

func (c *doctorCommand) Run(s *streams) error {
	return c.with(func(ctx context.Context, config bot.Config) (verdict error) {
		for _, finding := range bot.Doctor(ctx, config) {
			mark, words := "ok", finding.Detail
			if finding.Problem != nil {
				mark, words = "MEND", finding.Problem.Error()
				verdict = errors.New("the set-up is not ready; see the lines marked MEND")
			}
			fmt.Fprintf(s.out, "%-4s  %s: %s\n", mark, finding.Part, words)
		}
		return verdict
	})
}
