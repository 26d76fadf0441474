package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"xiangqibot/bot"
)

// A configFile is the value of --config.
type configFile string

// with loads the configuration, and runs a command until it ends or SIGINT or
// SIGTERM stops it. A second signal ends the program at once.
func (f configFile) with(run func(context.Context, bot.Config) error) error {
	config, err := bot.LoadConfig(string(f))
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return run(ctx, config)
}
