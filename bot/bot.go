// Package bot runs xiangqibot: [Serve] on Discord and Telegram, [Chat] in a
// terminal. Both offer the same commands, on the same database. [Work] lends a
// machine's cores to Serve. [Doctor], [Backup], [Restore], [Transfer] and
// [AddToLibrary] are the operator's tools.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/platform/terminal"
)

// ChatOptions describe the terminal that [Chat] plays in.
type ChatOptions struct {
	// In holds a command or a move on each line. It and Out must be set.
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
	// Colour tells the sides apart with ANSI colours.
	Colour bool
	// Images is a folder to save each picture and file in. Without one, only
	// files are saved, in the working folder.
	Images string
	// Web is where to serve the touch board, such as "127.0.0.1:0". Each board then has a link to it.
	Web string
}

// Chat plays in a terminal. It answers each line, with the bot's own move,
// before it reads the next, until the input or ctx ends.
func Chat(ctx context.Context, config Config, options ChatOptions) error {
	if err := config.check(); err != nil {
		return config.scrubbed(err)
	}
	if options.Images != "" {
		if err := os.MkdirAll(options.Images, 0o755); err != nil {
			return fmt.Errorf("cannot make the folder for pictures: %w", err)
		}
	}
	config.Log.Level = max(config.Log.Level, slog.LevelWarn)
	// Whoever has the terminal crowds out nobody, and a script types faster than any member.
	config.Limits.AllowedServers, config.Limits.RequestsPerMinute = nil, -1
	config.Limits.MemberMB, config.Limits.ServerMB = -1, -1
	// The configured address is that of a Serve, which may be running.
	config.Web = WebConfig{Listen: options.Web}
	screen := terminal.New(terminal.Options{
		In: options.In, Out: options.Out, Member: cmp.Or(options.Member, "player"), Locale: options.Locale,
		Prompt: options.Interactive, Colour: options.Colour, Images: options.Images,
	})
	a, err := open(ctx, config.withDefaults(), app.Options{Log: newLog(config, options.Log), Now: time.Now, Platforms: []chat.Platform{screen}}, false)
	if err != nil {
		return config.scrubbed(err)
	}
	screen.Settle = func(ctx context.Context) {
		// Whatever an earlier run left undone is finished before the next line too.
		a.Jobs.Sweep(ctx, screen.Name())
		a.Jobs.Tasks.Wait(ctx)
	}
	return config.scrubbed(a.run(ctx))
}
