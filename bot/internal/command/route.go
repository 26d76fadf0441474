package command

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"xiangqibot/bot/internal/chat"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

var commandTable = sync.OnceValue(commands)

// route finds what the request asks for, and reads its arguments. Arguments
// that cannot be read give an action that says so, in the member's language.
func (c *call) route() (action, error) {
	if c.Pressed() {
		return c.routePress(), nil
	}
	name, typed := c.Command, c.Text
	if name == "" {
		var err error
		if name, typed, err = c.impliedCommand(); err != nil {
			return action{}, err
		}
	}
	cmd, known := commandCalled(name)
	if !known && looksLikeMove(name+typed) {
		typed = name + typed
		cmd, known = commandCalled("move")
	}
	switch {
	case !known && !c.alone():
		return action{}, errSilence
	case !known:
		return refusing(text.Refuse("unknown-command", "Command", text.Quotable(name))), nil
	}
	var err error
	if c.args, err = cmd.read(c.Options, typed); err != nil {
		return refusing(err), nil
	}
	return cmd.action, nil
}

// alone reports whether all that arrives is meant for the bot.
func (c *call) alone() bool { return c.Place.Private() || c.Traits.OwnsCommands }

func commandCalled(name string) (command, bool) {
	table := commandTable()
	if i := slices.IndexFunc(table, func(cmd command) bool { return cmd.is(name) }); i >= 0 {
		return table[i], true
	}
	return command{}, false
}

// is reports whether a name is the command's, in any language.
func (cmd command) is(name string) bool {
	if name == cmd.name || cmd.unlisted {
		return name == cmd.name
	}
	if name == "" || name[0] < utf8.RuneSelf {
		return false
	}
	for _, local := range text.Everywhere("name-" + cmd.name) {
		if name == local {
			return true
		}
	}
	return false
}

func (c *call) routePress() action {
	var err error
	c.press, err = button.Parse(c.Payload)
	wanted, known := presses()[c.press.Action]
	if err != nil || !known {
		return refusing(text.Refuse("unknown-button"))
	}
	return wanted
}

// impliedCommand says what plain text stands for. In a group most replies to a
// card are talk, so only those with the shape of a move are answered.
func (c *call) impliedCommand() (name, typed string, err error) {
	isMove := looksLikeMove(c.Text)
	if name, _, rest := chat.CutCommand("/" + c.Text); !isMove && c.alone() {
		if cmd, known := commandCalled(name); known {
			if _, err := cmd.read(nil, rest); err == nil {
				return name, rest, nil
			}
		}
	}
	switch {
	case c.Attachment != nil, !isMove && looksLikeRecord(c.Text):
		return "import", c.Text, nil
	case !isMove && !c.alone():
		return "", "", errSilence
	case strings.Count(c.Text, "/") == 9:
		return "board", c.Text, nil
	}
	return "move", c.Text, nil
}

func looksLikeMove(typed string) bool {
	args := arguments{}
	args.splitMove(typed)
	_, err := engine.Start().ReadMove(args[moveOption.Name])
	refusal, refused := errors.AsType[*engine.MoveError](err)
	return !refused || refusal.Problem != engine.Unreadable
}

func refusing(err error) action {
	return action{access: anyone, run: func(*call) (answer, error) { return answer{}, err }}
}
