package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"xiangqibot/bot"
)

type autoCommand struct{}

func (*autoCommand) Run(s *streams, file configFile) error {
	config, err := bot.LoadConfig(string(file))
	if err != nil {
		return err
	}
	if config.HasToken() {
		return new(serveCommand).Run(s, file)
	}
	// With no input at all, as under systemd, a chat would end at once and look like success.
	if !isTerminal(s.in) {
		input := bufio.NewReader(s.in)
		if _, err := input.Peek(1); err != nil {
			return fmt.Errorf("%w; to play here instead, run the chat command", bot.ErrNoToken)
		}
		s = &streams{input, s.out, s.err}
	}
	return new(chatCommand).Run(s, file)
}

type serveCommand struct{}

func (*serveCommand) Run(s *streams, file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) error {
		return bot.Serve(ctx, config, bot.ServeOptions{Log: s.err})
	})
}

type chatCommand struct {
	DB     string  `name:"db" placeholder:"FILE" help:"The database, in place of the configured one."`
	Images string  `placeholder:"DIR" help:"Save each picture and file in this folder."`
	Web    *string `placeholder:"ADDRESS" help:"Serve the touch board here; 127.0.0.1:0 on a terminal, and off if empty."`
}

func (c *chatCommand) Run(s *streams, file configFile) error {
	return file.with(func(ctx context.Context, config bot.Config) error {
		config.Database = cmp.Or(c.DB, config.Database)
		var web string
		if c.Web != nil {
			web = *c.Web
		} else if isTerminal(s.in) {
			web = "127.0.0.1:0"
		}
		return bot.Chat(ctx, config, bot.ChatOptions{
			In: s.in, Out: s.out, Log: s.err, Images: c.Images, Web: web,
			Member: os.Getenv("USER"), Locale: locale(),
			Interactive: isTerminal(s.in),
			Colour:      isTerminal(s.out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
		})
	})
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// locale turns the likes of zh_TW.UTF-8 into zh-TW.
func locale() string {
	name, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), ".")
	return strings.ReplaceAll(name, "_", "-")
}
