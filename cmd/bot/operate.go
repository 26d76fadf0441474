package main

import (
	"context"
	"errors"
	"fmt"

	"xiangqibot/bot"
	"xiangqibot/store"
)

type workerCommand struct{}

func (*workerCommand) Run(s *streams, file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) error {
		return bot.Work(ctx, config, bot.ServeOptions{Log: s.err})
	})
}

type backupCommand struct {
	File string `arg:"" help:"The file to make."`
}

func (c *backupCommand) Run(s *streams, file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) error {
		err := bot.Backup(ctx, config, c.File)
		if err == nil {
			fmt.Fprintf(s.out, "saved %s\n", c.File)
		}
		return err
	})
}

type restoreCommand struct {
	File string `arg:"" help:"A backup, a daily copy, or the copy made before an upgrade."`
}

func (c *restoreCommand) Run(s *streams, file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) error {
		kept, err := bot.Restore(ctx, config, c.File)
		switch {
		case err != nil:
		case store.IsPostgres(config.Database):
			fmt.Fprintf(s.out, "restored %s\n", c.File)
		case kept == "":
			fmt.Fprintf(s.out, "restored %s as %s, where there was no database\n", c.File, config.Database)
		default:
			fmt.Fprintf(s.out, "restored %s as %s; what was there is kept as %s\n", c.File, config.Database, kept)
		}
		return err
	})
}

type transferCommand struct {
	File string `arg:"" help:"The SQLite file, or a backup."`
}

func (c *transferCommand) Run(file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) error { return bot.Transfer(ctx, config, c.File) })
}

type doctorCommand struct {
	Post string `placeholder:"CHANNEL" help:"Also post, edit and remove a card in the Discord channel or Telegram chat with this id."`
}

func (c *doctorCommand) Run(s *streams, file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) (verdict error) {
		findings := bot.Doctor(ctx, config)
		if c.Post != "" {
			findings = append(findings, bot.TryCard(ctx, config, c.Post))
		}
		for _, finding := range findings {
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
