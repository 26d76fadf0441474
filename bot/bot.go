// Package bot runs xiangqibot: [Serve] on Discord and Telegram, [Chat] in a
// terminal. Both offer the same commands, on the same database.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/discord"
	"xiangqibot/bot/internal/telegram"
	"xiangqibot/bot/internal/terminal"
)

// ErrNoToken is returned by [Serve] when there is no platform to connect to.
var ErrNoToken = errors.New("a token is missing: set DISCORD_TOKEN or TELEGRAM_TOKEN, or put one in bot.toml")

// ServeOptions adjust [Serve].
type ServeOptions struct {
	// Log receives the log, with every secret removed; standard error by default.
	Log io.Writer
}

// Serve connects to every platform that has a token, and plays until ctx ends.
// It returns an error, in one line that says what to do, if it cannot start or
// no platform will have it.
func Serve(ctx context.Context, config Config, options ServeOptions) error {
	return serve(ctx, config, newLog(config, options.Log), time.Now)
}

func serve(ctx context.Context, config Config, log *slog.Logger, now func() time.Time) error {
	platforms, err := connect(config, log)
	if err != nil {
		return config.scrubbed(err)
	}
	a, err := assemble(ctx, config, log, now, platforms...)
	if err != nil {
		return config.scrubbed(err)
	}
	return config.scrubbed(a.run(ctx))
}

// connect makes a platform for each token, without any network traffic yet.
func connect(config Config, log *slog.Logger) ([]chat.Platform, error) {
	var platforms []chat.Platform
	if c := config.Discord; c.Token != "" {
		platform, err := discord.New(discord.Options{Token: c.Token, APIURL: c.APIURL, Log: log})
		if err != nil {
			return nil, err
		}
		platforms = append(platforms, platform)
	}
	if c := config.Telegram; c.Token != "" {
		platform, err := telegram.New(telegram.Options{Token: c.Token, APIURL: c.APIURL, Log: log})
		if err != nil {
			return nil, err
		}
		platforms = append(platforms, platform)
	}
	if len(platforms) == 0 {
		return nil, ErrNoToken
	}
	return platforms, nil
}

// ChatOptions describe the terminal that [Chat] plays in.
type ChatOptions struct {
	In  io.Reader
	Out io.Writer
	// Log receives warnings and errors; standard error by default.
	Log io.Writer
	// Member is who speaks until /as names another; "player" by default.
	Member string
	// Locale is a BCP 47 tag that picks the language until a setting does.
	Locale string
	// Interactive adds a greeting and a prompt.
	Interactive bool
	Colour      bool
	// Images is a folder to save each picture and file in. Without one, only
	// files are saved, in the working folder.
	Images string
}

// Chat plays in a terminal. It answers each line, with the bot's own move,
// before it reads the next, until the input or ctx ends.
func Chat(ctx context.Context, config Config, options ChatOptions) error {
	if options.Images != "" {
		if err := os.MkdirAll(options.Images, 0o755); err != nil {
			return fmt.Errorf("cannot make the folder for pictures: %w", err)
		}
	}
	config.Log.Level = max(config.Log.Level, slog.LevelWarn)
	screen := terminal.New(terminal.Options{
		In: options.In, Out: options.Out, Member: cmp.Or(options.Member, "player"), Locale: options.Locale,
		Prompt: options.Interactive, Colour: options.Colour, Images: options.Images,
	})
	a, err := assemble(ctx, config, newLog(config, options.Log), time.Now, screen)
	if err != nil {
		return config.scrubbed(err)
	}
	screen.Settle = func(ctx context.Context) {
		// Whatever an earlier run left undone is finished before the next line too.
		a.sweeper.Sweep(ctx, screen)
		a.crew.Wait(ctx)
	}
	return config.scrubbed(a.run(ctx))
}
