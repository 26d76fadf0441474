// Package terminal is the chat in a terminal: lines in, messages out. Buttons
// are numbered, and a number presses one.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/text/width"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
)

// longestLine lets a whole game be pasted as one line.
const longestLine = 1 << 20

// Options describe the terminal.
type Options struct {
	In  io.Reader
	Out io.Writer
	// Member is who speaks until /as names another.
	Member string
	Locale string
	// Prompt is set when a person is typing, and Colour when they want colour.
	Prompt, Colour bool
	// Images is the folder that pictures and files are saved in. Without one,
	// files go to the working folder and pictures are not saved.
	Images string
	// Settle returns once the bot has said all that it has to say for now.
	Settle func(context.Context)
}

// A Platform is one terminal session.
type Platform struct {
	Options
	online atomic.Bool

	mu   sync.Mutex
	sent int
	// buttons are those of the latest message that had any.
	buttons   []chat.Button
	buttonsOn chat.MessageID
}

// New returns a terminal that has not started reading.
func New(options Options) *Platform { return &Platform{Options: options} }

// Name implements [chat.Platform].
func (*Platform) Name() string { return "terminal" }

// Traits implements [chat.Platform].
func (p *Platform) Traits() chat.Traits {
	p.mu.Lock()
	defer p.mu.Unlock()
	return chat.Traits{BareMoves: true, OwnsCommands: true, Reader: user(p.Member).ID}
}

// Online implements [chat.Platform].
func (p *Platform) Online() bool { return p.online.Load() }

// Run answers each line before it reads the next, until the input or ctx ends.
func (p *Platform) Run(ctx context.Context, h chat.Handler) error {
	p.online.Store(true)
	defer p.online.Store(false)
	if p.Prompt {
		if err := p.submit(ctx, h, "/start"); err != nil {
			return err
		}
		p.Settle(ctx)
		p.say(text.New("terminal-keys"))
	}
	lines, failure := readLines(ctx, p.In)
	for {
		p.Settle(ctx)
		if p.Prompt {
			p.print(p.Member + "> ")
		}
		select {
		case line, more := <-lines:
			if !more {
				p.endPrompt()
				return *failure
			}
			if leaves(line) {
				return nil
			}
			if err := p.submit(ctx, h, line); err != nil && ctx.Err() == nil {
				return err
			}
		case <-ctx.Done():
			p.endPrompt()
			return nil
		}
	}
}

// endPrompt leaves the shell a fresh line, which Ctrl-D and Ctrl-C do not.
func (p *Platform) endPrompt() {
	if p.Prompt {
		p.print("\n")
	}
}

func leaves(line string) bool {
	word := strings.ToLower(strings.Trim(width.Fold.String(line), " \t\r/"))
	return word == "quit" || word == "exit" || word == "退出"
}

// readLines reads in the background, since a read cannot be cancelled. The
// error may be looked at once the lines have ended.
func readLines(ctx context.Context, in io.Reader) (<-chan string, *error) {
	lines, failure := make(chan string), new(error)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, longestLine)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
		if err := scanner.Err(); err != nil {
			*failure = fmt.Errorf("read a line of at most %d bytes: %w", longestLine, err)
		}
	}()
	return lines, failure
}

func (p *Platform) submit(ctx context.Context, h chat.Handler, line string) error {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if line == "" {
		return nil
	}
	r := p.request(line)
	switch number := buttonNumber(line); {
	case number > 0 && !r.Pressed():
		p.say(text.New("no-such-button", "Number", number))
		return nil
	case r.Command == "as":
		p.switchMember(r)
		return nil
	case takes(h, r.Command, chat.FileOption):
		if attachFile(&r); r.Attachment == nil && takes(h, r.Command, chat.MemberOption) {
			takeMention(&r)
		}
	case r.Command != "":
		takeMention(&r)
	case !r.Pressed():
		attachPicture(&r)
	}
	return h.Handle(ctx, r)
}

func (p *Platform) switchMember(r chat.Request) {
	if name := strings.TrimLeft(r.Text, "@＠"); name != "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.Member = name
	} else {
		p.say(text.New("terminal-keys"))
	}
}

// say words what only the terminal knows of. It cannot see a member's settings,
// so it goes by the locale.
func (p *Platform) say(phrase text.Phrase) { p.print(phrase.Say(text.For(p.Locale)) + "\n\n") }

func (p *Platform) print(words string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	// With nowhere to write, there is nowhere to say so either.
	_, _ = io.WriteString(p.Out, words)
}
